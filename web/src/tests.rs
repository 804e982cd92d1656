use serde_json::{Value as Json, json};

use crate::protocol::Callback;

extern "C" fn ignore(_: *const u8, _: usize) {}

fn ask(request: Json) -> Result<Json, String> {
    crate::answer(request.to_string().as_bytes(), Callback(ignore))
        .map_err(|error| error.to_string())
}

fn position(by: &str, fen: &str) -> Result<Json, String> {
    ask(json!({ "call": "position", "by": by, "fen": fen }))
}

#[test]
fn engine_and_reference_describe_a_position_alike_with_the_mate_first() {
    let fen = "k2/2Q/1K1 w - - 0 1";
    let described = position("engine", fen).unwrap();
    assert_eq!(described, position("reference", fen).unwrap());
    assert_eq!(described["men"], json!({ "a3": "k", "b1": "K", "c2": "Q" }));
    let best = &described["moves"][0];
    assert_eq!(best["worth"], json!({ "category": "win", "dtm": 1 }));
    // As the command gives it: for the side that is then to move.
    assert_eq!(
        (&best["category"], &best["dtm"]),
        (&json!("loss"), &json!(0))
    );
    let after = position("engine", best["fen"].as_str().unwrap()).unwrap();
    assert_eq!(after["checkmate"], true);
}

#[test]
fn a_position_is_read_in_every_form_that_the_command_reads() {
    let plain = position("engine", "k2/2Q/1K1 w");
    for text in [
        "https://lichess.org/analysis/k2/2Q/1K1_w_-_-_0_1",
        "[FEN \"k2/2Q/1K1 w\"]",
    ] {
        assert_eq!(position("engine", text).unwrap(), plain.clone().unwrap());
    }
}

#[test]
fn stalemate_and_dead_positions_are_told_apart() {
    assert_eq!(
        position("engine", "k2/2Q/1K1 b").unwrap()["stalemate"],
        true
    );
    assert_eq!(
        position("engine", "k2/3/B1K w").unwrap()["insufficient_material"],
        true
    );
}

#[test]
fn a_promotion_names_a_piece_of_the_movers_colour() {
    let moves = &position("engine", "k2K/4/p3/4 b").unwrap()["moves"];
    let pieces = moves
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|mv| mv["promotion"].as_str());
    let mut pieces: Vec<&str> = pieces.collect();
    pieces.sort_unstable();
    assert_eq!(pieces, ["b", "n", "q", "r"]);
}

#[test]
fn the_heat_map_holds_the_value_of_each_legal_placement_and_no_other() {
    let heat = ask(json!({ "call": "heat", "fen": "k2/2Q/1K1 w", "square": "c2" })).unwrap();
    let squares: Vec<&String> = heat.as_object().unwrap().keys().collect();
    assert_eq!(squares, ["c2"]);
    let heat = ask(json!({ "call": "heat", "fen": "k2/2Q/1K1 b", "square": "c2" })).unwrap();
    assert_eq!(heat["c2"]["category"], "draw");
    assert_eq!(
        heat["a2"]["dtm"],
        position("engine", "k2/Q2/1K1 b").unwrap()["dtm"]
    );
    assert_eq!(heat["a2"]["category"], "loss");
}

#[test]
fn an_ending_without_a_mate_still_opens() {
    let overview =
        ask(json!({ "call": "overview", "by": "engine", "material": "KNK", "board": "4x4" }))
            .unwrap();
    let opening = position("engine", overview["opening_fen"].as_str().unwrap()).unwrap();
    assert_eq!(opening["material"], "KNvK");
}

#[test]
fn answers_stay_the_same_after_the_tables_are_dropped() {
    let first = position("engine", "k2/2Q/1K1 w").unwrap();
    for board in fourmen_engine::chess::Board::all().take(12) {
        ask(json!({ "call": "overview", "by": "engine", "material": "KRK", "board": board.to_string() })).unwrap();
    }
    assert_eq!(position("engine", "k2/2Q/1K1 w"), Ok(first));
}

#[test]
fn bad_requests_are_refused_with_the_cause() {
    let wrong_rule =
        json!({ "call": "reference", "material": "KQK", "board": "3x3", "wrong_rule": "luck" });
    let refusals = [
        (position("engine", "nonsense"), "is not a FEN"),
        (
            position("engine", "k7/8/8/8/8/8/5PPP/7K w"),
            "has 5, and the page solves up to 4",
        ),
        (
            ask(json!({ "call": "heat", "fen": "k2/2Q/1K1 w", "square": "a1" })),
            "no man stands on a1",
        ),
        (
            ask(json!({ "call": "size", "material": "KQK", "board": "9x9" })),
            "out of range",
        ),
        (ask(wrong_rule), "no wrong rule is named"),
        (ask(json!({ "call": "resign" })), "unknown variant"),
    ];
    for (result, cause) in refusals {
        let message = result.unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}
