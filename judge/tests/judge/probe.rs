//! What `probe` asks, and what it reports.

use std::collections::HashSet;

use fourmen_engine::chess::{Options, Plies, Position, Role, Rule, Tablebase, Value};
use serde_json::json;

use crate::user::*;

/// The positions that a sound prober is asked about.
fn asked(options: &str, value: impl Fn(&Position) -> Value + Sync) -> Vec<Position> {
    let mut asked = Vec::new();
    let answer = |position: &Position| {
        asked.push(*position);
        line(value(position))
    };
    let json = prober(&format!("{options} --json"), answer).exits(0).json();
    assert_eq!(
        (&json["asked"], &json["wrong"]),
        (&json!(asked.len()), &json!(0))
    );
    assert_eq!(
        (&json["examples"], &json["diagnosis"]),
        (&json!([]), &json!(null))
    );
    assert_eq!(
        HashSet::<_>::from_iter(&asked).len(),
        asked.len(),
        "one was asked twice"
    );
    asked
}

#[test]
fn without_a_sample_every_valid_position_is_asked_in_the_colours_named() {
    let report = TABLES
        .solve("KvKP".parse().unwrap(), "4x5".parse().unwrap())
        .unwrap()
        .report();
    for sample in ["", "--sample 1000000"] {
        let asked = asked(&format!("--ending KvKP --board 4x5 {sample}"), mate);
        assert_eq!(asked.len() as u64, report.positions - report.invalid);
        assert!(asked.iter().all(|it| it.material() == report.material));
    }
}

#[test]
fn every_position_includes_those_with_an_en_passant_right() {
    let asked = asked("--ending KPvKP --board 3x8", mate);
    assert_eq!(
        asked.iter().filter(|it| it.en_passant().is_some()).count(),
        2092
    );
}

#[test]
fn a_sample_has_its_size_and_follows_its_seed() {
    let sample = |seed| asked(&format!("--ending KRK --sample 50 --seed {seed}"), mate);
    assert_eq!(
        (sample(1).len(), sample(1)[0].board().to_string()),
        (50, "8x8".into())
    );
    assert_eq!(sample(1), sample(1));
    assert_ne!(sample(1), sample(2));
}

#[test]
fn even_the_smallest_sample_has_the_hard_kinds() {
    type Test<'a> = &'a dyn Fn(&Position) -> bool;
    let has = |options: &str, kinds: &[(&str, Test)]| {
        let asked = asked(&format!("{options} --sample 1"), mate);
        for (name, is_such) in kinds {
            assert!(asked.iter().any(is_such), "{options}: no {name}");
        }
    };
    let best = |it: &Position| {
        TABLES
            .analyse(it)
            .unwrap()
            .moves
            .first()
            .map(|best| best.mv)
    };
    let without_right = |it: &Position| Position::new(it.board(), it.turn(), it.pieces()).unwrap();
    has(
        "--ending KPK",
        &[
            ("stalemate", &|it| it.is_stalemate()),
            ("deepest", &|it| mate(it) == Value::Loss(Plies(56))),
            ("under-promotion", &|it| {
                best(it).and_then(|mv| mv.promotion()) == Some(Role::Rook)
            }),
        ],
    );
    has(
        "--ending KRvKQ",
        &[
            ("mate", &|it| it.is_checkmate()),
            ("deepest", &|it| mate(it) == Value::Loss(Plies(70))),
            ("capture", &|it| {
                best(it).is_some_and(|mv| it.piece_at(mv.to()).is_some())
            }),
        ],
    );
    has("--ending KBvKR", &[("stalemate", &|it| it.is_stalemate())]);
    has(
        "--ending KPvKP --board 4x8",
        &[("en passant", &|it| mate(it) != mate(&without_right(it)))],
    );
}

#[test]
fn a_sample_has_both_sides_of_the_edge_of_the_rule() {
    let value = |position: &Position| zeroing(position, 100);
    let asked = asked(
        "--ending KNNvKN --board 3x7 --metric dtz --sample 64",
        value,
    );
    for plies in [99, 100, 101, 102, 132] {
        assert!(
            asked
                .iter()
                .any(|it| value(it).plies() == Some(Plies(plies))),
            "{plies}"
        );
    }
}

#[test]
fn results_alone_ignore_the_rule_unless_asked() {
    let options = "--ending KNNvKN --board 3x7 --metric wdl --sample 200 --json";
    let pure = |it: &Position| mate(it).category().to_string();
    let ruled = |it: &Position| match zeroing(it, 100).plies() {
        Some(Plies(101..)) => "draw".into(),
        _ => pure(it),
    };
    prober(options, pure).exits(0);
    prober(&format!("{options} --fifty"), ruled).exits(0);
    assert_eq!(prober(options, ruled).diagnosis(), "cursed-as-draw");
    assert_eq!(
        prober(&format!("{options} --fifty"), pure).diagnosis(),
        "cursed-as-win"
    );
}

#[test]
fn syzygys_rounding_passes_only_when_lenient() {
    let options = "--ending KRK --board 5x5 --metric dtz --sample 400";
    let rounded = |it: &Position| {
        line_with(zeroing(it, 100), |plies| {
            plies - i32::from(plies > 9 && plies % 2 == 0)
        })
    };
    prober(options, rounded)
        .exits(1)
        .prints("--lenient allows it");
    prober(&format!("{options} --lenient"), rounded).exits(0);
    let long = |it: &Position| line_with(zeroing(it, 100), |plies| plies + 1);
    prober(&format!("{options} --lenient"), long).exits(1);
}

