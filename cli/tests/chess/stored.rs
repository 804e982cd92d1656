//! Tables on disk: `generate`, `tables`, and what becomes of them when things go wrong.

use std::fs;

use serde_json::Value;

use crate::user::{Run, User};

const GENERATE: &str = "generate KQRvKR --board 4x4";
const PROBE: &str = "probe --json 3k/4/1r2/QR1K w";
const CACHE: &str = "cache/fourmen";
const FILE: &str = "cache/fourmen/KQRvKR-4x4.dtm";

/// A user whose cache holds the table that `PROBE` needs, and the right answer.
fn user_with_table() -> (User, Value) {
    let user = User::new();
    let answer = user.run(PROBE).succeeds().json();
    (user, answer)
}

/// Asserts that the cache is, byte for byte, what an undisturbed `generate` leaves.
#[track_caller]
fn assert_as_undisturbed(user: &User, generate: &str) {
    user.run(&format!("{generate} --dir undisturbed --threads 1"))
        .succeeds();
    assert_eq!(user.list(CACHE), user.list("undisturbed"));
    assert!(user.contents(CACHE) == user.contents("undisturbed"));
}

#[test]
fn a_probe_stores_a_small_job_and_reads_it_back() {
    let (user, answer) = user_with_table();
    assert_eq!(answer["category"], "win");
    assert!(
        user.list(CACHE).contains(&"KQRvK-4x4.dtm".to_owned()),
        "with its sub-tables"
    );
    assert_eq!(
        user.run(&format!("{PROBE} --no-generate"))
            .succeeds()
            .json(),
        answer
    );
    assert_as_undisturbed(&user, GENERATE);
}

#[test]
#[cfg(unix)]
fn the_flag_beats_the_variable_which_beats_the_cache_folder() {
    let user = User::new();
    let generate = |flag: &str, variable: &str| {
        let mut command = user.command(&format!("generate KQK --board 3x3 {flag}"));
        Run::of(command.env("FOURMEN_DIR", variable)).succeeds();
        user.list("")
    };
    assert_eq!(generate("--dir flag", "variable"), ["flag"]);
    assert_eq!(generate("", "variable"), ["flag", "variable"]);
    assert_eq!(generate("", ""), ["cache", "flag", "variable"]);
    assert!(user.list(CACHE).contains(&"KQvK-3x3.dtm".to_owned()));
}

#[test]
fn a_large_job_is_refused_with_its_cost_and_command() {
    let user = User::new();
    let mut probe = user.command("probe 7k/8/8/8/8/1p6/P1P5/K7 w --time 0 --dir");
    Run::of(probe.arg("my tables"))
        .fails(2, "run `fourmen generate KPPvKP --dir 'my tables'`")
        .tells("75 of five men")
        .tells("on disk");
    user.run(&format!("{PROBE} --no-generate"))
        .fails(2, "`fourmen generate KQRvKR --board 4x4`");
    user.run("generate KPPvKP --dry-run")
        .succeeds()
        .prints("KQQvKQ\n");
    assert!(user.list("").is_empty());
}

#[test]
fn too_many_men_and_too_little_memory_are_refused_at_once() {
    let user = User::new();
    user.run("generate KQK KQRvKRNN").fails(2, "the limit is 6");
    user.run("generate --men 7").fails(2, "the limit is 6");
    user.run("generate KRNvKNN --memory 1GB")
        .fails(2, "KRNvKNN on 8x8 needs about");
    user.run("generate KQRvKR --memory 50MB")
        .fails(2, "needs about");
    user.run("probe 7k/8/8/8/8/2r5/8/KQR5 w --memory 50MB")
        .fails(2, "needs about");
    assert!(user.list("").is_empty());
}

#[test]
fn generate_fills_a_folder_that_tables_lists() {
    let user = User::new();
    user.run("tables").succeeds().prints("No tables in");
    user.run("generate --men 4 --board 3x4")
        .succeeds()
        .prints("Stored 36 tables");
    user.run("generate --men 4 --board 3x4")
        .succeeds()
        .prints("Nothing to do");
    user.run("tables --check")
        .succeeds()
        .prints("KPvKP")
        .prints("all sound");

    let listing = user.run("tables --json").succeeds().json_lines();
    let rook = listing
        .iter()
        .find(|table| table["material"] == "KRvK")
        .unwrap();
    let report = user.run("solve KRK --board 3x4 --json").json();
    assert_eq!(rook["fingerprint"], report["fingerprint"]);
}

#[test]
fn solve_takes_stored_tables_only_from_an_explicit_folder() {
    let (user, _) = user_with_table();
    let solve = |flags: &str| user.run(&format!("solve KQRvKR --board 4x4 --json {flags}"));
    let fresh = solve("").succeeds().json();
    let explicit = format!("--dir {CACHE}");
    assert_eq!(
        solve(&explicit).succeeds().json()["fingerprint"],
        fresh["fingerprint"]
    );
    user.save("cache/fourmen/KQRvK-4x4.dtm", "rubbish");
    solve("").succeeds();
    solve(&explicit).fails(1, "KQRvK-4x4.dtm");
}

