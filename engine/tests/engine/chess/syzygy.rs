//! Syzygy's files as fourmen writes and reads them back. The gate has outside readers judge their values.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use fourmen_engine::chess::{
    Board, Color, Dtz, Error, Folder, Kernel, Metric, Options, Placements, Plies, Rule, SyzygyKind,
    Tablebase, Value,
};
use tempfile::{TempDir, tempdir};

fn generate(options: Options, dir: &Path, material: &str) -> Result<(), Error> {
    Tablebase::new(options.dir(dir)).generate_syzygy(material.parse()?)
}

fn written(options: Options, material: &str) -> TempDir {
    let dir = tempdir().unwrap();
    generate(options, dir.path(), material).unwrap();
    dir
}

fn contents(dir: &TempDir) -> BTreeMap<OsString, Vec<u8>> {
    let files = fs::read_dir(dir).unwrap().map(Result::unwrap);
    (files.map(|file| (file.file_name(), fs::read(file.path()).unwrap()))).collect()
}

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/stored/syzygy")
        .join(name)
}

/// As another program would end it: with 16 bytes of its own, and no seal.
fn as_foreign(bytes: &[u8]) -> Vec<u8> {
    [&bytes[..bytes.len() - 80], &[7; 16]].concat()
}

#[test]
fn threads_and_kernels_change_no_byte() {
    let usual = contents(&written(Options::default().threads(1), "KPvK"));
    assert_eq!(usual.len(), 10);
    assert!(usual.values().all(|bytes| bytes.len() % 64 == 16));
    for (kernel, threads) in Kernel::available().into_iter().zip([7, 2, 3]) {
        let other = written(Options::default().threads(threads).kernel(kernel), "KPvK");
        assert!(contents(&other) == usual, "{kernel} on {threads}");
    }
    let [one, many] = [1, 5].map(|it| contents(&written(Options::default().threads(it), "KRvKN")));
    assert!(one == many);
}

#[test]
fn sub_tables_from_files_give_the_bytes_that_those_in_memory_do() {
    // Black promotes, so its sub-tables have the colours the other way round.
    let [from_files, in_memory] = [Options::default().smallest_parts(), Options::default()];
    assert!(contents(&written(from_files, "KNvKP")) == contents(&written(in_memory, "KNvKP")));
}

#[test]
fn cursed_results_are_read_back_too() {
    // No ending of four men has any, so here a rook or a queen needs 102 plies to mate.
    let pawn_files = |options: Options| {
        let dir = tempdir().unwrap();
        let tablebase = Tablebase::new(options.dir(dir.path()));
        for material in ["KQvK", "KRvK"].map(|it| it.parse().unwrap()) {
            let solved =
                tablebase.solve_in(material, Board::STANDARD, Metric::Dtz(Rule::FIFTY_MOVES));
            let (mut table, all) = (
                solved.unwrap().into_table(),
                Placements::new(material, Board::STANDARD).unwrap(),
            );
            for place in 0..all.count() {
                if let Some(Dtz::Loss(_)) = all.position(place).and_then(|it| table.probe_dtz(&it))
                {
                    table.plant(place, Some(Value::Loss(Plies(102))));
                }
            }
            tablebase.plant_table(table);
        }
        tablebase.generate_syzygy("KPvK".parse().unwrap()).unwrap();
        let file = Folder::new("").describe_syzygy(&dir.path().join("KPvK.rtbz"));
        assert!(file.unwrap().unwrap().longest_win(Color::White) > Some(Plies(100)));
        contents(&dir)
    };
    assert!(pawn_files(Options::default().smallest_parts()) == pawn_files(Options::default()));
}

