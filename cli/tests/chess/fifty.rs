//! The fifty-move rule, in every subcommand that knows it.

use serde_json::{Value as Json, json};

use crate::user::User;

/// Only Rxb5 wins, though Rd3 mates sooner.
const LAST_PLY: &str = "2k5/8/8/1p6/8/1R6/1K6/8 w - - 99 120";
/// The mate takes 27 plies, and nothing can be captured.
const TOO_LATE: &str = "8/8/8/8/8/2k5/8/KR6 w - - 74 90";
const FIVE_MEN: &str = "3k/4/1r2/QR1K w - - 99 1";

fn review(user: &User, flags: &str, fen: &str, moves: &str) -> Json {
    let pgn = format!("[FEN \"{fen}\"]\n\n{moves} *\n");
    user.feed(&format!("review --json - {flags}"), pgn)
        .exits(0)
        .json()
}

fn go(user: &User, flags: &str, commands: &str) -> String {
    let run = user.feed(&format!("uci {flags}"), format!("{commands}\ngo\n"));
    run.succeeds().stdout
}

#[test]
fn solve_counts_the_cursed_wins_and_dump_gives_their_codes() {
    let user = User::new();
    let flags = "KBNvK --board 4x4 --metric dtz --rule-plies 6";
    let report = user
        .run(&format!("solve {flags} --audit --json"))
        .succeeds()
        .json();
    let fields = [
        "metric",
        "rule_plies",
        "won",
        "cursed_wins",
        "blessed_losses",
        "audit_violations",
    ];
    assert_eq!(
        json!(fields.map(|name| &report[name])),
        json!(["dtz", 6, 17120, 16224, 15016, 0])
    );
    user.run(&format!("solve {flags}"))
        .succeeds()
        .prints("16,224")
        .prints("drawn by the 6-ply rule");
    let stream = user
        .command(&format!("dump {flags}"))
        .output()
        .unwrap()
        .stdout;
    assert_eq!(
        stream
            .iter()
            .filter(|&&code| code % 2 == 1 && code > 13)
            .count(),
        16224
    );
}

#[test]
fn flags_that_contradict_each_other_are_named() {
    for (arguments, cause) in [
        ("solve KRK --rule-plies 20", "needs --metric dtz"),
        ("generate KRK --rule-plies 20", "needs --metric dtz"),
        ("solve KRK --metric dtz --rule-plies 251", "2 to 250 plies"),
        (
            "solve KRK --metric dtz --record r",
            "only the distance to mate",
        ),
        ("pick KRK --result draw --dtz 3", "contradict"),
    ] {
        User::new().run(arguments).fails(2, cause);
    }
}

#[test]
fn probe_fifty_values_the_position_and_its_moves_with_the_clock() {
    let probe = |fen| {
        User::new()
            .run(&format!("probe --fifty --json {fen}"))
            .succeeds()
            .json()
    };
    let facts = |it: &Json| {
        json!([
            it["fen"],
            it["category"],
            it["dtz"],
            it["wdl"],
            it["zeroing"]
        ])
    };
    let answer = probe(LAST_PLY);
    assert_eq!(facts(&answer), json!([LAST_PLY, "win", 1, 2, null]));
    let [best, next] = [0, 1].map(|rank| facts(&answer["moves"][rank]));
    assert_eq!(
        best,
        json!(["2k5/8/8/1R6/8/8/1K6/8 b - - 0 120", "loss", -26, -2, true])
    );
    assert_eq!(
        next,
        json!([
            "2k5/8/8/1p6/8/1R6/8/K7 b - - 100 120",
            "blessed-loss",
            -2,
            -2,
            false
        ])
    );
    assert_eq!(
        facts(&probe(TOO_LATE)),
        json!([TOO_LATE, "cursed-win", 27, 2, null])
    );
    let mated = "k7/1Q6/1K6/8/8/8/8/8 b - - 100 90";
    assert_eq!(facts(&probe(mated)), json!([mated, "loss", -1, -2, null]));
}

#[test]
fn the_text_of_probe_obeys_the_rule_unless_told_not_to() {
    let probe = |arguments: String| User::new().run(&format!("probe {arguments}")).succeeds();
    probe(LAST_PLY.into())
        .prints("White wins under the fifty-move rule")
        .prints("\n\n  mate in 14         Rxb5\n  cursed win");
    probe(TOO_LATE.into())
        .prints("Draw by the fifty-move rule")
        .prints("27 plies, and the clock leaves 26");
    probe(format!("--no-fifty {TOO_LATE}")).prints("White mates in 14");
    probe(format!("--rule-plies 150 {TOO_LATE}")).prints("White mates in 14");
    let lines = User::new().feed("probe -", LAST_PLY).succeeds();
    lines.prints(&format!(
        "{LAST_PLY}\tWhite wins under the fifty-move rule\tRxb5\n"
    ));
}

