//! Syzygy's files as fourmen writes and reads them back. The gate has outside readers judge their values.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use fourmen_engine::chess::{
    Board, Color, Dtz, Error, Folder, Kernel, Metric, Options, Placements, Plies, Rule, SyzygyKind,
    Tablebase, Value, imitate_published,
};
use tempfile::{TempDir, tempdir};

fn generate(options: Options, dir: &Path, material: &str) -> Result<(), Error> {
    Tablebase::new(options.dir(dir)).generate_syzygy(material.parse()?)
}

pub fn written(options: Options, material: &str) -> TempDir {
    let dir = tempdir().unwrap();
    generate(options, dir.path(), material).unwrap();
    dir
}

fn contents(dir: &TempDir) -> BTreeMap<OsString, Vec<u8>> {
    let files = fs::read_dir(dir).unwrap().map(Result::unwrap);
    (files.map(|file| (file.file_name(), fs::read(file.path()).unwrap()))).collect()
}

pub fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/stored/syzygy")
        .join(name)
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
fn every_flipped_bit_and_every_cut_is_damage_whoever_wrote_the_file() {
    let (dir, checker) = (
        tempdir().unwrap(),
        Tablebase::new(Options::default().threads(1)),
    );
    for (name, is_foreign) in [
        ("KRvK.rtbw", false),
        ("KBvK.rtbz", false),
        ("KRvK.rtbw", true),
    ] {
        let path = dir.path().join(name);
        fs::copy(stored(name), &path).unwrap();
        if is_foreign {
            imitate_published(&path).unwrap();
        }
        assert_eq!(checker.check_syzygy(&path).unwrap().is_none(), is_foreign);
        let sound = fs::read(&path).unwrap();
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
            let found = Folder::new("")
                .describe_syzygy(&path)
                .unwrap_err()
                .to_string();
            let cause = match length {
                ..4 => "not a table",
                // A whole file could be so long.
                _ if length % 64 == 16 => "generate it again",
                _ => "truncated",
            };
            assert!(found.contains(cause), "{name}: {length} bytes: {found}");
        }
    }
}

#[test]
fn a_renamed_file_is_told_its_name() {
    let dir = tempdir().unwrap();
    for name in [
        "KQvK.rtbw",
        "KRvK.rtbz",
        "copy.rtbw",
        "KvKR.rtbw",
        "KQRvKP.rtbw",
    ] {
        let right = dir.path().join("KRvK.rtbw");
        fs::copy(stored("KRvK.rtbw"), &right).unwrap();
        if name != "copy.rtbw" {
            imitate_published(&right).unwrap();
        }
        fs::rename(right, dir.path().join(name)).unwrap();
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
fn another_writers_results_serve_as_sub_tables_and_are_not_made_again() {
    let (elsewhere, usual) = (
        written(Options::default(), "KPvK"),
        contents(&written(Options::default(), "KPvK")),
    );
    for path in Folder::new(elsewhere.path()).list_syzygy().unwrap() {
        match SyzygyKind::of(&path) {
            Some(SyzygyKind::Wdl) => imitate_published(&path).unwrap(),
            _ => fs::remove_file(path).unwrap(),
        }
    }
    let options = || Options::default().syzygy(elsewhere.path()).smallest_parts();
    let made = contents(&written(options(), "KPvK"));
    assert_eq!(Vec::from_iter(made.keys()), ["KPvK.rtbw", "KPvK.rtbz"]);
    assert!(made.iter().all(|(name, bytes)| usual[name] == *bytes));

    let path = elsewhere.path().join("KQvK.rtbw");
    let mut bytes = fs::read(&path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(&path, bytes).unwrap();
    let error = generate(options(), tempdir().unwrap().path(), "KPvK").unwrap_err();
    assert!(
        error.to_string().contains("KQvK.rtbw: the file is damaged"),
        "{error}"
    );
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
