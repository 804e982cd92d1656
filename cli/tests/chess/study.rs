//! `study`.

use crate::user::{Run, User};

/// Barbier and Saavedra, 1895.
const SAAVEDRA: &str = "[FEN \"8/8/1KP5/3r4/8/8/8/k7 w - - 0 1\"]
1. c7 Rd6+ 2. Kb5 (2. Kb7? Rd7 =) 2... Rd5+ 3. Kb4 Rd4+ 4. Kb3 Rd3+ 5. Kc2 Rd4
6. c8=R! (6. c8=Q? Rc4+ 7. Qxc4 {stalemate}) 6... Ra4 7. Kb3 1-0";

/// Réti, 1921.
const RETI: &str = "[FEN \"7K/8/k1P5/7p/8/8/8/8 w - - 0 1\"]
1. Kg7! (1. Kh7? h4 -+) 1... h4 2. Kf6 Kb6 (2... h3 3. Ke7 h2 4. c7 {and draws}) 3. Ke5! Kxc6 4. Kf4 1/2-1/2";

pub fn check(flags: &str, pgn: &str) -> Run {
    User::new().feed(&format!("study - {flags}"), pgn)
}

/// The verdict, and a line for each finding, or for each fault.
pub fn findings(pgn: &str, only_faults: bool) -> Vec<String> {
    let study = check("--json", pgn).json();
    let findings = study["findings"].as_array().unwrap().iter();
    let lines = (findings.filter(|it| it["fault"] == true || !only_faults))
        .map(|it| format!("{} {} {}", it["move"], it["kind"], it["moves"]));
    [study["verdict"].to_string()]
        .into_iter()
        .chain(lines)
        .map(|it| it.replace('"', ""))
        .collect()
}

#[test]
fn saavedra_is_sound_with_its_minor_dual_and_its_losses_of_time() {
    let expected = [
        "sound",
        "2. Kb7 try [Rd7]",
        "3. Kb4 time_loss [Kb6]",
        "4. Kb3 minor_dual [Kc3]",
        "4. Kb3 time_loss [Kb5]",
        "6. c8=R time_loss [Kb3,Kc3]",
        "6. c8=Q try [Rc4+]",
    ];
    assert_eq!(findings(SAAVEDRA, false), expected);
    let page = check("", SAAVEDRA)
        .succeeds()
        .prints("White wins: that holds");
    page.prints("(6. c8=Q)      try: only Rc4+ refutes it")
        .prints("sound; 18 moves and 2 claims checked\n\n1 study: 1 sound\n");
    check("--strict", SAAVEDRA)
        .exits(1)
        .prints("flawed (minor dual)");
}

#[test]
fn reti_is_sound_up_to_its_last_move() {
    let expected = [
        "sound",
        "1. Kh7 try [Kb6,h4,Ka7]",
        "3. Ke7 dual [Ke6]",
        "4. Kf4 late_dual [Ke4]",
    ];
    assert_eq!(findings(RETI, false), expected);
    check("", RETI)
        .succeeds()
        .prints("sound if the solution ends before 4. Kf4");
}

#[test]
fn each_kind_of_fault_is_found() {
    for (study, from, to, expected) in [
        (
            SAAVEDRA,
            "1-0",
            "1/2-1/2",
            ["unsound", "null wrong_stipulation []"],
        ),
        (
            SAAVEDRA,
            "7. Kb3",
            "7. Rc7",
            ["unsound", "7. Rc7 wrong_solution [Kb3]"],
        ),
        (
            SAAVEDRA,
            "Rd7 =",
            "Rd7 +-",
            ["flawed", "2... Rd7 wrong_claim []"],
        ),
        (
            SAAVEDRA,
            "Rd7 =",
            "Rd7 {stalemate}",
            ["flawed", "2... Rd7 wrong_claim []"],
        ),
        (
            SAAVEDRA,
            "Rd7 =",
            "Rd7 0-1",
            ["flawed", "2... Rd7 wrong_claim []"],
        ),
        (
            SAAVEDRA,
            "Rd7 =",
            "Rd1",
            ["flawed", "2... Rd1 wrong_move [Rd7]"],
        ),
        (
            SAAVEDRA,
            "4. Kb3",
            "4. Kb3 (4. Kc3? Rd1)",
            ["flawed", "4. Kc3 unrefuted_try []"],
        ),
        (
            RETI,
            "3. Ke7 h2 4. c7 {and draws}",
            "3. Ke5",
            ["flawed", "3. Ke5 wrong_move [Ke6,Ke7]"],
        ),
    ] {
        let changed = study.replace(from, to);
        assert_eq!(
            findings(&changed, true).first_chunk(),
            Some(&expected.map(String::from)),
            "{to}"
        );
        check("", &changed).exits(1);
    }
    let harmless = SAAVEDRA
        .replace("3. Kb4", "3. Kb4 (3. Kb6? Rd6+)")
        .replace("c7 Rd6+", "c7 Rd6+ (1... -- 2. c8=Q +-)")
        .replace("Rd7 =", "Rd1? 3. c8=Q +-");
    assert_eq!(findings(&harmless, true), ["sound"]);
}