#[test]
fn a_file_of_an_earlier_release_opens_and_serves_as_a_sub_table() {
    let dir = tempdir().unwrap();
    for name in ["KRvK.rtbw", "KRvK.rtbz", "KBvK.rtbw", "KBvK.rtbz"] {
        assert!(
            Tablebase::default()
                .check_syzygy(&stored(name))
                .unwrap()
                .is_some()
        );
        fs::copy(stored(name), dir.path().join(name)).unwrap();
    }
    let rook = Folder::new("")
        .describe_syzygy(&stored("KRvK.rtbz"))
        .unwrap()
        .unwrap();
    assert_eq!(
        (rook.material.to_string(), rook.kind),
        ("KRvK".into(), SyzygyKind::Dtz)
    );
    assert_eq!(
        Color::ALL.map(|it| rook.longest_win(it)),
        [Some(Plies(31)), None]
    );

    generate(Options::default().smallest_parts(), dir.path(), "KPvK").unwrap();
    let pawn = |dir: &TempDir| fs::read(dir.path().join("KPvK.rtbw")).unwrap();
    assert!(pawn(&dir) == pawn(&written(Options::default(), "KPvK")));
}

#[test]
fn every_flipped_bit_and_every_cut_is_damage() {
    let (dir, checker) = (
        tempdir().unwrap(),
        Tablebase::new(Options::default().threads(1)),
    );
    for name in ["KRvK.rtbw", "KBvK.rtbz"] {
        let (path, sound) = (dir.path().join(name), fs::read(stored(name)).unwrap());
        for bit in 0..8 * sound.len() {
            let mut bytes = sound.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            fs::write(&path, bytes).unwrap();
            assert!(
                checker.check_syzygy(&path).unwrap_err().is_damage(),
                "{name}: bit {bit}"
            );
        }
        for length in 0..sound.len() {
            fs::write(&path, &sound[..length]).unwrap();
            let found = Folder::new("").describe_syzygy(&path);
            assert!(found.unwrap_err().is_damage(), "{name}: {length} bytes");
        }
    }
}

#[test]
fn a_renamed_file_is_told_its_name() {
    let dir = tempdir().unwrap();
    for name in ["KQvK.rtbw", "KRvK.rtbz", "copy.rtbw"] {
        fs::copy(stored("KRvK.rtbw"), dir.path().join(name)).unwrap();
        let error = Folder::new("")
            .describe_syzygy(&dir.path().join(name))
            .unwrap_err();
        assert!(
            error.to_string().contains("rename it to KRvK.rtbw"),
            "{error}"
        );
    }
}

#[test]
fn a_damaged_sub_table_is_refused_and_never_read_wrongly() {
    let dir = written(Options::default(), "KRvK");
    let path = dir.path().join("KRvK.rtbw");
    let mut bytes = fs::read(&path).unwrap();
    let in_frames = bytes.len() - 140;
    bytes[in_frames] ^= 4;
    fs::write(&path, bytes).unwrap();
    let error = generate(Options::default().smallest_parts(), dir.path(), "KPvK").unwrap_err();
    assert!(
        error
            .to_string()
            .contains("KRvK.rtbw: the file is damaged in its values"),
        "{error}"
    );
    assert!(!dir.path().join("KPvK.rtbw").exists());
}

#[test]
fn another_writers_file_is_kept_and_not_trusted() {
    let (dir, usual) = (tempdir().unwrap(), written(Options::default(), "KPvK"));
    // It says that a queen only draws.
    let foreign = as_foreign(&fs::read(stored("KBvK.rtbw")).unwrap());
    fs::write(dir.path().join("KQvK.rtbw"), &foreign).unwrap();
    generate(Options::default().smallest_parts(), dir.path(), "KPvK").unwrap();
    let mut expected = contents(&usual);
    expected.insert("KQvK.rtbw".into(), foreign);
    assert!(contents(&dir) == expected);
}

#[test]
fn a_plan_has_what_readers_would_miss_even_below_an_ending_that_is_there() {
    let dir = written(Options::default(), "KPvK");
    let tablebase = Tablebase::new(Options::default().dir(dir.path()));
    let plan = || {
        format!(
            "{:?}",
            tablebase
                .plan_syzygy("KvKP".parse().unwrap())
                .unwrap()
                .steps()
                .iter()
                .map(|step| step.key.material)
                .collect::<Vec<_>>()
        )
    };
    assert_eq!(plan(), "[]");
    fs::remove_file(dir.path().join("KRvK.rtbz")).unwrap();
    assert_eq!(plan(), "[KRvK]");
}
