use serde_json::{Value as Json, json};

use crate::protocol::Callback;

extern "C" fn ignore(_: *const u8, _: usize) {}

fn ask(request: Json) -> Result<Json, String> {
    crate::answer(request.to_string().as_bytes(), Callback(ignore))
        .map_err(|error| error.to_string())
}

fn position(by: &str, fen: &str) -> Result<Json, String> {
    ask(json!({ "call": "position", "by": by, "start": fen, "moves": [] }))
}

fn after(start: &str, moves: &[&str]) -> Json {
    ask(json!({ "call": "position", "by": "engine", "start": start, "moves": moves })).unwrap()
}

#[test]
fn engine_and_reference_describe_a_position_alike_with_the_mate_first() {
    let fen = "k2/2Q/1K1 w - - 0 1";
    let described = position("engine", fen).unwrap();
    let by_reference = position("reference", fen).unwrap();
    let worths = |it: &Json| {
        let moves = it["moves"].as_array().unwrap().iter();
        Vec::from_iter(moves.map(|mv| (mv["san"].clone(), mv["worth"].clone())))
    };
    assert_eq!(worths(&described), worths(&by_reference));
    assert_eq!(described["worth"], by_reference["worth"]);
    assert_eq!(described["men"], json!({ "a3": "k", "b1": "K", "c2": "Q" }));
    let best = &described["moves"][0];
    assert_eq!(best["worth"]["dtm"], 1);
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
fn a_line_keeps_its_counters_and_ends_in_its_result() {
    let start = "k3/4/1K2/2R1 b - - 7 61";
    let end = after(start, &["a4b4", "c1c2", "b4a4", "b2b1"]);
    assert_eq!(end["fen"], "k3/4/2R1/1K2 b - - 11 63");
    let notation = end["notation"].as_str().unwrap().replace('\u{a0}', " ");
    assert_eq!(notation, "61... Kb4 62. Rc2 Ka4 63. Kb1");
    assert_eq!(end["last"], json!(["b2", "b1"]));
    for (start, moves, end) in [
        (start, &["a4b4"][..], "61... Kb4 *"),
        ("k3/2K1/4/3R w", &["d1a1"], "1. Ra1# 1-0"),
        ("K3/2k1/4/3r b", &["d1a1"], "1... Ra1# 0-1"),
        ("k3/2K1/4/3R w - - 99 80", &["d1d2"], "80. Rd2 1/2-1/2"),
    ] {
        let pgn = after(start, moves)["pgn"].clone();
        assert_eq!(pgn.as_str().unwrap().trim().lines().last(), Some(end));
    }
}

#[test]
fn the_clock_ranks_the_moves_and_ends_the_game() {
    let ranked = after("2k5/8/8/1p6/8/1R6/1K6/8 w - - 99 120", &[]);
    let (best, next) = (&ranked["moves"][0], &ranked["moves"][1]);
    assert_eq!(
        (&best["san"], &best["worth"]["category"]),
        (&json!("Rxb5"), &json!("win"))
    );
    assert_eq!(next["worth"]["category"], "cursed-win");
    assert_eq!(ranked["worth"]["mate_fits"], false);
    let over = after(
        ranked["fen"].as_str().unwrap(),
        &[next["uci"].as_str().unwrap()],
    );
    assert_eq!(
        (&over["moves"], &over["plies_left"]),
        (&json!([]), &json!(0))
    );
}

#[test]
fn an_overview_has_the_counts_of_a_solve_for_either_colour() {
    for material in ["KRvK", "KvKP", "KNvKR", "KPvKP"] {
        let call = |call| {
            let ending = json!({ "call": call, "by": "engine", "material": material, "board": "4x5", "segments": 1, "audit": false });
            ask(ending).unwrap()
        };
        let (overview, report) = (call("overview"), &call("engine")["report"]);
        for field in ["positions", "won", "lost", "draws", "histogram"] {
            assert_eq!(overview["counts"][field], report[field], "{material}");
        }
        let deepest = after(overview["opening_fen"].as_str().unwrap(), &[]);
        assert_eq!(deepest["material"], material);
        assert_eq!(
            deepest["dtm"].as_i64().map(i64::abs),
            report["deepest_plies"].as_i64()
        );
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
            "`a1` names no man",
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