#[test]
fn another_first_move_is_a_cook_and_a_later_one_a_dual() {
    let cooked = "[FEN \"8/k1P5/8/1K6/8/8/8/8 w\"] 1. c8=R 1-0";
    assert_eq!(findings(cooked, true), ["unsound", "1. c8=R cook [Kc6]"]);
    let after_black = "[FEN \"k7/8/1K6/8/8/8/8/2Q5 b\"] 1... Kb8 2. Qc2 Ka8 3. Qc8# 1-0";
    assert!(findings(after_black, true)[1].starts_with("2. Qc2 cook"));
    let dualled = RETI.replace("(2... h3", "({<main>} 2... h3");
    assert_eq!(findings(&dualled, true), ["flawed", "3. Ke7 dual [Ke6]"]);
}

#[test]
fn mutual_zugzwangs_are_pointed_out_and_their_claims_checked() {
    let study = "[FEN \"4k3/8/3K4/4P3/8/8/8/8 w\"] 1. Ke6 Kd8 2. Kf7 (2. Kd6 Ke8 3. e6? Kd8 4. e7+ Ke8 {zz}) 1-0";
    assert!(findings(study, false).contains(&"4... Ke8 mutual_zugzwang []".into()));
    assert_eq!(findings(study, true), ["sound"]);
    assert_eq!(
        findings(&study.replace("Kf7", "Kf7 {zz}"), true)[1],
        "2. Kf7 wrong_claim []"
    );
}

#[test]
fn the_stipulation_comes_from_the_flags_the_tags_the_result_or_the_words() {
    let black_wins = "[FEN \"8/8/8/8/1k6/8/K1p5/8 b\"]";
    for (flags, text, expected) in [
        ("", "0-1", "Black wins: that holds"),
        ("", "1-0", "White wins: that does not hold"),
        (
            "",
            "[Stipulation \"=\"] 0-1",
            "White draws: that does not hold",
        ),
        ("", "{Black to play and win} *", "Black wins: that holds"),
        (
            "",
            "{Black to play and draw} 1/2-1/2",
            "Black draws: that does not hold",
        ),
        ("", "*", "Black wins: taken from the tables"),
        (
            "--stipulation win --solver black",
            "1/2-1/2",
            "Black wins: that holds",
        ),
    ] {
        check(flags, &format!("{black_wins} {text}")).prints(expected);
    }
    check("", &format!("{black_wins}[Stipulation \"=3\"] *"))
        .exits(2)
        .tells("`=3` is not a win, a draw, a directmate");
    check("--solver white", &format!("{black_wins} *"))
        .exits(2)
        .tells("it has no stipulation");
}

#[test]
fn what_cannot_be_checked_is_never_called_sound() {
    let large = "[FEN \"7k/6pp/8/8/8/8/PPP5/K2R4 w\"] 1. Rd8# 1-0";
    check("--time 0", large)
        .exits(2)
        .prints("White wins: that was not checked")
        .prints("1 study: 1 not checked in full");
    check("--skip-large", large)
        .succeeds()
        .prints("1 move from move 1: there are more than 6 men");
    let illegal = format!("{}\n{RETI}", SAAVEDRA.replace("Rd7 =", "Re7"));
    let run = check("", &illegal)
        .exits(2)
        .tells("study 1: line 2, move 2: `Re7` is not a legal move");
    run.prints("2 studies: 1 sound, 1 not checked in full");
}

