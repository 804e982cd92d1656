//! The fuzzer that `cargo xtask fuzz` builds; `FOURMEN_FUZZ` names its target. In any other build
//! it runs a target on the given files, and its test replays the seeds.

#![cfg_attr(fuzzing, no_main)]

mod syzygy_file;
mod table_file;
mod targets;

use std::env;

use self::targets::{TARGETS, Target};

const SETTING: &str = "FOURMEN_FUZZ";

#[cfg(fuzzing)]
static CHOSEN: std::sync::LazyLock<Target> =
    std::sync::LazyLock::new(|| named(&env::var(SETTING).unwrap_or_default()).unwrap());

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| CHOSEN(bytes));

#[cfg(not(fuzzing))]
fn main() {
    let files = Vec::from_iter(env::args_os().skip(1).map(Into::into));
    if let Err(error) = replay(&env::var(SETTING).unwrap_or_default(), &files) {
        eprintln!("error: {error}");
        std::process::exit(2);
    }
}

#[cfg(not(fuzzing))]
fn replay(name: &str, files: &[std::path::PathBuf]) -> Result<(), String> {
    let target = named(name)?;
    if files.is_empty() {
        return Err("give the files to replay".into());
    }
    for file in files {
        let unreadable = |error| format!("cannot read {}: {error}", file.display());
        target(&std::fs::read(file).map_err(unreadable)?);
    }
    Ok(())
}

fn named(name: &str) -> Result<Target, String> {
    let found = TARGETS.iter().find(|(known, _)| *known == name);
    found.map(|&(_, target)| target).ok_or_else(|| {
        let names = TARGETS.map(|(known, _)| known).join(", ");
        format!("set {SETTING} to one of {names}")
    })
}

#[test]
fn a_replay_that_cannot_run_says_why() {
    let error = |name, files| replay(name, files).unwrap_err();
    let missing = ["no-such-file".into()];
    assert!(error("png", &missing).contains("one of fen, epd"));
    assert!(error("pgn", &missing).contains("cannot read no-such-file"));
    assert!(error("pgn", &[]).contains("give the files"));
}

#[test]
fn every_target_has_seeds_and_survives_them() {
    use std::fs::{read, read_dir};
    let seeds = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds");
    assert_eq!(read_dir(&seeds).unwrap().count(), TARGETS.len());
    for (name, target) in TARGETS {
        let files = Vec::from_iter(read_dir(seeds.join(name)).unwrap().map(Result::unwrap));
        assert!(!files.is_empty(), "{name} has no seed");
        for file in files {
            println!("{}", file.path().display());
            target(&read(file.path()).unwrap());
        }
    }
}
