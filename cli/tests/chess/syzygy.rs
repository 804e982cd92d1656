//! `generate --format syzygy`, and `tables` on its files.

use std::fs;

use fourmen_engine::chess::imitate_published;
use serde_json::json;

use crate::user::{Run, User};

const JOB: &str = "generate KPvK --format syzygy --dir out";

#[track_caller]
fn assert_as_undisturbed(user: &User) {
    let other = User::new();
    other.run(JOB).succeeds();
    assert_eq!(user.list("out"), other.list("out"));
    assert!(user.contents("out") == other.contents("out"));
}

#[test]
fn an_ending_comes_with_its_sub_tables_and_nothing_else() {
    let user = User::new();
    user.run(&format!("{JOB} --dry-run"))
        .succeeds()
        .prints("KRvK  syzygy\n")
        .prints("5 tables to make");
    assert!(!user.path("out").exists());
    user.run(JOB).succeeds().prints("Stored 5 tables");
    let names =
        ["B", "N", "P", "Q", "R"].map(|man| ["w", "z"].map(|it| format!("K{man}vK.rtb{it}")));
    assert_eq!(user.list("out"), names.as_flattened());
    assert!(!user.path("cache").exists());
    let again = "generate --men 3 --format syzygy --metric dtz --rule-plies 100 --dir out";
    user.run(again).succeeds().prints("Nothing to do");
}

#[test]
fn what_the_format_cannot_hold_is_refused_with_the_reason() {
    let user = User::new();
    for (arguments, reason) in [
        ("KQvK --board 8x7", "only the 8x8 board, not 8x7"),
        ("KQvK --metric dtm", "no distance to mate"),
        ("KQvK --metric both", "no distance to mate"),
        (
            "KQvK --rule-plies 150",
            "only the rule of 100 plies, not 150",
        ),
        ("KvK", "no file for KvK"),
        ("KQQQvKRRR", "too many men"),
        ("KRBvKR --memory 100MB", "not enough memory"),
    ] {
        user.run(&format!("generate {arguments} --format syzygy --dir out"))
            .fails(2, reason);
    }
    assert!(!user.path("out").exists());
}

#[test]
fn tables_lists_and_checks_them() {
    let user = User::new();
    user.run("generate KRvK --format syzygy --dir out")
        .succeeds();
    user.run("tables --check --dir out")
        .succeeds()
        .prints("KRvK     8x8    wdl 100")
        .prints("all sound");
    let mut listed = user
        .run("tables --json --dir out")
        .succeeds()
        .json_lines()
        .remove(1);
    let length = fs::metadata(user.path("out/KRvK.rtbz")).unwrap().len();
    listed["file"].take();
    let expected = json!({
        "file": null, "bytes": length, "format": "syzygy", "material": "KRvK", "board": "8x8", "metric": "dtz",
        "rule_plies": 100, "longest_win_plies": 31, "fingerprint": null, "checked": false,
    });
    assert_eq!(listed, expected);

    let mut bytes = fs::read(user.path("out/KRvK.rtbz")).unwrap();
    bytes[length as usize - 500] ^= 1;
    user.save("out/KRvK.rtbz", &bytes);
    user.run("tables --check --dir out")
        .exits(1)
        .prints("KRvK.rtbz: the file is damaged in its values");
}

#[test]
fn tables_checks_and_audits_anyones_files_and_names_what_they_lack() {
    let user = User::new();
    user.run(JOB).succeeds();
    (user.list("out").iter()).for_each(|it| imitate_published(&user.path("out").join(it)).unwrap());
    user.run("tables --audit=3000 --syzygy out")
        .succeeds()
        .prints("audit: PASS, a sample of")
        .prints("10 tables")
        .prints("all sound");
    let listed = user
        .run("tables --audit --json --dir out KQvK.rtbw")
        .succeeds()
        .json();
    assert_eq!(
        [
            &listed["foreign"],
            &listed["checked"],
            &listed["audit"]["whole"]
        ],
        [true; 3]
    );

    fs::create_dir(user.path("more")).unwrap();
    fs::rename(user.path("out/KRvK.rtbw"), user.path("more/KRvK.rtbw")).unwrap();
    user.run("tables --check --dir out")
        .exits(1)
        .prints("missing KRvK.rtbw, which out")
        .prints("1 missing");
    user.save("out/._KQvK.rtbw", "what macOS adds on a foreign disk");
    user.run("tables --check --dir out --syzygy more")
        .succeeds();

    let mut bytes = fs::read(user.path("out/KPvK.rtbw")).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    user.save("out/KPvK.rtbw", bytes);
    fs::copy(user.path("out/KQvK.rtbw"), user.path("out/KQvK (1).rtbw")).unwrap();
    fs::copy(user.path("out/KQvK.rtbz"), user.path("out/QUEEN.RTBZ")).unwrap();
    user.save("out/KQRBNvKQ.rtbw", "seven men");
    user.run("tables --audit=100 --dir out --syzygy more")
        .exits(1)
        .prints("KPvK.rtbw: the file is damaged in its values")
        .prints("rename it to KQvK.rtbw")
        .prints("rename it to KQvK.rtbz")
        .prints("KQRBNvKQ.rtbw: not a table file")
        .prints("4 refused, 1 not audited");
}

