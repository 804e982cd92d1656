//! The files that `--junit`, `--epd` and `--pgn` name.

use std::fs;

use tempfile::TempDir;

use crate::user::*;

const MODES: [&str; 3] = [
    "probe --ending KQK --board 3x3",
    "stream --ending KQK --board 3x3",
    "uci --ending KQK --board 3x3 --sample 1",
];
const REPORTS: &str = "--junit out.xml --epd out.epd --pgn out.pgn";

/// An engine whose every move is illegal.
const ENGINE: &str = "while read a; do case $a in uci) echo uciok;; isready) echo readyok;; go*) echo bestmove a1a1;; esac; done";

#[test]
fn no_mode_starts_with_a_report_that_would_lose_a_file() {
    for mode in MODES {
        for (report, cause) in [
            (
                "--junit solver.py",
                "--junit would overwrite solver.py, which it did not write",
            ),
            ("--junit absent/out.xml", "cannot write absent/out.xml"),
        ] {
            let folder = TempDir::new().unwrap();
            fs::write(folder.path().join("solver.py"), "mine").unwrap();
            let run =
                script_in(folder, &format!("{mode} {report}"), "touch started").fails(2, cause);
            assert_eq!(
                (run.file("solver.py").as_str(), run.path("started").exists()),
                ("mine", false)
            );
        }
    }
}

#[test]
fn two_reports_cannot_share_a_path() {
    let run = script(
        &format!("{} --junit out --pgn ./out --force", MODES[2]),
        ENGINE,
    );
    assert!(!run.path("out").exists());
    run.fails(2, "--junit and --pgn both name ./out");
}

#[test]
fn a_report_replaces_only_its_own_kind_and_outlasts_an_engine_that_stops() {
    let judge = |folder, reports: &str, script| {
        script_in(folder, &format!("{} {reports}", MODES[2]), script)
    };
    let first = judge(TempDir::new().unwrap(), REPORTS, ENGINE).exits(1);
    let failures = |run: &Run| [run.file("out.epd"), run.file("out.pgn")];
    let written = failures(&first);
    assert!(written.iter().all(|it| !it.is_empty()));
    let mut run = judge(first.folder, REPORTS, "exit 3").exits(1);
    assert_eq!(failures(&run), written);
    assert!(run.file("out.xml").contains("crashed"));
    for swapped in ["--junit out.epd", "--epd out.pgn", "--pgn out.xml"] {
        run = judge(run.folder, swapped, ENGINE).fails(2, "did not write");
    }
    let forced = judge(run.folder, "--epd out.pgn --force", ENGINE).exits(1);
    assert_eq!(forced.file("out.pgn"), written[0]);
}