#[test]
fn line_fifty_wins_in_time_or_runs_the_clock_out() {
    let line = |arguments: String| User::new().run(&format!("line {arguments}"));
    line(format!("--fifty {LAST_PLY}"))
        .succeeds()
        .prints("120. Rxb5 $1 ")
        .prints("# 1-0");
    let drawn = line(format!("--fifty {TOO_LATE}"))
        .succeeds()
        .prints("102. ")
        .prints(" 1/2-1/2\n");
    assert!(!drawn.stdout.contains("103."), "{drawn:?}");
}

#[test]
fn review_blames_a_clock_that_runs_out_and_not_the_move_that_beats_it() {
    let user = User::new();
    assert_eq!(
        review(&user, "", LAST_PLY, "120. Rxb5")["mistakes"],
        json!([])
    );
    let pure = review(&user, "--no-fifty", LAST_PLY, "120. Rxb5");
    assert_eq!(pure["mistakes"][0]["kind"], "lengthened_mate");

    let pawn = "8/8/8/3R4/7P/5K2/8/6k1 w - - 99 90";
    let thrown = review(&user, "", pawn, "90. Ra5")["mistakes"][0].take();
    assert_eq!(
        json!([thrown["kind"], thrown["best"], thrown["after"]["category"]]),
        json!(["threw_win", ["h5"], "cursed-win"])
    );

    // Kc2 holds out until the clock saves Black, and the other moves do not.
    let saved = review(&user, "", "8/8/8/8/8/2k5/8/K2R4 b - - 75 90", "90... Kc2");
    let lost = review(&user, "", "8/8/8/8/8/2k5/8/K2R4 b - - 75 90", "90... Kb3");
    assert_eq!(
        json!([saved["mistakes"], lost["mistakes"][0]["kind"]]),
        json!([[], "threw_draw"])
    );
}

#[test]
fn uci_keeps_the_win_that_the_clock_allows() {
    let (user, position) = (User::new(), format!("position fen {LAST_PLY}"));
    assert!(go(&user, "", &position).ends_with("bestmove b3b5\n"));
    assert!(go(&user, "--no-fifty", &position).ends_with("bestmove b3d3\n"));
    let option = format!("setoption name FiftyMoveRule value false\n{position}");
    assert!(go(&user, "", &option).ends_with("bestmove b3d3\n"));
    assert!(go(&user, "", &format!("position fen {TOO_LATE}")).contains("score cp 0 pv b1d1\n"));
    // The pawn falls in three plies, and no mate is known to fit.
    let soon = go(
        &user,
        "",
        &position
            .replace(" 99 ", " 90 ")
            .replace("1R6/1K6/8", "8/1K6/R7"),
    );
    assert!(soon.contains("score cp 1999"), "{soon}");
}

#[test]
fn uci_steers_round_a_third_repetition() {
    let (user, start) = (User::new(), "position fen 8/8/8/8/8/2k5/8/KR6 w - - 0 1");
    assert!(go(&user, "", start).ends_with("bestmove b1d1\n"));
    let twice = "b1d1 c3c4 d1e1 c4c3 e1d1 c3c4 d1b1 c4c3";
    let reply = go(&user, "", &format!("{start} moves {twice}"));
    assert!(
        reply.contains("score mate") && !reply.contains("bestmove b1d1"),
        "{reply}"
    );
}

