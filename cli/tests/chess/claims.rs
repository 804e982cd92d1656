//! `probe --check`.

use serde_json::json;

use crate::user::User;

/// Mate in one by Qc8 alone; Qc6+ wins slowly and Qc7 stalemates.
const QUEEN: &str = "k7/8/1K6/8/8/8/8/2Q5 w - -";

#[test]
fn right_claims_pass() {
    let claims = [
        "dm 1;",
        "bm Qc8#; dm 1;",
        "bm c1c8",
        "bm #1;",
        "am Qc7 Qc6+;",
        "id \"dm 9;\";",
    ];
    let file = claims.map(|claim| format!("{QUEEN} {claim}\n")).concat();
    let run = User::new().feed("probe --check --file -", file).succeeds();
    assert_eq!(
        run.stdout,
        "7 claims checked, 0 wrong; 1 position without a claim\n"
    );
}

#[test]
fn a_claim_is_found_however_it_is_set_off_but_not_in_a_comment() {
    let user = User::new();
    for claim in [
        "0 1,dm 1",
        "0 1 | dm 1",
        "dm: 1;",
        "dm=1;",
        "id \"never closed; dm 1;",
        "id \"study # 4\"; dm 1;",
        "dm 1 # checked",
        "dm 1; #was; dm 5;",
        "dm 1; // was; dm 5;",
    ] {
        let run = user.feed("probe --check --file -", format!("{QUEEN} {claim}"));
        assert_eq!(run.stdout, "1 claim checked, 0 wrong\n", "{claim}: {run:?}");
    }
}

#[test]
fn each_kind_of_wrong_claim_exits_1_with_the_truth() {
    let cases = [
        ("dm 2", "White mates in 1"),
        ("dm 0", "White mates in 1"),
        ("dm -1", "White mates in 1"),
        ("bm Qc7", "draw after it, mate in 1 after Qc8#"),
        ("bm Qc8 Qc6", "bm Qc6 is wrong"),
        ("bm Qh8", "not a legal move"),
        ("am Qc8", "it is a best move"),
    ];
    let user = User::new();
    for (claim, truth) in cases {
        let run = user.feed(
            "probe --check --file -",
            format!("\n{QUEEN} {claim}; id \"q\";"),
        );
        run.exits(1).prints("line 2 (q): ").prints(truth);
    }
}

#[test]
fn a_draw_has_a_dm_of_0() {
    let user = User::new();
    user.run("probe --check k2/3/2K w - - dm 0").succeeds();
    user.run("probe --check k2/3/2K w - - dm 1").exits(1);
}

#[test]
fn a_lenient_check_takes_any_move_that_keeps_the_result() {
    let user = User::new();
    user.run(&format!("probe --check --lenient {QUEEN} bm Qc6"))
        .succeeds();
    user.run(&format!("probe --check --lenient {QUEEN} bm Qc7"))
        .exits(1);
}

#[test]
fn claims_are_read_from_columns_and_reported_as_json() {
    let file = format!("id,fen,dm\nq,{QUEEN},2\n");
    let checked = User::new()
        .feed("probe --check --json --file -", file)
        .exits(1)
        .json();
    let claim = json!({"claim": "dm 2", "correct": false, "truth": "White mates in 1 (1 ply)"});
    assert_eq!(
        (&checked["id"], &checked["claims"]),
        (&json!("q"), &json!([claim]))
    );
}

#[test]
fn a_check_of_nothing_or_of_nonsense_is_bad_input() {
    let user = User::new();
    user.feed("probe --check --file -", QUEEN)
        .fails(2, "nothing was checked");
    user.run(&format!("probe --check {QUEEN} dm soon"))
        .fails(2, "`soon` is not a number");
    user.run(&format!("probe --check {QUEEN} bm queen"))
        .fails(2, "`queen` is not a move");
}

#[test]
fn a_stray_quote_is_named_and_hides_no_other_row() {
    let user = User::new();
    for last in ["\"four\"", "four\"", "four"] {
        let file = format!(
            "fen,bm,id\n{QUEEN},Qc8,\"one\n{QUEEN},Qc7,two\n{QUEEN},Qc7,three\n{QUEEN},Qc8,{last}\n"
        );
        let run = user.feed("probe --check --file -", file).exits(2);
        run.tells("line 2: a quote is never closed")
            .prints("3 claims checked, 2 wrong");
    }
    let file = format!("fen,id,bm,note\n{QUEEN},\"one,Qc7,\"two\"\n");
    user.feed("probe --check --file -", file)
        .exits(2)
        .tells("line 2: a stray quote");
}

#[test]
fn a_short_row_and_a_quote_within_a_cell_are_no_stray_quotes() {
    let file = format!("fen,bm,note\n{QUEEN},Qc8\n{QUEEN},Qc8,\"a 15\"\" board, at least\"\n");
    User::new()
        .feed("probe --check --file -", file)
        .succeeds()
        .prints("2 claims checked, 0 wrong");
}

