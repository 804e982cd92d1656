//! Tables on disk: nothing lost, nothing wrong.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, SystemTime};

use fourmen_engine::chess::{
    Board, Color, Damage, Dtz, Error, Folder, Generate, Material, Metric, Options, Placements,
    Plies, Position, Report, Rule, TableKey, Tablebase,
};
use sha2::{Digest, Sha256};
use tempfile::{TempDir, tempdir};

const DTZ: Metric = Metric::Dtz(Rule::FIFTY_MOVES);

fn ending(material: &str, board: &str) -> (Material, Board) {
    (material.parse().unwrap(), board.parse().unwrap())
}

fn at(dir: &Path) -> Tablebase {
    Tablebase::new(Options::default().dir(dir))
}

fn generated(material: &str, board: &str) -> (TempDir, PathBuf) {
    generated_in(material, board, Metric::Dtm)
}

fn generated_in(material: &str, board: &str, metric: Metric) -> (TempDir, PathBuf) {
    let (dir, (material, board)) = (tempdir().unwrap(), ending(material, board));
    at(dir.path()).generate_in(material, board, metric).unwrap();
    let path = Folder::new(dir.path()).path_of(TableKey::new(material, board, metric));
    (dir, path)
}

fn names(dir: &Path) -> Vec<String> {
    let name = |entry: Result<fs::DirEntry, _>| entry.unwrap().file_name().into_string().unwrap();
    let mut names: Vec<_> = fs::read_dir(dir).unwrap().map(name).collect();
    names.sort();
    names
}

fn damage_of(path: &Path) -> Damage {
    let error = Folder::new(path.parent().unwrap()).check(path).unwrap_err();
    assert!(error.is_damage() && error.to_string().starts_with(path.to_str().unwrap()));
    let Error::Damaged { damage, .. } = error else {
        panic!("{error}")
    };
    damage
}

/// Changes the header of a file of two chunks, and mends its checksum.
fn forge(path: &Path, change: impl Fn(&mut [u8])) {
    const HEADER: usize = 128 + 2 * 12;
    let mut bytes = fs::read(path).unwrap();
    change(&mut bytes);
    let digest = Sha256::digest(&bytes[..HEADER]);
    bytes[HEADER..HEADER + 32].copy_from_slice(&digest);
    fs::write(path, bytes).unwrap();
}

fn counting_solves(dir: &Path) -> (Tablebase, Arc<AtomicUsize>) {
    let solves = Arc::new(AtomicUsize::new(0));
    let counter = solves.clone();
    let options = Options::default().dir(dir).on_progress(move |progress| {
        counter.fetch_add(usize::from(progress.rounds == 1), Ordering::Relaxed);
    });
    (Tablebase::new(options), solves)
}

#[test]
fn files_of_every_released_version_still_open() {
    let versions = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    // Only in KBNvKR is the last man a black piece, whose moves are part of coding 2's guess.
    for (version, count) in [("v1", 4), ("v2", 2), ("v2-coding-2", 5)] {
        let folder = Folder::new(versions.join(version));
        let files = folder.list().unwrap();
        assert_eq!(files.len(), count);
        for file in files {
            let table = folder.check(&file).unwrap();
            let fresh = Tablebase::default().solve_in(
                table.key.material,
                table.key.board,
                table.key.metric,
            );
            assert_eq!(table.fingerprint, fresh.unwrap().table().fingerprint());
        }
    }
    let stored = versions.join("v1");
    let record = Report::from_record(&fs::read(stored.join("KBBvK-4x4.record")).unwrap()).unwrap();
    let mut fresh = Tablebase::default()
        .solve(record.material, record.board)
        .unwrap()
        .report();
    fresh.audit_violations = Some(0);
    (fresh.rounds, fresh.operations) = (record.rounds, record.operations);
    (fresh.histogram, fresh.threads, fresh.solve_micros) = (Vec::new(), 0, 0);
    assert_eq!(record, fresh);
}

#[test]
fn files_of_version_1_serve_as_sub_tables_beside_new_ones() {
    let (dir, (material, board)) = (tempdir().unwrap(), ending("KRNvKNN", "3x3"));
    let old = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/v1/KRNvKN-3x3.dtm");
    fs::copy(&old, dir.path().join("KRNvKN-3x3.dtm")).unwrap();
    let tablebase = at(dir.path());
    assert!(
        !tablebase
            .plan(material, board)
            .unwrap()
            .steps()
            .iter()
            .any(|step| step.key.material.to_string() == "KRNvKN")
    );
    tablebase.generate(material, board).unwrap();
    let (_fresh, expected) = generated("KRNvKNN", "3x3");
    assert!(fs::read(dir.path().join("KRNvKNN-3x3.dtm")).unwrap() == fs::read(expected).unwrap());
    assert!(fs::read(dir.path().join("KRNvKN-3x3.dtm")).unwrap() == fs::read(old).unwrap());
}