#[test]
fn a_folder_of_mates_alone_announces_no_result_that_the_clock_may_spoil() {
    let (user, late) = (User::new(), "Q3/K1rk/1R2/4 w - - 96 1");
    user.run("generate KQRvKR --board 4x4").succeeds();
    let advice = "run `fourmen generate KQRvKR --board 4x4 --metric dtz`";
    let probe = |flags| user.run(&format!("probe --no-generate {flags} {late}"));
    let page = probe("")
        .exits(2)
        .prints("Unknown: White cannot lose")
        .tells(advice);
    assert!(!page.stdout.contains("mate in"), "{page:?}");
    let answer = probe("--json").exits(2).json();
    assert_eq!(
        [&answer["category"], &answer["at_least"], &answer["at_most"]],
        ["unknown", "cursed-win", "win"]
    );
    probe("--no-fifty").succeeds().prints("White mates in 3");
    let file = format!("{late} result win; dm 3;\n").repeat(50);
    let batch = user.feed("probe --no-generate --check -", &file).exits(2);
    let batch = batch.prints("50 claims checked, 0 wrong; 50 claims not checked");
    assert_eq!(
        batch
            .tells("50 positions is unknown")
            .stderr
            .lines()
            .count(),
        3
    );
    user.feed("probe --no-generate --skip-large -", &file)
        .exits(0);
    // With one ply left, the moves settle it.
    let last = user.run(&format!("probe --no-generate {}", late.replace("96", "99")));
    last.succeeds().prints("Draw by the fifty-move rule");

    probe("--time 60")
        .succeeds()
        .prints("White wins")
        .prints("by a proof");
    let reply = go(&user, "", &format!("position fen {late}"));
    assert!(reply.contains("score cp 20000 pv a4b3"), "{reply}");
    let game = review(&user, "--no-generate", late, "1. Qb3");
    assert_eq!(
        json!([game["reviewed"], game["unchecked"][0]["moves"]]),
        json!([0, 1])
    );
    for command in ["probe --fifty", "line"] {
        user.run(&format!("{command} --no-generate {late}"))
            .fails(2, advice);
    }

    let before = user.list("cache/fourmen");
    user.run(&format!("probe {}", FIVE_MEN.replace("99", "95")))
        .succeeds()
        .prints("unknown: the mate may not come in time");
    assert_eq!(
        user.list("cache/fourmen"),
        before,
        "the mate fits the clock"
    );
    assert_eq!(
        review(&user, "", FIVE_MEN, "1. Qa3")["mistakes"][0]["kind"],
        "threw_win"
    );
}

#[test]
fn a_folder_of_distances_to_zeroing_alone_is_enough_to_play() {
    let user = User::new();
    user.run("generate KQRvKR --board 4x4 --metric dtz")
        .succeeds();
    let early = FIVE_MEN.replace("99", "0");
    assert!(go(&user, "", &format!("position fen {early}")).contains("score mate 3"));
    let answer = user.run(&format!("probe --fifty --json --no-generate {early}"));
    let answer = answer
        .exits(0)
        .tells("the distance to mate is not known")
        .json();
    assert_eq!(
        json!([answer["category"], answer["dtz"], answer["dtm"]]),
        json!(["win", 1, null])
    );
}

#[test]
fn tables_of_both_metrics_and_of_several_rules_share_a_folder() {
    let user = User::new();
    user.run("generate KRvK --board 4x4 --metric both")
        .succeeds()
        .prints("Stored 4 tables");
    user.run("generate KRvK --board 4x4 --metric dtz --rule-plies 6")
        .succeeds();
    let rows = user.run("tables --check --json").succeeds().json_lines();
    let rows = rows.iter().filter(|row| row["material"] == "KRvK");
    let kinds = Json::from_iter(rows.map(|row| json!([row["metric"], row["rule_plies"]])));
    assert_eq!(kinds, json!([["dtz", 100], ["dtz", 6], ["dtm", null]]));
    user.run("tables").succeeds().prints("dtz 6");
}

#[test]
fn pick_finds_cursed_wins_that_pass_their_own_check() {
    let user = User::new();
    let pick = "pick KRvKP --board 5x5 --rule-plies 6 --result cursed-win --dtz 9-11 -n 20";
    for (format, claim, false_claim) in [("epd", "wdl 1;", "wdl 2;"), ("csv", ",1,", ",2,")] {
        let picked = user
            .run(&format!("{pick} --format {format}"))
            .succeeds()
            .stdout;
        assert_eq!(picked.matches("cursed").count(), 20);
        user.feed("probe --check --rule-plies 6 -", &picked)
            .succeeds()
            .prints("0 wrong");
        let run = user.feed(
            "probe --check --rule-plies 6 -",
            picked.replace(claim, false_claim),
        );
        run.exits(1).prints("wdl 2 is wrong: it is 1 (cursed-win)");
    }
}

#[test]
fn check_knows_wdl_and_dtz() {
    let check = |flags: &str, claims: &str| {
        User::new().feed(
            &format!("probe --check {flags} -"),
            format!("{TOO_LATE} {claims}"),
        )
    };
    check("", "wdl 2; dtz 27; WDL Win; dtz +27.0; dm 14;")
        .succeeds()
        .prints("5 claims checked, 0 wrong");
    check("", "dtz 26;")
        .exits(1)
        .prints("dtz 26 is wrong: it is 27");
    check("--lenient", "dtz 26;").succeeds();
    check("--lenient", "dtz 28;").exits(1);
    check("", "wdl 0.5;").exits(2).tells("`0.5` is not a `wdl`");
    let best = |flags: &str| User::new().run(&format!("probe --check {flags} {LAST_PLY} bm Rxb5;"));
    best("--fifty").succeeds();
    best("--no-fifty").exits(1);
}
