//! Castling, the clock and repetition under default settings.

use serde_json::json;

use crate::user::User;

#[test]
fn a_right_to_castle_counts_for_either_side_in_every_command() {
    let (user, fen) = (User::new(), "3k4/8/8/8/8/8/1r6/R3K3 w Q");
    let answer = user.run(&format!("probe --json {fen}")).succeeds().json();
    assert_eq!(
        [
            &answer["dtm"],
            &answer["moves"][0]["san"],
            &answer["moves"][0]["zeroing"]
        ],
        [&json!(31), &json!("O-O-O+"), &json!(false)]
    );
    let later = user.run("probe --json r3k3/8/4K3/8/8/8/8/4Q3 w q").json();
    assert_eq!(
        (&later["dtm"], &later["source"]),
        (&json!(21), &json!("table"))
    );
    user.run(&format!("line {fen}"))
        .succeeds()
        .prints("w Q - 0 1\"]")
        .prints("1. O-O-O+ $1 ");
    let game = |moves| format!("[FEN \"{fen}\"] {moves}");
    user.feed("review -", game("1. Rd1+ *"))
        .prints("threw away the win (draw); right was O-O-O+");
    user.feed("study -", game("1. O-O-O+ Kc7 2. Kxb2 1-0"))
        .succeeds()
        .prints("sound; 3 moves");
}

#[test]
fn a_line_from_chess960_says_so() {
    let run = User::new().run("line 3k4/8/8/8/8/8/1r6/R4K2 w A");
    run.prints("[Variant \"Chess960\"]").prints("1. O-O-O+ $1 ");
}

#[test]
fn the_clock_counts_unless_it_is_left_out() {
    let user = User::new();
    for (flag, category, first) in [
        ("", "cursed-win", "120. Rxb5"),
        ("--no-fifty", "win", "120. Rd3"),
    ] {
        let probe = format!("probe --json {flag} 8/8/8/4k3/8/8/8/KR6 w - - 90 80");
        assert_eq!(user.run(&probe).succeeds().json()["category"], category);
        let line = format!("line {flag} 2k5/8/8/1p6/8/1R6/1K6/8 w - - 99 120");
        user.run(&line).succeeds().prints(first);
    }
}

#[test]
fn at_the_hundredth_ply_a_draw_can_be_claimed_but_play_may_go_on() {
    let (user, fen) = (User::new(), "8/8/5K1k/8/6R1/8/8/8 w - - 100 90");
    let answer = user.run(&format!("probe --json {fen}")).json();
    let best = &answer["moves"][0];
    assert_eq!(
        [&answer["category"], &best["category"], &best["san"]],
        ["cursed-win", "blessed-loss", "Rh4#"]
    );
    user.run(&format!("line {fen}"))
        .prints("{Draw by the fifty-move rule.} 1/2-1/2");
    let go = |fen: &str| user.feed("uci", format!("position fen {fen}\ngo\n"));
    go(fen).prints("score mate 1 pv g4h4");
    go(&fen.replace("100", "150")).prints("score cp 0 pv g4h4");
    let mated = user.run("probe --json 8/8/5K1k/8/7R/8/8/8 b - - 101 90");
    assert_eq!(mated.json()["category"], "loss");
}

#[test]
fn a_review_finds_what_is_thrown_away_after_a_draw_goes_unclaimed_or_by_repeating() {
    let rook = "8/8/3k4/8/r7/8/3K4/7R b - - 99 120";
    for (fen, moves, expected) in [
        (
            rook,
            "Rh4 Rxh4 Kd5 1-0",
            json!(["Rh4", "threw_draw", "loss"]),
        ),
        (rook, "Rh4 1/2-1/2", json!([null, null, null])),
        (
            "6k1/8/8/8/8/8/2r5/1R3K2 b - - 106 121",
            "Rc1+ Rxc1 1-0",
            json!(["Rc1+", "threw_draw", "loss"]),
        ),
        (
            "8/8/8/8/8/2k4R/8/4K3 b",
            "Kc2 Rh2+ Kc3 Rh3+ Kc2 Rh2+ Kc3 Rh3+ *",
            json!(["Rh3+", "threw_win", "cursed-win"]),
        ),
        (
            "8/8/8/8/8/2k4R/8/4K3 b",
            "Kc2 Rh2+ Kc3 Rh3+ Kc2 Rh2+ Kc3 Rh3+ Kc2 Rc3+ *",
            json!(["Rc3+", "threw_win", "draw"]),
        ),
    ] {
        let review = User::new()
            .feed(
                "review --json --longer-by 50 -",
                format!("[FEN \"{fen}\"] {moves}"),
            )
            .succeeds()
            .json();
        let last = review["mistakes"]
            .as_array()
            .unwrap()
            .last()
            .cloned()
            .unwrap_or_default();
        assert_eq!(
            json!([last["san"], last["kind"], last["after"]["category"]]),
            expected,
            "{moves}"
        );
    }
}

#[test]
fn a_score_is_that_of_a_line_that_avoids_the_third_repetition() {
    let moves = "h8g8 a7a5 g8h8 a5a7 h8g8 a7a5 g8h8";
    let position = format!("position fen 7k/R7/1R6/8/8/8/8/4K3 b moves {moves}\ngo\n");
    User::new()
        .feed("uci", position)
        .prints("score mate 2 pv b6b7 h8g8 a5a8");
    let forced = "position fen K2/R1k/3/3 b moves c3c2 a3a1 c2c3 a1a3 c3c2 a3a1\ngo\n";
    User::new().feed("uci", forced).prints("score cp 0");
}

#[test]
fn bishops_of_one_colour_cannot_mate_however_many_they_are() {
    for fen in [
        "8/1b6/6k1/8/8/3K4/4B3/8 w",
        "b7/1b6/2b3k1/8/8/3K4/4B1B1/5B2 w",
    ] {
        let answer = User::new()
            .run(&format!("probe --json {fen}"))
            .succeeds()
            .json();
        let moves = answer["moves"].as_array().unwrap();
        assert!(answer["insufficient_material"] == true && moves.len() > 9);
        assert!(moves.iter().all(|it| it["category"] == "draw"));
    }
}
