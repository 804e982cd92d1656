//! Positions that no table has. The gate's `proofs-*` checks hold the results to tables and the reference.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::user::User;

/// Fine's no. 70: nine men, and only Kb1 wins.
const FINE: &str = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1";
/// Seven men on 5x6. White wins by the outside pawn.
const WON: &str = "3k1/5/1p1p1/1P1P1/P4/2K2 w - - 0 1";
/// The pawns make a wall.
const WALL: &str = "1k1/3/1p1/pPp/P1P/3/1K1 w - - 0 1";
/// Hours would not do.
const HOPELESS: &str = "r3k3/pppppppp/8/8/8/8/PPPPPPPP/R3K3 w - - 0 1";

#[test]
fn a_position_beyond_the_tables_is_proved_and_nothing_is_stored() {
    let user = User::new();
    let answer = user.run(&format!("probe --json {FINE}")).succeeds().json();
    let facts = ["category", "source", "dtm", "dtz", "wdl"].map(|it| answer[it].clone());
    assert_eq!(json!(facts), json!(["win", "proof", null, null, null]));
    let first = &answer["moves"][0];
    assert_eq!(
        json!([first["san"], first["category"]]),
        json!(["Kb1", "loss"])
    );
    assert!(!user.path("cache").exists());
}

#[test]
fn a_short_tactic_is_found_among_many_pawns() {
    let back_rank = "6k1/pp3ppp/2b5/2p5/8/8/PP1R1PPP/6K1 w";
    let run = User::new().feed("probe -", back_rank);
    run.succeeds().prints("\tWhite wins\tRd8+");
}

#[test]
fn the_page_names_the_result_a_move_and_the_source() {
    let run = User::new().run(&format!("probe {WALL}")).succeeds();
    run.prints("Draw")
        .prints("does not lose")
        .prints("KPPPvKPPP on 3x7, by a proof");
}

#[test]
fn what_is_not_proved_is_unknown_with_its_bounds_and_what_to_try() {
    let user = User::new();
    let run = user
        .run(&format!("probe --json --time 0.05 {HOPELESS}"))
        .exits(2);
    let answer = run.tells("allow more with --time").json();
    let facts = ["category", "at_least", "at_most"].map(|it| answer[it].clone());
    assert_eq!(json!(facts), json!(["unknown", "loss", "win"]));
    let run = user
        .run("probe --memory 30MB 1K1k4/1P6/8/8/8/8/r7/2R5 w")
        .exits(2);
    run.prints("Unknown")
        .tells("allow more with --memory")
        .tells("fourmen generate KRPvKR");
}

#[test]
fn a_middlegame_is_refused_and_the_quick_flags_prove_nothing() {
    let user = User::new();
    let run = user.run("probe r3k2r/8/8/8/8/8/4P3/R3K2R w");
    run.fails(2, "too many men").tells("up to 3 pieces");
    for flags in ["--no-generate", "--time 0"] {
        user.run(&format!("probe {flags} {WALL}"))
            .fails(2, "too many men");
    }
    user.feed("probe --skip-large -", WALL)
        .exits(0)
        .tells("1 position skipped");
    user.feed("probe --skip-large --no-generate --time 60 -", WALL)
        .succeeds()
        .prints("\tDraw\t");
    for time in ["-1", "soon", "NaN", "1e99"] {
        user.run(&format!("probe --time {time} {WALL}"))
            .fails(2, "number of seconds");
    }
}

#[test]
fn a_distance_that_was_asked_for_is_said_to_be_missing() {
    let run = User::new().run(&format!("probe --fifty {WON}")).exits(0);
    run.prints("White wins")
        .tells("a proof gives no distance to zeroing");
}

#[test]
fn a_batch_that_outgrows_its_table_is_told_so_once() {
    let lines =
        String::from_iter((0..100).map(|clock| format!("k2r/4/1P2/1RK1 w - - {clock} 1\n")));
    let run = User::new()
        .feed("probe --no-generate --time 60 -", lines)
        .exits(0);
    assert_eq!(
        run.stderr.matches("the whole table is cheaper").count(),
        1,
        "{run:?}"
    );
}

