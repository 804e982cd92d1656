//! `probe` on one position.

use serde_json::{Value, json};

use crate::user::{Run, User};

fn probe(fen: &str) -> Value {
    User::new()
        .run(&format!("probe --json {fen}"))
        .exits(0)
        .json()
}

/// The values on 8x8 are those of the Gaviota tables.
#[test]
fn positions_that_trip_other_tools_are_right() {
    let cases = [
        ("8/8/7k/8/1pP5/7K/8/8 b - c3 0 1", "win", 19),
        ("7K/k7/8/Pp6/8/8/8/8 w - b6 0 1", "draw", 0),
        ("7K/k7/8/Pp6/8/8/8/8 w - - 0 1", "loss", -30),
        ("4k3/8/8/2p5/8/6P1/6K1/8 w - c6 0 1", "draw", 0),
        ("8/Rk6/7R/8/8/4K3/8/8 b - - 5 3", "loss", -16),
        ("8/8/6k1/3B4/3K4/4N3/8/8 w - - 54 106", "cursed-win", 47),
        ("4k3/8/8/8/8/8/8/R3K3 w Q - 0 1", "win", 23),
        ("8/k1P5/8/1K6/8/8/8/8 w - - 0 1", "win", 7),
    ];
    let user = User::new();
    let file = cases.map(|(fen, ..)| fen).join("\n");
    let answers = user
        .feed("probe --file - --json", file)
        .exits(0)
        .json_lines();
    assert_eq!(answers.len(), cases.len());
    for ((fen, category, dtm), answer) in cases.iter().zip(&answers) {
        assert_eq!(
            (&answer["category"], &answer["dtm"]),
            (&json!(category), &json!(dtm)),
            "{fen}"
        );
    }
    assert_eq!(answers[4]["moves"][0]["san"], "Kxa7");
    assert_eq!(user.list(""), ["input"], "up to four men nothing is stored");
}

#[test]
fn moves_come_best_first_with_the_position_after_them() {
    let answer = probe("k7/8/1K6/8/8/8/8/2Q5 w");
    let moves = answer["moves"].as_array().unwrap();
    let mate = json!({
        "uci": "c1c8", "san": "Qc8#", "fen": "k1Q5/8/1K6/8/8/8/8/8 b - - 1 1", "category": "loss",
        "dtm": 0, "dtz": null, "wdl": null, "source": "table", "zeroing": false,
        "checkmate": true, "stalemate": false, "insufficient_material": false,
    });
    assert_eq!(moves[0], mate);
    let rank = |mv: &Value| {
        let uci = mv["uci"].as_str().unwrap().to_owned();
        (mv["category"] == "draw", -mv["dtm"].as_i64().unwrap(), uci)
    };
    assert!(moves.is_sorted_by_key(rank));
    assert_eq!(moves.last().unwrap()["stalemate"], true);
}

#[test]
fn finished_games_say_how_they_ended() {
    let cases = [
        ("k7/1Q6/1K6/8/8/8/8/8 b", "loss", "checkmate"),
        ("k7/2Q5/1K6/8/8/8/8/8 b", "draw", "stalemate"),
        ("k7/8/1K6/8/8/8/8/6B1 w", "draw", "insufficient_material"),
        ("k2/3/2K w", "draw", "insufficient_material"),
    ];
    for (fen, category, ending) in cases {
        let answer = probe(fen);
        assert_eq!(
            (&answer["category"], &answer["dtm"]),
            (&json!(category), &json!(0))
        );
        for flag in ["checkmate", "stalemate", "insufficient_material"] {
            assert_eq!(answer[flag], flag == ending, "{fen}: {flag}");
        }
        assert_eq!(
            answer["moves"] == json!([]),
            ending != "insufficient_material"
        );
    }
}

#[test]
fn black_may_be_the_strong_side() {
    let (white, black) = (probe("3k/4/4/KR2 w"), probe("kr2/4/4/3K b"));
    assert_eq!(white["category"], "win");
    assert_eq!(white["dtm"], black["dtm"]);
}

#[test]
fn the_page_shows_the_verdict_and_groups_the_moves() {
    let run = User::new().run("probe 8/k1P5/8/1K6/8/8/8/8 w").succeeds();
    let run = run.prints("7  k . P . . . . .    White mates in 4 (7 plies)");
    run.prints("mate in 4     Kc6").prints("c8=Q");
}

#[test]
fn a_fen_may_be_one_argument_or_an_address() {
    let user = User::new();
    let clean = probe("3k/4/4/KR2 b - - 0 1");
    for text in [
        "3k/4/4/KR2 b - - 0 1",
        "https://lichess.org/analysis/3k/4/4/KR2_b",
    ] {
        assert_eq!(
            Run::of(user.command("probe --json").arg(text))
                .succeeds()
                .json(),
            clean
        );
    }
}

#[test]
fn a_bad_position_gets_one_line_and_status_2() {
    let cases = [
        ("hello", "not a FEN"),
        ("k7/8/8/8/8/8/8/K6 w", "malformed FEN"),
        ("k7/8/8/8/8/8/8/K6X w", "malformed FEN"),
        ("k7/8/8/8/8/8/8/K6R", "side to move is missing"),
        ("8/8/8/8/8/8/8/K6R w", "missing king"),
        ("k7/8/8/8/8/8/8/R6K w", "wrong side in check"),
        ("k1/K1 w", "3 to 8"),
        (
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
            "the limit is",
        ),
    ];
    let user = User::new();
    for (fen, cause) in cases {
        user.run(&format!("probe {fen}")).fails(2, cause);
    }
}
