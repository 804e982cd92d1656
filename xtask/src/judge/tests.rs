use std::fs;

use fourmen_broken_reference::chess::WrongRule;
use fourmen_compare::ending::Ending;
use fourmen_compare::solvers;

use super::*;
use crate::support::expect::assert_red;

const PATIENT: Duration = Duration::from_secs(600);

fn rows() -> &'static [Row] {
    &Group::LoneKing.battery()[..2]
}

/// Judges a shell script, which gets the material as `$1` and the board as `$3`.
fn judged(script: &str, timeout: Duration) -> (bool, String) {
    let program = Program {
        command: ["sh", "-c", script, "sh"].map(Into::into).to_vec(),
        timeout,
    };
    let mut printed = Vec::new();
    let passed = judge(&program, rows(), &mut printed).unwrap();
    (passed, String::from_utf8(printed).unwrap())
}

/// Judges a solver that writes `stream(row)`.
fn judged_streams(stream: impl Fn(Ending) -> Vec<u8>) -> (bool, String) {
    let folder = tempfile::tempdir().unwrap();
    for ending in rows().iter().map(Ending::of) {
        fs::write(folder.path().join(ending.to_string()), stream(ending)).unwrap();
    }
    judged(
        &format!("cat \"{}/$1 $3\"", folder.path().display()),
        PATIENT,
    )
}

fn right(ending: Ending) -> Vec<u8> {
    solvers::reference(ending).unwrap().stream()
}

fn with_rule(name: &str, ending: Ending) -> Vec<u8> {
    solvers::broken(ending, WrongRule::named(name).unwrap())
        .unwrap()
        .stream()
}

#[track_caller]
fn assert_fails((passed, printed): (bool, String), expected: &[&str]) {
    assert!(!passed, "{printed}");
    for text in expected {
        assert!(printed.contains(text), "expected `{text}` in:\n{printed}");
    }
}

#[test]
fn a_right_solver_passes() {
    let (passed, printed) = judged_streams(right);
    assert!(
        passed && printed.ends_with("s\n\n2 passed, 0 failed\n"),
        "{printed}"
    );
}

#[test]
fn a_catalogued_mistake_is_drawn_and_named() {
    assert_fails(
        judged_streams(|ending| with_rule("stalemate-as-mate", ending)),
        &[
            "3 k . .    k2/3/KQ1 b - - 0 1\n",
            "2 . . .    yours: loss in 0 plies; correct: draw\n",
            "is what this mistake gives:\n  stalemate-as-mate: ",
        ],
    );
}

#[test]
fn two_mistakes_are_named_row_by_row() {
    let rule = |ending| {
        if ending == Ending::of(&rows()[0]) {
            "stalemate-as-mate"
        } else {
            "fastest-loss"
        }
    };
    assert_fails(
        judged_streams(|ending| with_rule(rule(ending), ending)),
        &[
            "No one mistake",
            "stalemate-as-mate (queen-stalemates)",
            "fastest-loss (rook-and-opposition)",
        ],
    );
}

#[test]
fn an_unknown_mistake_is_not_given_a_name() {
    let first_is_drawn = |ending| [&[1], &right(ending)[1..]].concat();
    assert_fails(
        judged_streams(first_is_drawn),
        &[
            "wrong in 1 of 1458 positions",
            "yours: draw; correct: invalid",
            "No catalogued mistake",
        ],
    );
}

#[test]
fn a_stream_of_the_wrong_length_is_reported_as_such() {
    assert_fails(
        judged_streams(|it| right(it)[..100].to_vec()),
        &["short stream: it ends after 100 of 1458"],
    );
    assert_fails(
        judged_streams(|it| [right(it), b"\n".to_vec()].concat()),
        &["long stream"],
    );
    assert_fails(judged("exec yes", PATIENT), &["long stream: stopped"]);
}

#[test]
fn a_crash_is_reported_with_its_last_words() {
    assert_fails(
        judged("echo no luck >&2; exit 3", PATIENT),
        &["crashed (exit status: 3)", "no luck"],
    );
    assert_fails(judged("kill -TERM $$", PATIENT), &["crashed (signal: 15"]);
}

#[test]
fn a_solver_that_hangs_times_out() {
    let brief = Duration::from_millis(100);
    assert_fails(judged("exec sleep 600", brief), &["timed out"]);
    assert_fails(judged("exec sleep 600 >&-", brief), &["timed out"]);
}

#[test]
fn a_program_that_does_not_exist_is_an_error() {
    let program = Program {
        command: vec!["./no-such-solver".into()],
        timeout: PATIENT,
    };
    assert_red(
        judge(&program, rows(), &mut Vec::new()),
        "cannot start ./no-such-solver",
    );
}
