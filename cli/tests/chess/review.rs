//! `review`. The gate's `clients` check feeds it whole games from python-chess.

use serde_json::json;

use crate::user::User;

/// White dawdles and then stalemates; in the second game Black declines a free rook.
pub const GAMES: &str = r#"[Event "Club night"]
[White "Ann"]
[Black "Bo"]
[Result "1/2-1/2"]
[FEN "k7/8/1K6/8/8/8/8/2Q5 w - - 0 60"]

60. Qc2 {too slow} (60. Qc8#) 60... Kb8 61. Qc1 $2 Ka8 62. Qc7 1/2-1/2

[FEN "kR6/8/8/8/8/8/8/7K b - - 0 1"]

1... Ka7 *

1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. O-O 0-0 *
"#;

#[test]
fn each_kind_of_mistake_is_marked_with_the_right_move() {
    let games = User::new()
        .feed("review --json -", GAMES)
        .succeeds()
        .json_lines();
    let marks = |game: usize| {
        let mistakes = games[game]["mistakes"].as_array().unwrap().iter();
        let mark = |m: &serde_json::Value| json!([m["number"], m["san"], m["kind"], m["best"][0]]);
        mistakes.map(mark).collect::<Vec<_>>()
    };
    let first = marks(0);
    assert_eq!(first[0], json!(["60.", "Qc2", "lengthened_mate", "Qc8#"]));
    assert_eq!(first[first.len() - 1][2], "threw_win");
    assert_eq!(marks(1), [json!(["1...", "Ka7", "threw_draw", "Kxb8"])]);
    assert_eq!(
        (&games[0]["reviewed"], &games[2]["reviewed"]),
        (&json!(5), &json!(0))
    );
}

#[test]
fn the_page_names_the_game_and_sums_up() {
    let run = User::new().feed("review -", GAMES).succeeds();
    run.prints("Game 1: Ann - Bo, Club night, 1/2-1/2")
        .prints("62. Qc7??      threw away the win (draw); right was")
        .prints("3 games, 2 with moves within the tables; 6 moves reviewed: 2 changed the result");
}

#[test]
fn a_game_that_cannot_be_followed_stops_no_other() {
    let cases = [
        (
            "1. e4 e5\n2. Ke3 *",
            "game 1: line 2, move 2: `Ke3` is not a legal move",
        ),
        ("[Variant \"Atomic\"]\n1. e4 *", "not standard chess"),
        ("[FEN \"8/8/8 w\"]\n*", "its FEN tag: missing king"),
        ("1. e4 {oops *", "a comment is never closed"),
    ];
    for (game, cause) in cases {
        let run = User::new().feed("review -", format!("{game}\n\n{GAMES}"));
        run.exits(2).tells(cause).prints("threw away the draw");
    }
    User::new()
        .feed("review -", "shopping list")
        .fails(2, "holds no PGN game");
}

#[test]
fn moves_without_tags_are_never_skipped_as_a_title() {
    let user = User::new();
    let pgn = "My 2 e4 games\n1 e4 e5 *\ne4 e5 *\n1.d4 *\n";
    user.feed("review -", pgn).succeeds().prints("3 games");
    user.feed("review -", "1. e4 e5 *\n23. Kc2 *\n")
        .exits(2)
        .tells("game 2: line 2, move 1: `Kc2` is not a legal move");
}

#[test]
fn a_game_without_moves_lends_the_next_no_fen() {
    let pgn = "[FEN \"k3/4/1K2/3R w\"]\n\n[FEN \"k3/4/1K2/2R1 w\"]\n1. Rc4# 1-0";
    let run = User::new().feed("review -", pgn).succeeds();
    run.prints("Game 2\n  no mistake");
}

#[test]
fn the_games_of_several_files_are_told_apart() {
    let user = User::new();
    user.save("a.pgn", GAMES);
    user.save("b.pgn", GAMES);
    let run = user.run("review a.pgn b.pgn").succeeds();
    run.prints("a.pgn: Game 2\n").prints("b.pgn: Game 2\n");
    let games = user.run("review a.pgn b.pgn --json").json_lines();
    assert_eq!(
        (&games[3]["file"], &games[3]["game"]),
        (&json!("b.pgn"), &json!(1))
    );
}

#[test]
fn moves_whose_table_is_missing_are_listed_and_the_rest_reviewed() {
    let game = "[FEN \"7k/8/8/8/8/1p6/P1P5/K7 w - - 0 1\"]\n1. Kb1 Kg7 2. axb3 Kg6 3. Kb2 *";
    let run = User::new().feed("review --time 0 -", game).exits(0);
    run.prints("not reviewed: 3 moves from move 1")
        .prints("fourmen generate KPPvKP")
        .prints("2 moves reviewed");
}

#[test]
fn a_null_move_ends_the_game() {
    let game = "[FEN \"k7/8/1K6/8/8/8/8/2Q5 w\"] 1. Qc2 Z0 2. Qc7 *";
    assert_eq!(
        User::new().feed("review --json -", game).succeeds().json()["reviewed"],
        1
    );
}

#[test]
fn names_cannot_steer_the_terminal() {
    let run = User::new().feed("review -", GAMES.replace("Ann", "\u{1b}[2JAnn"));
    run.succeeds().prints(r"\u{1b}[2JAnn");
}

#[test]
fn one_players_moves_can_be_reviewed_alone() {
    let (user, games) = (User::new(), GAMES.replace("\"Ann\"", "\"Lee, Ann\""));
    let review = |name: &str| user.feed(&format!("review - --player {name}"), &games);
    review("ann-LEE")
        .succeeds()
        .prints("1 game, 1 with moves within the tables; 3 moves reviewed: 1 changed");
    review("Bo").succeeds().prints("no mistake in 2 moves");
    review("Bo --player Lee")
        .succeeds()
        .prints("5 moves reviewed");
    review("An").fails(2, "no game has such a --player");
}

#[test]
fn a_slower_mate_is_marked_only_from_the_margin_on() {
    let marks = |margin| {
        let run = User::new()
            .feed(&format!("review - --longer-by {margin}"), GAMES)
            .succeeds();
        ["60. Qc2?!", "62. Qc7??"].map(|mark| run.stdout.contains(mark))
    };
    assert_eq!([2, 3].map(marks), [[true, true], [false, true]]);
}

#[test]
fn the_summary_is_by_player_and_by_ending() {
    let (user, twice) = (User::new(), GAMES.repeat(2));
    let summary = user
        .feed("review - --summary --json", &twice)
        .succeeds()
        .json();
    let row = |row: &serde_json::Value| {
        json!([
            row["name"],
            row["games"],
            row["reviewed"],
            row["threw_win"],
            row["threw_draw"]
        ])
    };
    let rows = |list: &serde_json::Value| {
        serde_json::Value::from_iter(list.as_array().unwrap().iter().map(row))
    };
    assert_eq!(
        rows(&summary["players"]),
        json!([["Ann", 2, 6, 2, 0], ["?", 2, 2, 0, 2], ["Bo", 2, 4, 0, 0]])
    );
    assert_eq!(
        rows(&summary["endings"]),
        json!([["KQvK", 2, 10, 2, 0], ["KRvK", 2, 2, 0, 2]])
    );
    assert_eq!(
        rows(&summary["players"][2]["endings"]),
        json!([["KQvK", 2, 4, 0, 0]])
    );
    let page = user.feed("review - --summary", &twice).succeeds();
    page.prints("      2        4            0             0         0             0  Bo\n")
        .prints("  queen against king (KQvK)\n")
        .prints("6 games, 4 with");
}