#[test]
fn a_stored_table_answers_as_the_solved_one() {
    let (dir, path) = generated("KPvKR", "5x4");
    let (material, board) = ending("KRvKP", "5x4");
    let (stored, solves) = counting_solves(dir.path());
    let fresh = Tablebase::default().table(material, board).unwrap();
    let placements = Placements::new(material, board).unwrap();
    for position in (0..placements.count())
        .step_by(7)
        .filter_map(|i| placements.position(i))
    {
        assert_eq!(
            stored.probe(&position).ok(),
            fresh.probe(&position),
            "{position}"
        );
    }
    assert_eq!(
        stored.table(material, board).unwrap().fingerprint(),
        fresh.fingerprint()
    );
    let header = Folder::new(dir.path()).describe(&path).unwrap();
    assert_eq!((header.key.material, header.key.board), (material, board));
    assert_eq!(header.fingerprint, fresh.fingerprint());
    assert_eq!(
        Color::ALL.map(|c| header.longest_win(c)),
        Color::ALL.map(|c| fresh.longest_win(c))
    );
    assert_eq!(solves.load(Ordering::Relaxed), 0);
}

#[test]
fn only_five_men_are_stored_unasked_and_then_with_their_sub_tables() {
    let dir = tempdir().unwrap();
    let tables = dir.path().join("new/tables");
    at(&tables).probe(&"k2/3/1RK b".parse().unwrap()).unwrap();
    assert!(!tables.exists() && Folder::new(&tables).list().unwrap().is_empty());

    let position: Position = "K3/4/1nn1/1n1k w".parse().unwrap();
    let never = || Tablebase::new(Options::default().dir(&tables).generate(Generate::Never));
    assert!(matches!(
        never().probe(&position),
        Err(Error::MissingTable(_))
    ));
    let analysis = at(&tables).analyse(&position).unwrap();
    assert_eq!(
        names(&tables),
        [
            "KNNNvK-4x4.dtm",
            "KNNvK-4x4.dtm",
            "KNvK-4x4.dtm",
            "KvK-4x4.dtm"
        ]
    );
    assert_eq!(never().analyse(&position).unwrap(), analysis);
    assert_eq!(Tablebase::default().analyse(&position).unwrap(), analysis);
}

#[test]
fn a_stopped_job_resumes_and_gives_the_same_bytes() {
    let (dir, path) = generated("KQvKR", "5x5");
    let (before, listed) = (fs::read(&path).unwrap(), names(dir.path()));
    // What a kill in the middle of writing leaves behind, and longer than the table.
    fs::remove_file(&path).unwrap();
    fs::write(path.with_extension("partial"), before.repeat(2)).unwrap();
    assert_eq!(
        Folder::new(dir.path()).list().unwrap().len(),
        listed.len() - 1
    );

    let (tablebase, solves) = counting_solves(dir.path());
    let (material, board) = ending("KQvKR", "5x5");
    tablebase.generate(material, board).unwrap();
    assert_eq!(solves.load(Ordering::Relaxed), 1);
    assert_eq!(
        (fs::read(&path).unwrap(), names(dir.path())),
        (before, listed)
    );
}

#[test]
fn the_draft_of_a_killed_writer_goes_with_the_next_table_once_it_is_old_and_unlocked() {
    let dir = tempdir().unwrap();
    let leave = |name: &str, hours: u64| {
        let file = fs::File::create(dir.path().join(name)).unwrap();
        (file.set_modified(SystemTime::now() - Duration::from_secs(3600 * hours))).unwrap();
        file
    };
    let _dead = ["KRvK-8x8.partial", "KRvK-8x8.00000000000000ab.partial"].map(|it| leave(it, 2));
    let kept = [
        ("KBvK-8x8.00000000000000ab.partial", 2),
        ("KBvK-8x8.partial", 2),
        ("KNvK-8x8.00000000000000ab.partial", 0),
        ("notes.old.partial", 2),
    ];
    let files = kept.map(|(name, hours)| leave(name, hours));
    files[1].lock().unwrap();
    let (material, board) = ending("KvK", "3x3");
    at(dir.path()).generate(material, board).unwrap();
    let mut left = names(dir.path());
    left.retain(|name| name != "KvK-3x3.dtm");
    assert_eq!(left, kept.map(|(name, _)| name));
}