#[test]
fn one_wrong_answer_is_found_drawn_and_given_no_name() {
    let spoilt: Position = "k3/2K1/4/1R2 w".parse().unwrap();
    let answer = |it: &Position| {
        if *it == spoilt {
            "draw".into()
        } else {
            line(mate(it))
        }
    };
    let run = prober("--ending KRK --board 4x4 --junit out.xml", answer).exits(1);
    assert!(
        run.file("out.xml")
            .contains(r#"<failure message="wrong in 1 of "#)
    );
    run.prints("4  k . . .    k3/2K1/4/1R2 w - - 0 1\n")
        .prints("3  . . K .    yours: draw; correct: win 1\n")
        .prints("No catalogued mistake")
        .prints("it missed Ra1#");
    let json = prober("--ending KRK --board 4x4 --json", answer).json();
    let example = json!({"fen": spoilt.to_string(), "expected": "win 1", "answered": "draw"});
    assert_eq!(
        (&json["wrong"], &json["examples"]),
        (&json!(1), &json!([example]))
    );
    assert_eq!(
        (&json["diagnosis"], &json["hints"]),
        (&json!(null), &json!([]))
    );
    assert_eq!(json["origin"]["wrong_successors"], 0);
}

#[test]
fn bad_options_have_status_2_and_start_nothing() {
    for (options, cause) in [
        ("probe --ending KXK", "unknown material"),
        ("probe --ending KRK --board 9x9", "out of range"),
        ("probe --ending KQRBvKRB", "too many men"),
        (
            "probe --ending KRRvKNN --sample 5",
            "run `fourmen generate KRRvKNN`",
        ),
        ("probe --ending KRK --sample 0", "--sample"),
        ("probe --ending KRK --fifty", "--fifty needs --metric wdl"),
        ("probe --ending KRK --rule-plies 60", "--rule-plies needs"),
        ("stream --ending KRRvKNN", "too long to compare"),
        ("--battery none", "--battery"),
        ("uci --ending KBK", "nothing to play"),
        ("uci --file /dev/null", "/dev/null holds no position"),
        ("uci --file nowhere.epd", "cannot open nowhere.epd"),
    ] {
        let run = script(options, "touch started").exits(2).tells(cause);
        assert!(!run.path("started").exists(), "{options}");
    }
}

#[test]
fn syzygys_files_give_the_right_values_where_no_table_is_stored() {
    let files = tempfile::tempdir().unwrap();
    let writer = Tablebase::new(Options::default().dir(files.path()));
    writer.generate_syzygy("KNNNvK".parse().unwrap()).unwrap();
    let options = format!(
        "--ending KvKNNN --sample 60 --no-generate --json --syzygy {}",
        files.path().display()
    );
    let value = |position: &Position| {
        writer
            .probe_dtz(position, Rule::FIFTY_MOVES)
            .unwrap()
            .distance()
    };
    let right = prober(&format!("{options} --metric dtz"), |it| line(value(it))).exits(0);
    assert!(right.json()["asked"].as_u64() >= Some(60) && !right.path("tables").exists());
    prober(&format!("{options} --metric wdl"), |it| {
        value(it).category().to_string()
    })
    .exits(0);
    prober(&format!("{options} --metric dtz"), |it| {
        line_with(value(it), |plies| plies + 2)
    })
    .exits(1);
}

#[test]
fn many_endings_give_one_report_that_names_those_which_fail() {
    let json = prober("--men 3 --board 4x4 --sample 20 --json", |it| {
        line(mate(it))
    })
    .exits(0)
    .json();
    assert_eq!(
        (&json["asked"], json["endings"].as_array().unwrap().len()),
        (&json!(100), 5)
    );
    let is_pawnless = |it: &Position| !it.material().has_pawns();
    let answer = |it: &Position| {
        line_with(mate(it), |plies| {
            if is_pawnless(it) {
                plies
            } else {
                (plies + 1) / 2
            }
        })
    };
    let json = prober(
        "--ending KRK,KPK --board 4x4 --json --junit all.xml",
        answer,
    )
    .exits(1);
    assert!(json.file("all.xml").contains("KRvK 4x4") && json.file("all.xml").contains("KPvK 4x4"));
    let json = json.json();
    assert_eq!(
        [&json["endings"][0]["passed"], &json["endings"][1]["passed"]],
        [true, false]
    );
    assert!(json["diagnosis"].is_string() && json["diagnosis"] == json["endings"][1]["diagnosis"]);
}

#[test]
fn a_program_that_fails_at_one_ending_is_started_again_and_a_mute_one_is_not_for_long() {
    let options = "probe --ending KBK,KRK,KNK --board 3x3";
    let run = script(
        options,
        "while read fen; do case $fen in *R*) exit;; *) echo draw;; esac; done",
    );
    run.exits(1)
        .prints("PASS  KNvK")
        .prints("3 endings")
        .prints(", in KRvK\n");
    script(options, "true")
        .exits(1)
        .prints("2 endings")
        .tells("the other endings are not asked");
}