#[test]
fn our_own_tables_are_audited_too() {
    let user = User::new();
    user.run("generate KPvK --board 4x4 --metric both")
        .succeeds();
    user.run("tables --audit")
        .succeeds()
        .prints("audit: PASS, all");
    fs::remove_file(user.path("cache/fourmen/KQvK-4x4.dtm")).unwrap();
    user.run("tables --audit=all KPvK-4x4.dtm").succeeds();
    user.run("tables --audit=0")
        .fails(2, "give a number of positions");
}

#[test]
fn sub_tables_in_another_folder_are_not_made_again() {
    let user = User::new();
    user.run("generate KQvK KRvK --format syzygy --dir other")
        .succeeds();
    let plan = user
        .run(&format!("{JOB} --syzygy other --dry-run --json"))
        .succeeds()
        .json();
    assert_eq!(
        plan["tables"][2]["arguments"]
            .as_array()
            .unwrap()
            .last()
            .unwrap(),
        "--syzygy=other"
    );
    user.run(&format!("{JOB} --syzygy other"))
        .succeeds()
        .prints("Stored 3 tables");
    user.run("generate KPvK --syzygy other")
        .fails(2, "--syzygy needs --format syzygy");
}

#[test]
fn a_file_that_fourmen_did_not_write_is_never_overwritten() {
    let user = User::new();
    user.run("generate KRvK --format syzygy --dir out")
        .succeeds();
    imitate_published(&user.path("out/KRvK.rtbw")).unwrap();
    let published = fs::read(user.path("out/KRvK.rtbw")).unwrap();
    user.run(JOB).succeeds();
    assert_eq!(fs::read(user.path("out/KRvK.rtbw")).unwrap(), published);

    for (bytes, complaint) in [
        (&b"<html>"[..], "not a table file"),
        (&published[..200], "truncated"),
    ] {
        user.save("out/KRvK.rtbw", bytes);
        user.run(JOB).fails(1, complaint);
        assert_eq!(fs::read(user.path("out/KRvK.rtbw")).unwrap(), bytes);
    }
}

#[test]
#[cfg(unix)]
fn a_link_to_a_disk_that_is_away_is_not_replaced() {
    let user = User::new();
    fs::create_dir(user.path("out")).unwrap();
    for (name, job) in [
        ("KRvK.rtbw", JOB),
        ("KRvK-8x8.dtm", "generate KRvK --dir out"),
    ] {
        let link = user.path("out").join(name);
        std::os::unix::fs::symlink("away", &link).unwrap();
        user.run(job).fails(2, "cannot read");
        assert!(link.is_symlink());
    }
}

#[test]
fn a_killed_job_resumes() {
    let user = User::new();
    for tables_before_the_kill in [1, 2] {
        user.kill_after(tables_before_the_kill, JOB);
        user.run("tables --check --dir out")
            .succeeds()
            .prints("all sound");
    }
    // As if it had died between the two files of an ending.
    fs::remove_file(user.path("out/KQvK.rtbw")).unwrap();
    user.run(JOB).succeeds();
    assert_as_undisturbed(&user);
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_whole_endings_and_nothing_else() {
    let user = User::new();
    let job = "generate --men 5 --format syzygy --dir out";
    assert_eq!(user.signal_after(5, "INT", job), Some(2));
    let names = user.list("out");
    let count = |ending| names.iter().filter(|it| it.ends_with(ending)).count();
    assert_eq!([count(".rtbw"), count(".rtbz")], [names.len() / 2; 2]);
    assert!(
        names.len() >= 10 && names.len().is_multiple_of(2),
        "{names:?}"
    );
    user.run("tables --check --dir out").succeeds();
}

#[test]
fn several_processes_may_write_the_same_files() {
    let user = User::new();
    for child in [(); 3].map(|()| user.start(JOB)) {
        Run::from(child.wait_with_output().unwrap()).succeeds();
    }
    assert_as_undisturbed(&user);
}

#[test]
#[cfg(unix)]
fn a_full_disk_or_a_kill_in_the_middle_of_a_write_is_harmless() {
    let user = User::new();
    user.run_cramped("trap '' XFSZ;", 2, JOB)
        .exits(2)
        .tells("cannot write");
    assert!(user.list("out").iter().all(|name| name.contains(".rtb")));
    assert_eq!(user.run_cramped("", 2, JOB).status, None);
    assert!(
        user.list("out")
            .iter()
            .any(|name| name.ends_with(".partial"))
    );
    user.run("tables --check --dir out").succeeds();
    user.run(JOB).succeeds();
    assert_as_undisturbed(&user);
}
