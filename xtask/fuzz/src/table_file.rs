//! The table file. A fuzzer would never get past its checksums, so they are mended for it.

use std::fs;

use fourmen_engine::chess::{
    Board, Counters, FiftyMoves, Folder, Game, Generate, Material, Options, Placements, Rule,
    Tablebase,
};
use sha2::{Digest, Sha256};

// Offsets and sizes, as in docs/formats.md.
const VERSION: usize = 8;
const BOARD: usize = 16;
const MATERIAL: std::ops::Range<usize> = 32..72;
const CHUNK_COUNT: usize = 112;
const DEEP_COUNT: usize = 120;
const RULE: usize = 122;
const CHUNK_LIST: usize = 128;
const CHUNK_ENTRY: usize = 12;
const DEEP_ENTRY: usize = 9;

const PROBES: u64 = 16;
/// How many placements a probe tries in search of a valid one.
const TRIES: u64 = 999;

pub fn read(bytes: &[u8]) {
    let (dir, mut bytes) = (tempfile::tempdir().unwrap(), bytes.to_vec());
    mend_checksums(&mut bytes);
    let (material, board) = ending(&bytes).unwrap_or(("KQvK".parse().unwrap(), Board::STANDARD));
    // Under the name that the header gives, even where no writer would choose it.
    let rule = rule(&bytes);
    let suffix = rule.map_or(".dtm".to_owned(), |rule| format!("-{rule}.dtz"));
    let path = dir.path().join(format!("{material}-{board}{suffix}"));
    fs::write(&path, bytes).unwrap();

    let folder = Folder::new(dir.path());
    if folder.describe(&path).is_err() {
        return;
    }
    let _ = folder.check(&path);
    let options = Options::default().dir(dir.path()).generate(Generate::Never);
    let tablebase = Tablebase::new(options.threads(1).memory_limit(1));
    let Ok(placements) = Placements::new(material, board) else {
        return;
    };
    let spread = (0..PROBES).map(|probe| placements.count() * probe / PROBES);
    let next_valid = |from| {
        (from..placements.count().min(from + TRIES)).find_map(|index| placements.position(index))
    };
    for position in spread.filter_map(next_valid) {
        let fifty = rule.map_or(FiftyMoves::Ignore, FiftyMoves::Measure);
        let _ = tablebase.rank(&Game::new(position, Counters::default()), fifty);
    }
}

fn number(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

fn rule(bytes: &[u8]) -> Option<Rule> {
    let plies = number(bytes, RULE).filter(|_| number(bytes, VERSION) == Some(2))?;
    // The field is the lower half of that number.
    Rule::new(plies as u16).ok()
}

fn ending(bytes: &[u8]) -> Option<(Material, Board)> {
    let material = str::from_utf8(bytes.get(MATERIAL)?).ok()?;
    let board = format!("{}x{}", number(bytes, BOARD)?, number(bytes, BOARD + 4)?);
    Some((
        material.trim_end_matches('\0').parse().ok()?,
        board.parse().ok()?,
    ))
}

/// Stops with `None` where the file's counts and lengths lead beyond its end.
fn mend_checksums(bytes: &mut [u8]) -> Option<()> {
    let chunks = number(bytes, CHUNK_COUNT)?;
    let deep = number(bytes, DEEP_COUNT).filter(|_| number(bytes, VERSION) == Some(1));
    let length = CHUNK_LIST + chunks * CHUNK_ENTRY + deep.unwrap_or(0) * DEEP_ENTRY;
    let (header, rest) = bytes.split_at_mut_checked(length)?;
    let (digest, mut values) = rest.split_at_mut_checked(32)?;
    for entry in header[CHUNK_LIST..].chunks_mut(CHUNK_ENTRY).take(chunks) {
        let chunk = values
            .split_off_mut(..number(entry, 0)?)
            .unwrap_or_default();
        entry[4..].copy_from_slice(&Sha256::digest(chunk)[..8]);
    }
    digest.copy_from_slice(&Sha256::digest(header));
    Some(())
}

#[test]
fn a_changed_file_gets_past_its_checksums() {
    let sound = include_bytes!("../seeds/table/KPvKP-3x4.dtm");
    let (dir, mut changed) = (tempfile::tempdir().unwrap(), sound.to_vec());
    // The fingerprint, and a chunk's checksum.
    changed[72] ^= 1;
    changed[CHUNK_LIST + 4] ^= 1;
    mend_checksums(&mut changed);
    let path = dir.path().join("KPvKP-3x4.dtm");
    fs::write(&path, changed).unwrap();
    let error = Folder::new(dir.path()).check(&path).unwrap_err();
    assert!(error.to_string().contains("in its fingerprint"), "{error}");
}