#[test]
fn the_clock_counts() {
    let late = WON.replace("0 1", "99 1");
    let user = User::new();
    assert_eq!(
        user.run(&format!("probe --json {late}")).json()["category"],
        "cursed-win"
    );
    assert_eq!(
        user.run(&format!("probe --json --no-fifty {late}")).json()["category"],
        "win"
    );
}

#[test]
fn an_audit_passes_a_proof_and_skips_a_table() {
    let user = User::new();
    user.run(&format!("probe --audit {WON}"))
        .succeeds()
        .prints("audit: PASS");
    let lines = format!("{WALL}\nk3/2K1/1Q2/4 w");
    let answers = user
        .feed("probe --audit --json -", lines)
        .succeeds()
        .json_lines();
    assert_eq!(answers[0]["audit"]["status"], "passed");
    assert_eq!(answers[1]["audit"]["status"], "skipped");
}

#[test]
fn claims_are_judged_by_their_results_and_distances_are_left_unchecked() {
    let position = FINE.replace(" 0 1", "");
    let check = |claims: &str| User::new().feed("probe --check -", format!("{position} {claims}"));
    let run = check("bm Kb1; result win; wdl 2; dm 32; am Kb1;").succeeds();
    run.prints("3 claims checked, 0 wrong; 2 claims not checked")
        .prints("no table to tell the distance");
    check("dm -5; result draw;")
        .exits(1)
        .prints("2 claims checked, 2 wrong");
    let run = User::new().feed("probe --check -", "3k1/5/1p1p1/1P1P1/P4/2K2 w - - bm a3;");
    run.exits(1).prints("is wrong");
}

#[test]
fn a_line_goes_on_to_the_mate() {
    let run = User::new().run(&format!("line {WON}")).exits(0);
    run.prints("White wins, by a proof").prints("# 1-0");
    let run = User::new().run(&format!("line --time 0.05 {HOPELESS}"));
    run.fails(2, "no proof was found in the time allowed");
}

#[test]
fn a_review_goes_backwards_and_says_how_far() {
    let game = |fen, moves| format!("[FEN \"{fen}\"]\n\n{moves} *\n\n");
    let run = User::new().feed("review -", game(WON, "1. a3")).succeeds();
    run.prints("threw away the win")
        .prints("proved back to move 1");
    let run = User::new().feed("review --json --time 0.05 -", game(HOPELESS, "1. e4 e5"));
    let review = run.exits(0).json();
    assert_eq!(
        json!([review["reviewed"], review["unproved"]["number"]]),
        json!([0, "1..."])
    );
}

#[test]
fn a_study_is_checked_by_proofs() {
    let study = |result| format!("[FEN \"{WON}\"]\n[Result \"{result}\"]\n\n1. Kb2 {result}");
    User::new()
        .feed("study -", study("1-0"))
        .prints("White wins: that holds");
    User::new()
        .feed("study -", study("1/2-1/2"))
        .exits(1)
        .prints("but a proof says: White wins");
}

#[test]
fn uci_plays_a_proved_move_and_guesses_none() {
    let run = User::new()
        .feed("uci", format!("position fen {FINE}\ngo\n"))
        .succeeds();
    run.prints("score cp 20000 pv a1b1\nbestmove a1b1\n");
    let run = User::new().feed("uci", format!("position fen {HOPELESS}\ngo movetime 50\n"));
    run.prints("the result is not known")
        .prints("bestmove 0000\n");
}

#[test]
fn stop_ends_an_endless_proof() {
    let mut engine = User::new().start("uci --memory 1GB");
    let (mut commands, replies) = (engine.stdin.take().unwrap(), engine.stdout.take().unwrap());
    writeln!(commands, "position fen {HOPELESS}\ngo infinite\nstop").unwrap();
    let mut replies = BufReader::new(replies).lines().map(Result::unwrap);
    assert!(replies.any(|it| it == "bestmove 0000"));
    drop(commands);
    assert!(engine.wait().unwrap().success());
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_a_proof() {
    let user = User::new();
    user.save("lines", format!("{WALL}\n{HOPELESS}"));
    assert_eq!(
        user.signal_after(1, "INT", "probe --time 3600 --memory 2GB lines"),
        Some(2)
    );
}
