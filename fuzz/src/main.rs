//! The fuzzer that `cargo xtask fuzz` builds; `FOURMEN_FUZZ` names its target. In any other build
//! it runs a target on the given files, and its test replays the seeds.

#![cfg_attr(fuzzing, no_main)]

mod syzygy_file;
mod table_file;
mod targets;

use std::env;
use std::sync::LazyLock;

use self::targets::{TARGETS, Target};

static CHOSEN: LazyLock<Target> = LazyLock::new(|| {
    let name = env::var("FOURMEN_FUZZ").unwrap_or_default();
    let found = TARGETS.iter().find(|target| target.0 == name);
    found.expect("FOURMEN_FUZZ names a folder of fuzz/seeds").1
});

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| CHOSEN(bytes));

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    let replay = |file| std::fs::read(file).map(|bytes| CHOSEN(&bytes));
    env::args_os().skip(1).try_for_each(replay)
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
