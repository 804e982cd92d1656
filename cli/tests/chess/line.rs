//! `line`. The gate's `clients` check reads its output back with python-chess.

use crate::user::User;

#[test]
fn the_line_is_numbered_from_the_fen_and_ends_in_mate() {
    let run = User::new()
        .run("line 8/8/8/8/8/1k6/7r/1K6 b - - 3 70")
        .succeeds();
    run.prints("[Result \"0-1\"]\n[Annotator \"fourmen\"]\n[FEN \"8/8/8/8/8/1k6/7r/1K6 b - - 3 70\"]\n[SetUp \"1\"]\n\n")
        .prints("{Black mates in 1 (1 ply).} 70... Rh1# 0-1\n");
}

#[test]
fn only_moves_are_marked() {
    let user = User::new();
    // The pawn must run at once, and the rook must be taken.
    user.run("line 8/8/8/2k3P1/8/8/8/K7 w")
        .succeeds()
        .prints("1. g6 $1 ");
    let drawn = user.run("line 8/8/8/3k4/8/8/8/Kr6 w").succeeds();
    drawn.prints("{Draw, held by Kxb1.} 1. Kxb1 $1 {Neither side can mate.} 1/2-1/2");
}

#[test]
fn a_draw_is_played_to_its_end_with_no_mistake_and_nothing_given_away() {
    let user = User::new();
    for flag in ["", "--no-fifty"] {
        let line = user
            .run(&format!("line 8/8/8/3k4/2R5/8/1n6/6K1 w {flag}"))
            .succeeds();
        assert!(!line.stdout.contains('x'), "{}", line.stdout);
        let review = user
            .feed("review --json -", &line.prints("$1").stdout)
            .json();
        assert!(review["reviewed"].as_u64() > Some(20), "{review}");
        assert_eq!(review["mistakes"], serde_json::json!([]));
    }
}

#[test]
fn the_line_passes_its_own_review() {
    let user = User::new();
    let pgn = user.run("line 8/8/8/4k3/8/8/8/KBN5 w").succeeds().stdout;
    assert!(pgn.lines().all(|line| line.len() < 80), "{pgn}");
    let plies = user.run("probe --json 8/8/8/4k3/8/8/8/KBN5 w").json()["dtm"].take();
    let review = user.feed("review --json -", pgn).succeeds().json();
    assert_eq!(review["reviewed"], plies);
    assert_eq!(review["mistakes"].as_array().unwrap().len(), 0);
}

#[test]
fn the_line_passes_its_own_review_on_a_board_of_eight_files_and_fewer_ranks() {
    let user = User::new();
    let pgn = user.run("line 7k/8/8/KR6 w").exits(0).stdout;
    let review = user.feed("review -", pgn).succeeds();
    review.prints("no mistake");
}

#[test]
fn a_small_board_is_played_with_a_warning() {
    User::new()
        .run("line 3k/4/4/KR2 w")
        .exits(0)
        .prints("# 1-0")
        .tells("8x8");
}