#[test]
fn a_null_move_counts_in_the_numbering() {
    let threat = SAAVEDRA.replace("c7 Rd6+", "c7 Rd6+ (1... -- 2. c8=Q =)");
    assert_eq!(
        findings(&threat, true),
        ["flawed", "2. c8=Q wrong_claim []"]
    );
}

#[test]
fn the_solution_ends_at_its_mark() {
    let marked = |mark, rest| {
        let play = format!("1. d4 g5 2. d5 g4 3. d6 g3 4. d7 {mark} {rest}");
        findings(
            &format!("[FEN \"8/6p1/7k/K7/8/3P4/8/8 w\"] {play} 1-0"),
            true,
        )
    };
    let rest = "Kg5 5. Kb4 g2 6. d8=Q+";
    assert_eq!(marked("", rest)[0], "flawed");
    for mark in ["{<eg>}", "{eg}", "{<EG> and wins}"] {
        assert_eq!(marked(mark, rest), ["sound"]);
    }
    assert!(marked("{<eg> draw}", rest)[1].contains("wrong_claim"));
    assert!(marked("{<eg>}", "g2 5. d8=B")[1].contains("wrong_move"));
}

#[test]
fn a_comment_that_mentions_black_leaves_white_the_solver() {
    let words = "{White to play. Black's pawn looks fast, so find the only win.}";
    let study = check("--json", &format!("[FEN \"k2/2Q/1K1 w\"] {words} 1. Qb2 *")).json();
    assert_eq!(
        [&study["stipulation"]["solver"], &study["holds"]],
        [&serde_json::json!("white"), &true.into()]
    );
}

#[test]
fn a_search_that_does_not_fit_the_budget_leaves_its_dual_open_and_says_so() {
    let user = User::new();
    let study = user.run("line 1k3/1r3/5/5/2Q1K w").exits(0).stdout;
    let duals = |run: &Run| {
        let findings = run.json()["findings"].as_array().unwrap().clone();
        Vec::from_iter(
            findings
                .into_iter()
                .filter(|it| it["kind"] == "possible_dual"),
        )
    };
    let roomy = user.feed("study --json -", &study);
    assert!(roomy.json()["error"].is_null() && duals(&roomy).is_empty());
    let cramped = user
        .feed("study --json - --threads 1 --memory 10MB", &study)
        .exits(2);
    assert!(!duals(&cramped).is_empty() && duals(&cramped).iter().all(|it| it["fault"] == false));
    cramped
        .tells("not enough memory to tell each dual from a loss of time: allow more with --memory");

    let long = format!(
        "[FEN \"3k/4/4/KR2 w\"] {}1-0",
        "Rb2 Kd3 Rb1 Kd4 ".repeat(1000)
    );
    check("--memory 8MB", &long)
        .exits(2)
        .tells("not enough memory for so many moves");
}

#[test]
fn a_side_may_castle_unless_the_study_says_not() {
    let holds = |flags: &str, fen: &str, text: &str| {
        let pgn = format!("[FEN \"8/8/8/3k4/8/8/1r6/R3K3 {fen}\"] {text} 1-0");
        check(&format!("--json {flags}"), &pgn).json()["holds"] == true
    };
    assert!(holds("", "w", "") && holds("", "w - - 0 1", "{Black cannot castle} 1. O-O-O+"));
    assert!(holds("--no-castling", "w Q", ""));
    for text in [
        "{No castling.}",
        "{White may not castle}",
        "[Castling \"-\"]",
    ] {
        assert!(!holds("", "w", text), "{text}");
    }
    assert!(!holds("--no-castling", "w", ""));
}

#[test]
fn other_moves_are_no_duals_of_a_mate_in_one() {
    let pgn = "[FEN \"k7/8/1K6/8/8/8/8/2Q5 w\"] 1. Qc8# 1-0";
    assert_eq!(findings(pgn, false), ["sound"]);
    assert_eq!(findings(&pgn.replace("Qc8#", "Qc2"), true)[0], "unsound");
}
