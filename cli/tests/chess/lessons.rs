//! The order of the draws, `probe --why` and `--map`, and what a review tells a pupil.

use serde_json::{Value, json};

use crate::user::User;

const ROOK_AND_KNIGHT: &str = "8/8/8/3k4/2R5/8/1n6/6K1 w";

#[test]
fn no_answer_gives_the_rook_away() {
    let user = User::new();
    let moves = user.run(&format!("probe --json {ROOK_AND_KNIGHT}")).json()["moves"].take();
    let sans = Vec::from_iter(
        moves
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["san"].as_str().unwrap()),
    );
    let place = |san| sans.iter().position(|it| *it == san).unwrap();
    // The rook is safe on b4, is forked on c1, and hangs on a4.
    assert!(
        place("Rb4") < place("Rc1") && place("Rc1") < place("Ra4"),
        "{sans:?}"
    );
    user.feed("probe -", ROOK_AND_KNIGHT)
        .prints("\tDraw\tRb4\n");
    let bare = user
        .feed("probe - --json --no-moves", ROOK_AND_KNIGHT)
        .json();
    assert_eq!(
        (&bare["category"], bare.get("moves")),
        (&json!("draw"), None)
    );
    let best = format!("bestmove {}", moves[0]["uci"].as_str().unwrap());
    user.feed("uci", format!("position fen {ROOK_AND_KNIGHT}\ngo\n"))
        .prints(&best);
}

#[test]
fn a_proved_draw_sets_a_test_too() {
    // After Re3 the rooks face each other, and nine of sixteen replies lose.
    let position = "position fen 8/8/k3r3/8/8/1R3K2/P7/8 w\ngo\n";
    User::new().feed("uci", position).prints("bestmove b3e3");
}

#[test]
fn why_goes_as_far_as_the_point() {
    let user = User::new();
    for (fen, mv, expected) in [
        (
            "8/2P5/8/8/3r4/8/2K5/k7 w",
            "c8=Q",
            json!(["threw_win", ["Rc4+", "Qxc4"], "stalemate", true]),
        ),
        (
            "8/8/4k3/8/8/4K3/4P3/8 w",
            "Kd3",
            json!(["threw_win", ["Kd5"], "mutual_zugzwang", true]),
        ),
        (
            "8/8/8/2k3P1/8/8/8/K7 w",
            "g6",
            json!([
                null,
                ["Kb4", "Ka2", "Kc3", "g7", "Kd4", "g8=Q"],
                "promotion",
                true
            ]),
        ),
        (
            "k7/8/1K6/8/8/8/8/2Q5 w",
            "Qc2",
            json!([
                "lengthened_mate",
                ["Kb8", "Ka6", "Ka8", "Qc8#"],
                "mate",
                true
            ]),
        ),
        (
            "4k3/7R/r7/3KP3/8/8/8/8 b",
            "Ra8",
            json!(["threw_draw", ["Rh8+", "Kd7", "Rxa8"], "capture", true]),
        ),
        (
            "2k5/8/8/1p6/8/1R6/1K6/8 w - - 99 120",
            "Rc3",
            json!(["threw_win", [], "claim", true]),
        ),
        (
            "8/8/8/3k4/8/2r5/1R6/K7 w",
            "Kb1",
            json!([null, ["Kc5"], null, false]),
        ),
    ] {
        let why = user
            .run(&format!("probe --json {fen} --why {mv}"))
            .succeeds()
            .json()["why"]
            .take();
        let found =
            Value::from_iter(["mistake", "line", "point", "forced"].map(|it| why[it].clone()));
        assert_eq!(found, expected, "{why}");
    }
    let page = user.run("probe 8/2P5/8/8/3r4/8/2K5/k7 w --why c8=D --letters de");
    page.succeeds()
        .prints("1. c8=Q?? Rc4+! 2. Qxc4!: Black is stalemated\n");
    user.run("probe 8/2P5/8/8/3r4/8/2K5/k7 w --why Kc4")
        .fails(2, "not a legal move");
    user.feed("probe - --why Kc3", "")
        .fails(2, "take one position");
}

