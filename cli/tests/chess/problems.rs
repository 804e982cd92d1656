//! `study` on directmates and helpmates.

use serde_json::json;

use crate::study::{check, findings};

/// Ascribed to Morphy.
const MORPHY: &str = "[FEN \"kbK5/pp6/1P6/8/8/8/8/R7 w\"]";
/// Feather, Schach 1975: two solutions, and thirteen men.
const FEATHER: &str = "[FEN \"1RrB2b1/8/4n3/2n3p1/2K2b2/1p1rk3/6BR/8 b\"]";

#[test]
fn a_slower_mate_is_no_cook_of_a_directmate() {
    let pgn = "[Event \"Mate in 6\"] [FEN \"8/8/7p/5K1k/R7/8/8/8 w - - 0 1\"] 1. Ra5 1-0";
    assert_eq!(findings(pgn, false), ["sound"]);
    check("--stipulation win", pgn).exits(1).prints("cook");
    let longer = findings(&pgn.replace("in 6", "in 7"), true);
    assert!(
        longer[1] == "null short_solution [Ra5]" && longer[2].starts_with("1. Ra5 cook"),
        "{longer:?}"
    );
    assert_eq!(
        findings(&pgn.replace("in 6", "in 5"), true)[1],
        "null wrong_stipulation []"
    );
}

#[test]
fn a_directmate_has_its_key_its_play_its_set_play_and_its_tries() {
    let pgn = format!("[Stipulation \"#2\"]{MORPHY} 1. Ra6 (1. Rxa7+? Bxa7) bxa6 2. b7# *");
    assert_eq!(findings(&pgn, false), ["sound", "1. Rxa7+ try [Bxa7]"]);
    let study = check("--json --time 0", &pgn).json();
    assert_eq!(
        study["stipulation"],
        json!({"solver": "white", "goal": "mate", "moves": 2, "stated": true})
    );
    let problem = &study["problem"];
    assert_eq!(
        (&problem["lines"], &problem["threat"]),
        (&json!([["Ra6"]]), &json!([]))
    );
    assert_eq!(
        problem["play"][0],
        json!({"defence": "bxa6", "replies": ["b7#"], "mate_in": 1})
    );
    check("", &pgn)
        .succeeds()
        .prints("set play       Bc7, Bd6, Be5, Bf4, Bg3, Bh2: Rxa7#\n");
    assert_eq!(
        findings(&format!("{MORPHY} {{#2}} 1. Ra5 *"), true),
        ["unsound", "1. Ra5 wrong_solution [Ra6]"]
    );
}

#[test]
fn a_second_mate_is_a_dual_and_a_second_key_a_cook() {
    let rooks = "[Stipulation \"#2\"][FEN \"7k/8/1R6/R7/8/8/8/4K3 w\"]";
    assert_eq!(
        findings(&format!("{rooks} 1. Ra7 *"), true),
        ["unsound", "1. Ra7 cook [Rb7]"]
    );
    assert_eq!(
        findings(
            &format!("{} 1. Ra7 *", rooks.replace("#2", "#2 2 solutions")),
            true
        ),
        ["sound"]
    );
    let pgn = "[Stipulation \"#1\"][FEN \"8/8/8/4KNp1/4n3/5k2/5BR1/5B2 b\"] 1... g4 2. Nd4# 1-0";
    assert_eq!(
        findings(&pgn.replace("4n3", "8"), true),
        ["flawed", "2. Nd4# dual [Nh4#]"]
    );
}

#[test]
fn a_helpmate_has_all_its_solutions_counted() {
    let with = |task: &str, moves: &str| format!("[Stipulation \"{task}\"]{FEATHER} {moves} *");
    let problem = check("--json", &with("h#2 2.1.1.1", "")).exits(0).json()["problem"].take();
    assert_eq!(
        (&problem["solutions"], &problem["lines"][1]),
        (&json!(2), &json!(["Bxb8", "Bd5", "Nc7", "Bxg5#"]))
    );
    assert_eq!(
        findings(
            &with("h#2", "1... Bxb8 (1... Rdxd8 2. Bc6) 2. Bd5 Nc7 3. Bxg5#"),
            false
        ),
        ["sound"]
    );
    assert_eq!(
        findings(&with("h#2", "1... Bxb8"), true),
        ["unsound", "null cook [Rdxd8 Bc6 Nd7 Rxb3#]"]
    );
    assert_eq!(
        findings(&with("h#2 3 solutions", "1... Bg3"), true)[1..],
        ["null wrong_stipulation []", "1... Bg3 wrong_solution []"]
    );
    // Black begins, whatever the FEN says.
    let sloppy = with("h#2 2 solutions", "1. Bxb8 Bd5").replace("8 b", "8 w");
    assert_eq!(findings(&sloppy, false), ["sound"]);
    let many = check("--json --stipulation h#5", "[FEN \"k3/4/4/KQ2 b\"] *")
        .exits(1)
        .json();
    assert!(many["problem"]["solutions"].as_u64() > Some(1000), "{many}");
    assert_eq!(many["findings"][0]["kind"], "short_solution");
}

#[test]
fn what_is_too_long_is_not_checked_and_other_rules_are_refused() {
    check("--stipulation h#6 --time 0", &format!("{FEATHER} *"))
        .exits(2)
        .prints("did not end in the time allowed");
    for tag in ["[Event \"s#2\"]", "[Stipulation \"#2 Circe\"]"] {
        check("", &format!("{tag}{MORPHY} 1-0"))
            .exits(2)
            .tells("of ordinary chess");
    }
}

#[test]
fn a_studys_number_or_a_remark_is_no_task() {
    for remark in [
        "The threat is mate in two",
        "After 1. c8=R White mates in 4",
    ] {
        check("--time 0", &format!("{MORPHY} {{{remark}}} 1. Ra6 1-0")).prints("White wins: ");
    }
    check(
        "",
        &format!("[Event \"1000 mate in 2 puzzles\"]{MORPHY} 1. Ra6 1-0"),
    )
    .prints("White mates in 2");
    for event in ["#2", "Study #2", "#2 from the book"] {
        let pgn = format!("[Event \"{event}\"][FEN \"8/k1P5/8/1K6/8/8/8/8 w\"] 1. Kc6 Ka6 1-0");
        check("", &pgn).prints("White wins: that holds");
    }
}
