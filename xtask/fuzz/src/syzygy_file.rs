//! A Syzygy file, under the name that it asks for and with its checksum mended, checked and probed.

use std::fs;
use std::time::Duration;

use fourmen_engine::chess::{
    Board, Color, Damage, Error, FiftyMoves, Game, Material, Options, Placements, Role, Tablebase,
    imitate_published,
};
use sha2::{Digest, Sha256};

// From the end of the file, as in docs/formats.md.
const SEAL: usize = 80;
const CHECKSUM: usize = 16;

const PROBES: u64 = 40;

pub fn read(bytes: &[u8]) {
    let (dir, mut bytes) = (tempfile::tempdir().unwrap(), bytes.to_vec());
    if let Some((rest, checksum)) = bytes.split_last_chunk_mut::<CHECKSUM>() {
        checksum.copy_from_slice(&Sha256::digest(rest)[..CHECKSUM]);
    }
    let (unnamed, options) = (
        dir.path().join("unnamed.rtbw"),
        Options::default().threads(1),
    );
    fs::write(&unnamed, &bytes).unwrap();
    if !bytes[bytes.len().saturating_sub(SEAL)..].starts_with(b"fourmenS") {
        let _ = imitate_published(&unnamed);
    }
    let checker = Tablebase::new(options.clone());
    let Err(Error::Damaged {
        damage: Damage::Renamed(name),
        ..
    }) = checker.check_syzygy(&unnamed)
    else {
        return;
    };
    let path = dir.path().join(&name);
    fs::rename(unnamed, &path).unwrap();
    let _ = checker.check_syzygy(&path);

    let material = name[..name.len() - 5].parse().unwrap();
    if name.ends_with('z') {
        // Distances are read only where a file of results has a win or a loss.
        fs::write(path.with_extension("rtbw"), all_won(material, &bytes)).unwrap();
        let _ = imitate_published(&path.with_extension("rtbw"));
    }
    let tablebase = Tablebase::new(
        options
            .syzygy(dir.path())
            .solve_nothing()
            .proof_time(Duration::ZERO),
    );
    let placements = Placements::of_table(material, Board::STANDARD);
    for position in (1..=PROBES).filter_map(|it| placements.position(placements.scattered(it))) {
        let _ = tablebase.probe_wdl(&position);
        let _ = tablebase.rank(&Game::from(position), FiftyMoves::default());
    }
}

/// A file of results for the men of a file of distances, which White always wins.
fn all_won(material: Material, distances: &[u8]) -> Vec<u8> {
    let has_pawn = |color| material.pieces().any(|man| man == Role::Pawn.of(color));
    let nibbles = material.men() + 1 + usize::from(Color::ALL.into_iter().all(has_pawn));
    let (files, sides) = (
        if material.has_pawns() { 4 } else { 1 },
        1 + distances[4] % 2,
    );
    let mut bytes = vec![0x71, 0xe8, 0x23, 0x5d, distances[4]];
    bytes.extend(
        distances[5..][..nibbles * files]
            .iter()
            .map(|it| (it & 15) * 17),
    );
    bytes.resize(bytes.len().next_multiple_of(2), 0);
    bytes.extend([0x80, 4, 0x80, 0][..2 * usize::from(sides)].repeat(files));
    bytes.resize(bytes.len().next_multiple_of(64) + CHECKSUM, 0);
    bytes
}