#[test]
fn every_column_that_pick_writes_is_a_claim() {
    let user = User::new();
    for rule in ["", "--rule-plies 4"] {
        let csv = user
            .run(&format!(
                "pick KRK --board 4x4 --mate-in 2 -n 1 --format csv {rule}"
            ))
            .stdout;
        let check = |csv: &str| user.feed(&format!("probe --check --file - {rule}"), csv);
        check(&csv).succeeds();
        check(&csv.replace(",win,", ",Loss,"))
            .exits(1)
            .prints("result Loss is wrong: it is a win for White");
        check(&csv.replace(",win,", ",cursed-win,")).exits(1);
        check(&csv.replace(",win,3,", ",win,5,"))
            .exits(1)
            .prints("dtm 5 is wrong: it is 3");
        check(&csv.replace(",win,3,", ",win,3.0E+00,"))
            .succeeds()
            .prints(" 0 wrong\n");
        check(&csv.replace(",win,3,", ",win,3.5,"))
            .succeeds()
            .prints("dtm 3.5 is not checked");
        check(&csv.replace(",win,", ",1-0,"))
            .succeeds()
            .prints("result 1-0 is not checked");
    }
    let cursed = user
        .run("pick KRK --board 4x4 --rule-plies 4 --result cursed-win --format csv")
        .stdout;
    user.feed("probe --check --file - --rule-plies 4", cursed)
        .succeeds();
}

#[test]
fn claims_are_checked_where_a_side_may_castle() {
    let (user, castle) = (User::new(), "8/8/8/8/8/8/6Q1/1k2K2R w K - bm O-O#; dm 1;");
    let run = user.feed("probe --check --file -", castle);
    run.succeeds().prints("2 claims checked, 0 wrong");
    let run = user.feed("probe --check --file -", castle.replace(" K ", " - "));
    run.exits(1).prints("2 claims checked, 2 wrong");
    // No rook is there to use this right.
    user.run("probe --check k7/8/1K6/8/8/8/8/2Q5 w K - dm 2")
        .exits(1);
}

#[test]
fn in_a_dead_position_every_legal_move_is_best() {
    let check = |claim| User::new().run(&format!("probe --check 7k/8/8/8/8/8/8/KB6 w - - {claim}"));
    check("bm Ka2;").succeeds();
    check("am Ka2;").exits(1).prints("a best move (draw)");
    check("bm Ka3;").exits(1).prints("not a legal move");
    check("bm Ka2; --complete")
        .exits(1)
        .prints("it leaves out Kb2 ");
}

#[test]
fn a_complete_bm_lists_every_best_move() {
    let check =
        |rest| User::new().run(&format!("probe --check 7k/8/1R6/R7/8/8/8/4K3 w - - {rest}"));
    check("bm Ra7;").succeeds();
    check("bm Ra7; --complete")
        .exits(1)
        .prints("only bm Ra7 is wrong: it leaves out Rb7\n");
    check("bm b6b7 Ra7; --complete").succeeds();
    check("bm Ra7 Rb7; --complete --lenient").exits(1);
}

#[test]
fn what_is_beyond_the_tables_can_be_skipped_and_counted() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm e4;";
    let (user, file) = (
        User::new(),
        format!("{QUEEN} dm 1;\n{start}\n7k/8/8/8/8/1p6/P1P5/K7 w - - dm 9;\n"),
    );
    user.feed("probe --check -", &file)
        .exits(2)
        .tells("--skip-large");
    let run = user.feed("probe --check --skip-large -", &file).exits(0);
    run.prints("1 claim checked, 0 wrong; 2 positions skipped");
    let answers = user
        .feed("probe --json --skip-large -", &file)
        .exits(0)
        .tells("2 positions skipped")
        .json_lines();
    assert!(
        answers[1]["skipped"]
            .as_str()
            .unwrap()
            .contains("too many men")
    );
    user.feed("probe --skip-large -", file + "k7/9/9 w\n")
        .exits(2);
}

#[test]
fn scores_and_predicted_play_are_claims() {
    let (mated, drawn) = ("k7/8/1K6/8/8/8/8/7Q b - -", "k7/2Q5/1K6/8/8/8/8/8 b - -");
    let cases = [
        (QUEEN, "ce 32766", "right"),
        (QUEEN, "ce 32764", "it is 32766: White mates in 1"),
        (QUEEN, "ce +900", "right"),
        (QUEEN, "ce -900", "White mates in 1"),
        (QUEEN, "ce 0", "White mates in 1"),
        (QUEEN, "ce 1.5", "unchecked"),
        (mated, "ce -32765", "right"),
        (mated, "ce 32765", "it is -32765"),
        (drawn, "ce 0", "right"),
        (drawn, "ce -150", "unchecked"),
        (drawn, "ce -20000", "stalemate"),
        (drawn, "ce -32767", "it is 0"),
        (QUEEN, "pm Qc8#", "right"),
        (QUEEN, "pm Qc7", "draw after it"),
        (mated, "pv Kb8 Qb7#", "right"),
        (mated, "pv 1... Kb8 2.Qh8#", "right"),
        (mated, "pv Kb8 Qc6", "at 2. Qc6, draw after it"),
        (mated, "pv Kb8 Qh2+", "at 2. Qh2+, mate in 2 after it"),
        (mated, "pv Kb8 Qh8 Ka7", "at 2... `Ka7` is not a legal move"),
    ];
    let file = cases
        .map(|(fen, claim, _)| format!("{fen} {claim};\n"))
        .concat();
    let user = User::new();
    let answers = user
        .feed("probe --check --json -", file)
        .exits(1)
        .json_lines();
    assert_eq!(answers.len(), cases.len());
    for ((_, claim, wanted), answer) in cases.iter().zip(answers) {
        let outcome = match answer["claims"].get(0) {
            Some(finding) => finding["truth"].as_str().unwrap_or("right"),
            None => answer["unchecked"].get(0).map_or("", |_| "unchecked"),
        };
        assert!(outcome.contains(wanted), "{claim}: {answer}");
    }
    user.feed("probe --check --lenient -", format!("{mated} pv Kb8 Qh2+;"))
        .succeeds();
}