#[test]
fn a_map_shows_the_key_squares() {
    let (user, fen) = (User::new(), "4k3/8/8/8/8/4P3/8/4K3 w");
    let page = user.run(&format!("probe {fen} --map K")).succeeds();
    page.prints("  3  = + + + P + + +\n  2  = = = = = = = =\n");
    let map = user.run(&format!("probe {fen} --map e8 --json")).json()["map"].take();
    assert_eq!(
        [&map["e8"]["category"], &map["h1"]["category"], &map["e2"]],
        [&json!("draw"), &json!("win"), &json!(null)]
    );
    user.run("probe 7k/8/8/8/8/8/PP6/K7 w --map P")
        .fails(2, "more than one man; give one of Pa2, Pb2");
}

#[test]
fn a_review_refutes_each_mistake_and_drills_only_what_changed_the_result() {
    let (user, pgn) = (
        User::new(),
        "[FEN \"k7/8/1K6/8/8/8/8/2Q5 w - - 0 60\"] 60. Qc2 Kb8 61. Qc6 *",
    );
    let mistakes = user.feed("review - --json", pgn).json()["mistakes"].take();
    assert_eq!(
        [&mistakes[0]["why"], &mistakes[1]["why"]["point"]],
        [&json!(null), &json!("stalemate")]
    );
    user.feed("review - --drills a.epd", pgn)
        .prints("1 drill written");
    user.feed("review - --drills a.epd --drill-slower-mates", pgn)
        .prints("2 drills written");
}

#[test]
fn a_resignation_or_a_draw_against_the_truth_is_marked_unless_it_was_imposed() {
    let user = User::new();
    let (drawn, won) = ("8/8/4k3/8/8/3K4/4P3/8 b", "8/8/4k3/8/3K4/8/4P3/8 w");
    for (fen, rest, expected) in [
        (drawn, "1-0", json!(["resigned", "black"])),
        (won, "0-1", json!(["resigned", "white"])),
        (won, "1/2-1/2", json!(["agreed_draw", "white"])),
        (won, "1. Ke4 1/2-1/2", json!(["agreed_draw", "white"])),
        (won, "1-0", json!([null, null])),
        (drawn, "1/2-1/2", json!([null, null])),
        (
            drawn,
            "[Termination \"Time forfeit\"] 1-0",
            json!([null, null]),
        ),
        (
            drawn,
            "1... Kd5 {White wins on time} 1-0",
            json!([null, null]),
        ),
        (
            "8/8/4k3/8/3K4/8/4P3/8 w - - 100 90",
            "1/2-1/2",
            json!([null, null]),
        ),
    ] {
        let end = user
            .feed("review - --json", format!("[FEN \"{fen}\"] {rest}"))
            .json()["concession"]
            .take();
        assert_eq!(json!([end["kind"], end["side"]]), expected, "{fen} {rest}");
    }
    let pgn = format!("[White \"Ann\"][Black \"Bo\"][FEN \"{drawn}\"] 1-0");
    for _ in 0..2 {
        let page = user.feed("review - --drills end.epd", &pgn).succeeds();
        page.prints("Black resigned in a position that was not lost: Draw; right was Kd5")
            .prints("king and pawn against king")
            .prints("1 drill");
    }
    assert!(
        user.feed("review - --json --player Ann", &pgn)
            .json()
            .get("concession")
            .is_none()
    );
    assert_eq!(
        user.feed("review - --json --summary", &pgn).json()["players"][0]["resigned"],
        1
    );
    let noted = user
        .feed("review - --pgn", &pgn)
        .prints("{Black resigned")
        .stdout;
    assert_eq!(user.feed("review - --pgn", &noted).stdout, noted);
}

#[test]
fn bishops_are_named_by_their_colours() {
    let pgn = "[FEN \"8/8/1k6/8/8/2B5/4b3/K7 w\"] 1-0 [FEN \"8/8/1k6/8/1P6/2B5/4b3/K7 w\"] 1-0";
    let page = User::new().feed("review -", pgn);
    page.prints("bishop and pawn against bishop, on opposite colours");
}