#[test]
fn makers_of_the_same_table_wait_for_each_other() {
    let (dir, (material, board)) = (tempdir().unwrap(), ending("KQvKR", "5x5"));
    let makers = [(); 4].map(|()| counting_solves(dir.path()));
    std::thread::scope(|scope| {
        for (tablebase, _) in &makers {
            scope.spawn(|| tablebase.generate(material, board).unwrap());
        }
    });
    assert_eq!(
        makers
            .iter()
            .map(|(_, solves)| solves.load(Ordering::Relaxed))
            .sum::<usize>(),
        3
    );
    let folder = Folder::new(dir.path());
    assert_eq!(names(dir.path()).len(), 4);
    assert!(
        folder
            .list()
            .unwrap()
            .iter()
            .all(|file| folder.check(file).is_ok())
    );
}

#[test]
fn a_folder_that_cannot_be_written_is_named_before_any_solve() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("file"), "kept").unwrap();
    let (tablebase, solves) = counting_solves(&dir.path().join("file/tables"));
    let (material, board) = ending("KQK", "3x3");
    let message = tablebase.generate(material, board).unwrap_err().to_string();
    assert!(
        message.contains("cannot create the folder") && message.contains("tables"),
        "{message}"
    );
    assert_eq!(solves.load(Ordering::Relaxed), 0);
    assert!(Tablebase::default().generate(material, board).is_err());
}

#[test]
fn every_flipped_byte_and_every_truncation_is_refused() {
    for metric in [Metric::Dtm, DTZ] {
        refuses_all_damage(metric);
    }
}

fn refuses_all_damage(metric: Metric) {
    let (dir, path) = generated_in("KQK", "3x3", metric);
    let sound = fs::read(&path).unwrap();
    let position: Position = "k2/1Q1/2K b".parse().unwrap();
    for at_byte in 0..sound.len() {
        let mut bytes = sound.clone();
        bytes[at_byte] ^= 1 << (at_byte % 8);
        fs::write(&path, &bytes).unwrap();
        damage_of(&path);
        // A probe reads only one chunk, so it may miss the damage, but never answers wrongly.
        if at_byte % 16 == 0 {
            let tablebase = at(dir.path());
            let is_right = match metric.rule() {
                None => tablebase
                    .probe(&position)
                    .map(|value| value.to_string() == "loss in 0 plies"),
                Some(rule) => tablebase
                    .probe_dtz(&position, rule)
                    .map(|dtz| dtz == Dtz::Loss(Plies(0))),
            };
            match is_right {
                Ok(is_right) => assert!(is_right, "byte {at_byte} changes the answer"),
                Err(error) => assert!(error.is_damage()),
            }
        }
        fs::write(&path, &sound[..at_byte]).unwrap();
        assert_eq!(damage_of(&path), Damage::Truncated);
    }
    fs::write(&path, [&sound[..], &[0]].concat()).unwrap();
    assert_eq!(damage_of(&path), Damage::Corrupt("length"));
}

#[test]
fn a_renamed_newer_or_faulty_file_is_refused_and_left_alone() {
    let (dir, path) = generated("KQK", "3x3");
    let sound = fs::read(&path).unwrap();
    for (offset, byte, damage) in [
        (0, b'F', Damage::NotATable),
        (8, 3, Damage::NewerVersion(3)),
        (12, 0, Damage::FaultyGenerator(0)),
        (80, 0, Damage::Corrupt("fingerprint")),
        (104, 60, Damage::Corrupt("header")),
    ] {
        fs::write(&path, &sound).unwrap();
        forge(&path, |bytes| bytes[offset] = byte);
        assert_eq!(damage_of(&path), damage);
    }
    let renamed = dir.path().join("KRvK-3x3.dtm");
    fs::write(&renamed, &sound).unwrap();
    assert_eq!(damage_of(&renamed), Damage::Renamed("KQvK-3x3.dtm".into()));
    let (material, board) = ending("KRK", "3x3");
    assert!(
        at(dir.path())
            .probe(&"k2/3/1RK b".parse().unwrap())
            .unwrap_err()
            .is_damage()
    );
    assert!(
        at(dir.path())
            .generate(material, board)
            .unwrap_err()
            .is_damage()
    );
    assert_eq!(fs::read(&renamed).unwrap(), sound);
}

