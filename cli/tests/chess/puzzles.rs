//! The Lichess puzzle database.

use crate::user::User;

const HEADER: &str =
    "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n";

/// After `Re6` a skewer wins the rook.
fn row(moves: &str, themes: &str) -> String {
    format!(
        "x7Kp2,8/8/2r5/8/8/4k3/1K6/7R b - - 0 60,{moves},900,80,90,100,{themes},https://lichess.org/abcd1234/black#119,\n"
    )
}

const SKEWER: &str = "c6e6 h1e1 e3d4 e1e6";

#[test]
fn the_answer_is_for_the_solver_with_or_without_the_header() {
    let (user, row) = (User::new(), row(SKEWER, "endgame"));
    let cut = "FEN;Moves;Nb Plays\n8/8/2r5/8/8/4k3/1K6/7R b - - 0 60;c6e6 h1e1;900".to_owned();
    for file in [format!("{HEADER}{row}"), row.replace(',', "\t"), row, cut] {
        let answer = user.feed("probe --json -", file).succeeds().json();
        assert_eq!(answer["fen"], "8/8/4r3/8/8/4k3/1K6/7R w - - 1 61");
        assert_eq!(
            [&answer["category"], &answer["moves"][0]["uci"]],
            ["win", "h1e1"]
        );
    }
    user.feed("probe -", "fen,moves\nk2/2Q/1K1 w,c2c1")
        .exits(0)
        .tells("`moves` column is not played");
}

#[test]
fn a_solution_must_keep_the_result_at_every_move() {
    let rows = [
        row(SKEWER, "crushing skewer"),
        row("c6e6 h1h3 e3d4 h3h4", ""),
        row("c6e6 h1e1 e3d4 e1d1", ""),
        row("c6e6 h1e1 e3e2 e1e6", ""),
        row("c6d6 h1e1", "advantage"),
        row(SKEWER, "mateIn2"),
        row("c6d7 h1e1", ""),
        row("c6e6", ""),
    ];
    let run = User::new().feed("probe --check -", HEADER.to_owned() + &rows.concat());
    assert!(!run.stdout.contains("line 2"), "{run:?}");
    run.exits(2)
        .prints("line 3 (x7Kp2): solution h1h3 e3d4 h3h4 is wrong: at 61. Rh3+, draw after it")
        .prints("line 4 (x7Kp2): solution h1e1 e3d4 e1d1 is wrong: at 62. Rd1+, draw after it")
        .prints("is wrong: at 61... `e3e2` is not a legal move")
        .prints("line 6 (x7Kp2): result win is wrong: it is a draw")
        .prints("line 7 (x7Kp2): dm 2 is wrong")
        .prints("9 claims checked, 5 wrong")
        .tells("line 8: in the puzzle's `Moves`, `c6d7` is not a legal move")
        .tells("line 9: a puzzle's `Moves` are the opponent's move and then the solution");
}

#[test]
fn a_lost_position_is_no_puzzle_and_a_second_solution_counts_if_asked() {
    let user = User::new();
    user.feed("probe --check -", "a,3k/4/4/KR2 w,b1b2 d4c4")
        .exits(1)
        .prints("nothing helps");
    let slow = "a,3k/4/4/KR2 b,d4c4 b1b2";
    user.feed("probe --check -", slow).succeeds();
    user.feed("probe --check --complete -", slow)
        .exits(1)
        .prints("will do too");
    user.feed("probe --check --complete -", row(SKEWER, ""))
        .succeeds();
}