#[test]
fn a_spoilt_file_is_refused_by_name_and_left_alone() {
    let (user, answer) = user_with_table();
    let sound = fs::read(user.path(FILE)).unwrap();
    let with_byte = |at: usize, byte: u8| [&sound[..at], &[byte], &sound[at + 1..]].concat();
    let cases = [
        (sound[..sound.len() - 1].to_vec(), "truncated"),
        (Vec::new(), "delete it"),
        (with_byte(60, sound[60] ^ 1), "damaged"),
        // The format version follows the eight bytes of the magic number.
        (with_byte(8, 99), "upgrade fourmen"),
        (
            fs::read(user.path("cache/fourmen/KQvKR-4x4.dtm")).unwrap(),
            "rename it to KQvKR-4x4.dtm",
        ),
    ];
    for (spoilt, advice) in cases {
        user.save(FILE, &spoilt);
        for command in [PROBE, GENERATE] {
            user.run(command).fails(1, "KQRvKR-4x4.dtm").tells(advice);
        }
        user.run("tables")
            .exits(1)
            .prints(advice)
            .prints("1 refused");
        assert!(fs::read(user.path(FILE)).unwrap() == spoilt);
    }
    fs::remove_file(user.path(FILE)).unwrap();
    assert_eq!(user.run(PROBE).succeeds().json(), answer);
}

#[test]
fn a_flipped_bit_fails_the_check_and_never_changes_an_answer() {
    let (user, answer) = user_with_table();
    let sound = fs::read(user.path(FILE)).unwrap();
    let mut refusals = 0;
    for at in (1..=8).map(|eighth| (sound.len() - 1) * eighth / 8) {
        let mut spoilt = sound.clone();
        spoilt[at] ^= 0x10;
        user.save(FILE, spoilt);
        user.run("tables --check")
            .exits(1)
            .prints("KQRvKR-4x4.dtm: the file is damaged");
        let run = user.run(PROBE);
        if run.status == Some(0) {
            assert_eq!(run.json(), answer);
        } else {
            run.fails(1, "KQRvKR-4x4.dtm");
            refusals += 1;
        }
    }
    assert!(refusals > 0, "no flip met the probe");
}

#[test]
fn a_killed_job_resumes() {
    const JOB: &str = "generate KRPvKR --board 4x5";
    let user = User::new();
    for tables_before_the_kill in [1, 5, 9] {
        user.kill_after(tables_before_the_kill, JOB);
        user.run("tables --check").succeeds().prints("all sound");
    }
    user.run(JOB).succeeds();
    assert_as_undisturbed(&user, JOB);
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_whole_tables_and_nothing_else() {
    let user = User::new();
    for (signal, number) in [("INT", 2), ("TERM", 15)] {
        let dir = format!("--dir {signal}");
        let job = format!("generate KRPvKR --board 6x6 {dir}");
        assert_eq!(user.signal_after(13, signal, &job), Some(number));
        let names = user.list(signal);
        assert!(
            names.len() >= 13 && names.iter().all(|it| it.ends_with(".dtm")),
            "{names:?}"
        );
        user.run(&format!("tables {dir}")).succeeds();
    }
}

#[test]
fn several_processes_may_make_the_same_table() {
    let user = User::new();
    let children = [GENERATE, PROBE, GENERATE, PROBE].map(|arguments| user.start(arguments));
    let runs = children.map(|child| Run::from(child.wait_with_output().unwrap()).succeeds());
    assert_eq!(
        [runs[1].json(), runs[3].json()],
        [(); 2].map(|()| user_with_table().1)
    );
    assert_as_undisturbed(&user, GENERATE);
}

/// Permissions do not stop root, but nobody can make a folder inside a file.
#[test]
fn an_unwritable_folder_stops_generate_but_not_a_probe() {
    let user = User::new();
    user.save("cache", "a file");
    user.run(GENERATE).fails(2, "cannot create the folder");
    let run = user
        .run(PROBE)
        .exits(0)
        .tells("going on without the folder");
    assert_eq!(run.json(), user_with_table().1);
    user.run("probe 3k/4/4/KR2 w").succeeds();
}

#[test]
#[cfg(unix)]
fn a_read_only_folder_is_enough_to_probe() {
    let (user, answer) = user_with_table();
    let chmod = |mode| Run::of(user.program("chmod").args(["-R", mode, CACHE])).succeeds();
    let modified = || fs::metadata(user.path(CACHE)).unwrap().modified().unwrap();
    chmod("a-w");
    let before = modified();
    assert_eq!(user.run(PROBE).succeeds().json(), answer);
    user.run("tables --check").succeeds();
    // Root could have written all the same, which would show here.
    assert_eq!(modified(), before);
    chmod("u+w");
}

#[cfg(unix)]
mod full_disk {
    use super::*;

    #[test]
    fn a_failed_write_leaves_nothing_behind() {
        let user = User::new();
        user.run_cramped("trap '' XFSZ;", 16, GENERATE)
            .exits(2)
            .tells("cannot write");
        assert!(user.list(CACHE).iter().all(|name| name.ends_with(".dtm")));
        assert!(!user.path(FILE).exists());
        user.run("tables --check").succeeds();

        let run = user
            .run_cramped("trap '' XFSZ;", 16, PROBE)
            .exits(0)
            .tells("cannot write");
        assert_eq!(run.json(), user_with_table().1);
    }

    #[test]
    fn a_kill_in_the_middle_of_a_write_is_harmless() {
        let user = User::new();
        assert_eq!(user.run_cramped("", 16, GENERATE).status, None);
        assert!(
            user.list(CACHE)
                .iter()
                .any(|name| name.ends_with(".partial"))
        );
        user.run("tables --check").succeeds();
        user.run(GENERATE).succeeds();
        assert_as_undisturbed(&user, GENERATE);
    }
}
