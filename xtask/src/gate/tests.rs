use std::fs;

use anyhow::{Result, bail};
use clap::{Args, FromArgMatches};
use tempfile::TempDir;

use super::Tier::{Ci, Default, Full, Quick};
use super::report::Report;
use super::*;
use crate::support::tools::missing;

const ONE: Lane = Lane {
    place: 1,
    ignores: &["docs"],
};
const OTHER: Lane = Lane {
    place: 0,
    ignores: &[],
};

fn pass(_: &Context) -> Result<String> {
    Ok("fine".into())
}

const CHECKS: &[Check] = &[
    ONE.check("passes", Quick, pass, ""),
    OTHER.check("skips", Quick, |_| Err(missing("no tool")), ""),
    ONE.check("outside", Quick, pass, "").with_gaviota(),
    ONE.check("panics", Default, |_| panic!("planted"), ""),
    OTHER.check("fails", Default, |_| bail!("1 < 2\r# \x1b[0m"), ""),
    ONE.check("long", Full, pass, "").sharded(),
    ONE.check("lints", Ci, pass, ""),
];

fn request(line: &str) -> Request {
    let parser = Request::augment_args(clap::Command::new("verify")).no_binary_name(true);
    Request::from_arg_matches(&parser.get_matches_from(line.split_whitespace())).unwrap()
}

/// An empty checkout, in which every pass counts as costly.
fn memory() -> (Memory, TempDir) {
    let checkout = TempDir::new().unwrap();
    let memory = Memory {
        checkout: checkout.path().into(),
        folder: checkout.path().join("target"),
        machine: "this one".into(),
        least_seconds: 0.0,
    };
    (memory, checkout)
}

fn run_with(memory: &Memory, checks: &[Check], line: &str) -> Report {
    request(line).run(checks, memory)
}

fn run(line: &str) -> Report {
    run_with(&memory().0, CHECKS, line)
}

#[test]
fn the_tier_decides_what_counts_and_nothing_stops_the_rest() {
    for (line, totals) in [
        ("--quick", "1 passed, 0 failed, 1 skipped"),
        ("--quick --gaviota here", "2 passed, 0 failed, 1 skipped"),
        ("--quick --strict", "1 passed, 1 failed, 0 skipped"),
        ("--quick --only long", "1 passed, 0 failed, 0 skipped"),
        ("", "1 passed, 2 failed, 1 skipped"),
        ("--ci", "2 passed, 2 failed, 1 skipped"),
        ("--full", "3 passed, 2 failed, 1 skipped"),
    ] {
        assert_eq!(run(line).totals(), totals, "{line}");
    }
}

#[test]
fn the_last_line_says_what_was_skipped_and_left_out() {
    let last = |line| run(line).to_string().lines().last().unwrap().to_owned();
    let (ci, full) = (Ci.adds(), Full.adds());
    assert_eq!(
        last(""),
        format!(
            "1 passed, 2 failed, 1 skipped. Skipped: skips. \
             Left out: outside; 1 of the ci tier ({ci}); 1 of the full tier ({full})."
        )
    );
    assert!(last("--full --only passes").ends_with("0 skipped. Left out: 6 checks of this tier."));
    assert!(last("--full --strict --gaviota here").ends_with("0 skipped. Left out: nothing."));
}

#[test]
fn a_failure_says_what_differs_and_how_to_rerun_it() {
    let text = run("--full").checks[3].to_string();
    assert!(text.contains("FAIL") && text.contains("1 < 2"), "{text}");
    assert!(text.ends_with("rerun: cargo xtask verify --only fails --full"));
    let rerun = &run("--quick --gaviota $HOME").checks[2].rerun;
    assert!(rerun.ends_with("--gaviota '$HOME'"), "{rerun}");
}

#[test]
fn shards_share_out_whole_checks_and_all_run_split_ones() {
    let names = |line| Vec::from_iter(run(line).checks.iter().map(|entry| entry.name));
    assert_eq!(
        names("--full --shard 1/2"),
        ["passes", "panics", "long", "lints"]
    );
    assert_eq!(names("--full --shard 2/2"), ["skips", "fails", "long"]);
}

#[test]
fn the_json_report_holds_every_result() {
    let report = serde_json::to_value(run("")).unwrap();
    assert_eq!(report["failed"], 2);
    assert_eq!(
        report["left_out"][2],
        serde_json::json!({"name": "lints", "tier": "ci"})
    );
    assert_eq!(report["checks"][1]["status"], "skip");
    assert_eq!(report["checks"][2]["detail"], "panicked: planted");
}

#[test]
fn junit_and_the_summary_name_what_failed_and_keep_its_words_as_text() {
    let xml = junit::render(&run("")).unwrap();
    assert!(
        xml.contains(r#"tests="4" skipped="1" failures="2" errors="0""#),
        "{xml}"
    );
    assert!(
        xml.contains(r#"<failure message="1 &lt; 2 #  [0m">"#),
        "{xml}"
    );
    assert!(xml.contains(r#"<skipped message="no tool">"#), "{xml}");

    let text = summary::render(&run(""), &"a row\n".repeat(2003));
    assert!(
        text.contains("### Failed: fails\n\n    1 < 2 #  [0m\n    rerun: "),
        "{text}"
    );
    assert!(text.contains("### Skipped: skips") && !text.contains("passes"));
    assert!(text.ends_with("    a row\n\nand 3 more lines\n"));
}

#[test]
fn a_pass_is_remembered_until_an_input_changes() {
    let (mut memory, checkout) = memory();
    let write = |file: &str, text: &str| fs::write(checkout.path().join(file), text).unwrap();
    let remembered = |memory: &Memory, line| run_with(memory, CHECKS, line).checks[0].remembered;
    let is_run_once = |memory: &Memory, line| !remembered(memory, line) && remembered(memory, line);
    assert!(is_run_once(&memory, ""));
    let line = run_with(&memory, CHECKS, "").checks[0].to_string();
    assert!(
        line.ends_with("remembered, as its inputs are unchanged: fine"),
        "{line}"
    );
    assert!(!remembered(&memory, "--strict"));

    let (large, larger) = ("x".repeat(2 << 20), "x".repeat(3 << 20));
    for (file, text) in [
        ("source", "new"),
        ("source", "old"),
        ("table", &large),
        ("table", &larger),
        ("docs", "new"),
    ] {
        write(file, text);
        assert!(is_run_once(&memory, ""), "{file} {text:.9}");
    }
    write("docs", "edited");
    assert!(remembered(&memory, ""));
    memory.machine = "another".into();
    assert!(is_run_once(&memory, "") && is_run_once(&memory, "--full"));
    assert!(!is_run_once(&memory, "--only outside"));
}

#[test]
fn a_failure_is_never_remembered_and_erases_the_last_pass() {
    let (memory, _checkout) = memory();
    let flaky = [ONE.check("passes", Quick, |_| bail!("this time"), "")];
    assert_eq!(run_with(&memory, CHECKS, "--only passes").failed, 0);
    for line in ["--strict", "", ""] {
        assert_eq!(run_with(&memory, &flaky, line).failed, 1);
    }
}
