//! Programs that do not keep to the protocol.

use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::user::*;

/// Every answer is `draw`.
const DRAWN: &str = "probe --ending KBK --board 3x3";

#[test]
fn answers_are_read_as_programs_really_write_them() {
    let windows = r"printf '\357\273\277'; while read fen; do printf ' Draw\t\r\n'; done";
    script(DRAWN, windows)
        .exits(0)
        .prints("PASS  KBvK 3x3 dtm: right in ");
    script(DRAWN, "while read fen; do echo draw; done; exit 3").exits(0);
    script(
        DRAWN,
        "while read fen; do yes noise | head -n 999 >&2; echo draw; done",
    )
    .exits(0);
}

#[test]
fn a_program_that_buffers_is_told_so() {
    for buffering in [
        "sed 's/.*/draw/'",
        "fens=$(cat); echo draw",
        "while read fen; do printf draw; done",
    ] {
        let run = script(&format!("{DRAWN} --timeout 2 --json"), buffering).exits(1);
        assert!(
            run.json()["error"]
                .as_str()
                .unwrap()
                .contains("buffers its output")
        );
        run.tells("flush each answer");
    }
}

#[test]
fn an_idle_program_is_given_up_without_a_timeout() {
    script(DRAWN, "sed 's/.*/draw/'")
        .exits(1)
        .tells("warning: the program is idle")
        .tells("buffers its output");
}

#[test]
fn a_slow_start_is_waited_for() {
    script(DRAWN, "sleep 4; while read fen; do echo draw; done").exits(0);
}

#[test]
fn a_program_that_hangs_is_stopped_with_what_it_has_started() {
    for mode in [
        DRAWN,
        "stream --row queen-stalemates",
        "uci --ending KRK --board 4x4",
    ] {
        let run = script(
            &format!("{mode} --timeout 1 --json"),
            "sleep 600 & echo $! > child; wait",
        )
        .exits(1);
        let state = Command::new("ps")
            .args(["-o", "stat=", "-p", run.file("child").trim()])
            .output();
        let state = String::from_utf8(state.unwrap().stdout).unwrap();
        assert!(
            state.is_empty() || state.trim().starts_with('Z'),
            "{mode}: {state}"
        );
        run.prints("timed out after 1 s");
    }
}

#[test]
fn a_crash_is_reported_with_its_question_and_last_words_as_text() {
    let crashing = r"read fen; echo draw; printf 'no \033[31m<luck>\n' >&2; exit 3";
    let run = script(&format!("{DRAWN} --json --junit out.xml"), crashing).exits(1);
    let json = run.json();
    assert_eq!(
        (json["asked"].as_u64(), json["wrong"].as_u64()),
        (Some(2), Some(1))
    );
    assert!(run.file("out.xml").contains(r"no \u{1b}[31m&lt;luck&gt;"));
    run.tells(" w - - 0 1: the program crashed (exit status: 3)")
        .tells(r"no \u{1b}[31m<luck>");
    script(DRAWN, "true")
        .exits(1)
        .tells("ended without answering");
}

#[test]
fn a_line_that_is_no_answer_is_quoted() {
    script(DRAWN, "echo Ready; cat")
        .exits(1)
        .tells("`Ready` is not `draw`, `win N` or `loss N`");
    script(DRAWN, r"yes | tr -d '\n'")
        .exits(1)
        .tells("yyy...` is not");
}

#[test]
fn a_program_that_never_reads_blocks_nothing() {
    script("probe --ending KRK --board 6x6", "exec yes draw")
        .exits(1)
        .prints("this is checkmate");
}

#[test]
fn a_program_that_does_not_exist_is_named() {
    let judge = |mode: &str| {
        let arguments = Vec::from_iter(mode.split_whitespace().chain(["--", "./no-such"]));
        judge_in(TempDir::new().unwrap(), &arguments)
    };
    judge(DRAWN).exits(2).tells("cannot start ./no-such");
    judge("").exits(2).tells("Usage");
    judge("stream").exits(2).tells("cannot start ./no-such");
}

#[test]
fn a_reader_that_goes_away_does_not_change_the_status() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut judge = Command::new(JUDGE);
    judge.args(["stream", "--row", "queen-stalemates", "--", "true"]);
    assert_eq!(
        judge
            .stdout(writer)
            .stderr(Stdio::null())
            .status()
            .unwrap()
            .code(),
        Some(1)
    );
}