#[test]
fn a_flipped_bit_in_the_version_is_damage_and_no_reason_to_upgrade() {
    for metric in [Metric::Dtm, DTZ] {
        let (_dir, path) = generated_in("KQK", "3x3", metric);
        let sound = fs::read(&path).unwrap();
        for bit in 0..32 {
            let mut bytes = sound.clone();
            bytes[8 + bit / 8] ^= 1 << (bit % 8);
            fs::write(&path, bytes).unwrap();
            assert_eq!(damage_of(&path), Damage::Corrupt("header"), "bit {bit}");
        }
    }
}

#[test]
fn version_2_names_its_metric_its_rule_and_its_coding() {
    let (_dir, path) = generated_in("KQK", "3x3", DTZ);
    let sound = fs::read(&path).unwrap();
    for (fields, damage) in [
        ([0, 0, 2, 0], Damage::Renamed("KQvK-3x3.dtm".into())),
        ([1, 150, 2, 0], Damage::Renamed("KQvK-3x3-150.dtz".into())),
        ([1, 100, 3, 0], Damage::NewerCoding(3)),
        ([1, 100, 1, 0], Damage::Corrupt("values")),
        ([1, 100, 0, 0], Damage::Corrupt("header")),
        ([1, 1, 2, 0], Damage::Corrupt("header")),
        ([0, 100, 2, 0], Damage::Corrupt("header")),
        ([1, 100, 2, 1], Damage::Corrupt("header")),
    ] {
        fs::write(&path, &sound).unwrap();
        let fields = fields.map(u16::to_le_bytes);
        forge(&path, |bytes| {
            bytes[120..128].copy_from_slice(fields.as_flattened())
        });
        assert_eq!(damage_of(&path), damage);
    }
}

/// Checksums show that a file is as it was written, not that its writer was right.
#[test]
fn a_legal_position_without_a_value_is_damage() {
    let (dir, path) = generated("KQK", "3x3");
    let sound = fs::read(&path).unwrap();
    // Every cell marked invalid, and every cell marked as a long distance that the header lacks.
    for code in [0, 255] {
        let chunk = zstd::bulk::compress(&vec![code; 64 * 4096], 1).unwrap();
        let entry = [
            &(chunk.len() as u32).to_le_bytes(),
            &Sha256::digest(&chunk)[..8],
        ]
        .concat();
        let parts = [&sound[..128], &entry, &entry, &[0; 32], &chunk, &chunk];
        fs::write(&path, parts.concat()).unwrap();
        // In coding 1.
        forge(&path, |bytes| bytes[124] = 1);
        let error = at(dir.path())
            .probe(&"k2/3/1QK w".parse().unwrap())
            .unwrap_err();
        assert!(
            error.to_string().contains("damaged in its values"),
            "{error}"
        );
        assert_eq!(damage_of(&path), Damage::Corrupt("fingerprint"));
    }
}

/// What no checksum would catch in a file from a faulty writer.
#[test]
fn any_change_inside_a_chunk_is_refused_or_harmless_even_with_its_checksum_mended() {
    let (dir, path) = generated("KQvKR", "3x3");
    let (sound, mut refused) = (fs::read(&path).unwrap(), 0);
    let length = |chunk: usize| u32::from_le_bytes(sound[128 + 12 * chunk..].as_chunks().0[0]);
    let (start, middle) = (184, 184 + length(0) as usize);
    assert_eq!(middle + length(1) as usize, sound.len());
    let (material, board) = ending("KQvKR", "3x3");
    let fresh = Tablebase::default().table(material, board).unwrap();
    for at_byte in start..sound.len() {
        let mut bytes = sound.clone();
        bytes[at_byte] ^= 1 << (at_byte % 8);
        for (entry, chunk) in [(132, start..middle), (144, middle..sound.len())] {
            let digest = Sha256::digest(&bytes[chunk]);
            bytes[entry..entry + 8].copy_from_slice(&digest[..8]);
        }
        fs::write(&path, bytes).unwrap();
        forge(&path, |_| {});
        match Tablebase::new(Options::default().threads(1)).check_file(&path) {
            Err(error) => refused += usize::from(error.is_damage()),
            Ok(_) => assert_eq!(
                at(dir.path()).table(material, board).unwrap().fingerprint(),
                fresh.fingerprint()
            ),
        }
    }
    assert!(refused > (sound.len() - start) * 9 / 10, "{refused}");
}
