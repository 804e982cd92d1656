use serde_json::{Value as Json, json};

use crate::protocol::Callback;

extern "C" fn ignore(_: *const u8, _: usize) {}

fn ask(request: Json) -> Result<Json, String> {
    ask_with_file(request, b"")
}

fn ask_with_file(request: Json, file: &[u8]) -> Result<Json, String> {
    let bytes = [request.to_string().as_bytes(), file].concat();
    crate::answer(&bytes, Callback(ignore)).map_err(|error| error.to_string())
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
fn each_classic_has_the_result_that_the_books_give_within_the_pages_memory() {
    let catalogue = ask(json!({ "call": "catalogue" })).unwrap();
    let drills = catalogue["classics"]["drills"].as_array().unwrap();
    assert_eq!(drills.len(), 12);
    for (drill, line) in drills.iter().zip(crate::catalogue::CLASSICS.lines()) {
        let answer = after(drill["start"].as_str().unwrap(), &[]);
        let result = format!("; result {};", answer["category"].as_str().unwrap());
        assert!(line.contains(&result), "{line} has{result}");
    }
}

#[test]
fn what_is_not_proved_has_its_reason_a_command_and_its_moves() {
    for (fen, reason, options) in [
        ("2k1n/4n/5/N4/N1K2 w - - 0 1", "600 MB", Some("--time 600")),
        (
            "8/8/8/2k5/2nb4/8/2QR4/2K5 w - - 0 1",
            "table of KQRvKBN",
            Some("--generate=6"),
        ),
        (
            "8/8/8/2k5/2nb4/8/P1QR4/2K5 w - - 0 1",
            "too many pieces",
            Some("--syzygy FOLDER"),
        ),
        (
            "8/p7/8/2k5/2nb4/8/P1QR4/2K5 w - - 0 1",
            "too many pieces",
            None,
        ),
    ] {
        let answer = after(fen, &[]);
        let command = options.map(|it| format!("fourmen probe {it} \"{fen}\""));
        assert_eq!(answer["unproved"]["command"], json!(command));
        assert!(
            answer["unproved"]["reason"]
                .as_str()
                .unwrap()
                .contains(reason),
            "{answer}"
        );
        assert!(answer["moves"][0]["uci"].is_string());
    }
}

#[test]
fn the_draws_of_a_table_of_five_men_come_in_the_order_of_their_test() {
    let moves = |effort| {
        let start = "k5/B5/5R/6/3K2/r5 b";
        let request = json!({ "call": "position", "by": "engine", "start": start, "moves": [], "effort": effort });
        let answer = ask(request).unwrap();
        assert_eq!(
            (&answer["source"], &answer["category"]),
            (&json!("table"), &json!("draw"))
        );
        Vec::from_iter(
            answer["moves"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["san"].clone()),
        )
    };
    assert_eq!(moves("position"), moves("play"));
}

#[test]
fn a_mistake_is_explained() {
    let why = ask(json!({ "call": "why", "start": "k3/4/1K2/2Q1 w", "moves": ["c1c3"] }));
    assert_eq!(why.unwrap(), "1. Qc3??: Black is stalemated");
}

#[test]
fn drills_are_read_from_games_or_positions_and_flaws_are_named() {
    let read = |name, file: &[u8]| ask_with_file(json!({ "call": "drills", "name": name }), file);
    let pgn = b"[White \"R\xe9ti\"]\n[FEN \"k2/2Q/1K1 w - - 3 9\"]\n{Qb2 mates} *\n\n1. e4 *";
    let series = read("a.txt", pgn).unwrap();
    assert_eq!(
        series["drills"],
        json!([{ "name": "Drill 1: Réti - ?", "start": "k2/2Q/1K1 w - - 3 9", "idea": null }])
    );
    assert!(
        series["notes"][0]
            .as_str()
            .unwrap()
            .contains("game 2: it has no FEN tag")
    );
    let series = read(
        "a.epd",
        b"k2/3/1KR b - - hmvc 7; id \"one\";\n3/3/3 w\nk2/2Q/1K1 w",
    )
    .unwrap();
    assert_eq!(series["drills"][0]["start"], "k2/3/1KR b - - 7 1");
    assert_eq!(series["drills"][1]["name"], "Line 3");
    assert!(
        series["notes"][0]
            .as_str()
            .unwrap()
            .contains("line 2: missing king")
    );
    let long = read("a.fen", "k2/2Q/1K1 w\n".repeat(501).as_bytes()).unwrap();
    assert_eq!(long["notes"], json!(["only the first 500 are read"]));
    assert!(
        read("a.pgn", b"1. e4 *")
            .unwrap_err()
            .contains("belongs in Review")
    );
}

#[test]
fn a_review_has_a_step_for_each_move_up_to_a_flaw() {
    let file = b"1. e4 *\n\n[FEN \"k3/4/1K2/3R w\"]\n1. Rc1 Kb4 2. Rc4+ Kxc4 3. Ka9 *";
    let ask = |call| ask_with_file(json!({ "call": call, "name": "a.pgn", "game": 2 }), file);
    assert_eq!(ask("games").unwrap(), json!(["Game 1", "Game 2"]));
    let review = ask("review").unwrap();
    let steps = review["steps"].as_array().unwrap();
    let results = Vec::from_iter(steps.iter().map(|it| &it["worth"]["category"]));
    assert_eq!(results, ["win", "loss", "win", "draw", "draw"]);
    assert_eq!(
        steps[3]["mistake"]["why"],
        "2. Rc4+?? Kxc4: Black takes the rook and draws"
    );
    assert!(review["flaw"].as_str().unwrap().contains("Ka9"));
    assert!(review["pgn"].as_str().unwrap().contains("Rc4+ $4"));
}

#[test]
fn every_losing_bite_comes_with_its_answer() {
    let chomp = |rows: &[u32]| ask(json!({ "call": "chomp", "rows": rows })).unwrap();
    assert_eq!(
        chomp(&[2, 2])["losing_bites"],
        json!([{ "bite": [1, 2], "reply": [2, 1] }, { "bite": [2, 1], "reply": [1, 2] }])
    );
}

#[test]
fn bad_requests_are_refused_with_the_cause() {
    let wrong_rule =
        json!({ "call": "reference", "material": "KQK", "board": "3x3", "wrong_rule": "luck" });
    let refusals = [
        (position("engine", "nonsense"), "is not a FEN"),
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
