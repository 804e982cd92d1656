//! Solvers with a wrong rule, in `probe`.

use fourmen_broken_reference::chess::{WRONG_RULES, WrongRule, zeroing as broken_zeroing};
use fourmen_engine::chess::Position;
use fourmen_reference::chess::{self as reference, Kind, Move, Rules, Solver, Standard, Value};

use crate::user::*;

fn line_of(value: Value) -> String {
    match value {
        Value::Win(plies) => format!("win {plies}\n"),
        Value::Loss(plies) => format!("loss {plies}\n"),
        _ => "draw\n".into(),
    }
}

fn judge_solver(options: &str, mut solver: Solver) -> Run {
    let answer = move |fen: &str| {
        Some(line_of(
            solver.probe(fen).map_or(Value::Draw, |it| it.value),
        ))
    };
    program(&format!("probe {options} --json"), answer)
}

/// The rules that it lists, with the first as its diagnosis.
fn hints(run: Run) -> Vec<String> {
    let json = run.exits(1).json();
    let hints = json["hints"].as_array().unwrap();
    assert_eq!(json["diagnosis"], json["hints"][0]["name"]);
    hints
        .iter()
        .map(|hint| hint["name"].as_str().unwrap().into())
        .collect()
}

#[test]
fn each_wrong_rule_that_changes_a_value_is_named() {
    let mut faults = Vec::new();
    for rule in WRONG_RULES {
        let row = rule.exposed_by();
        let options = format!(
            "--ending {} --board {}x{} --sample 3000",
            row.material, row.width, row.height
        );
        let run = judge_solver(&options, rule.solver());
        if matches!(rule.name, "no-dead-positions" | "like-bishops-are-dead") {
            run.exits(0);
            continue;
        }
        let named = hints(run);
        faults.extend((named != [rule.name]).then(|| format!("{rule}: {named:?}")));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn each_wrong_reading_of_the_fifty_move_rule_is_named() {
    let mut faults = Vec::new();
    for rule in broken_zeroing::WRONG_RULES
        .iter()
        .filter(|it| it.name != "en-passant-ignored")
    {
        let row = rule.exposed_by();
        let (board, plies) = (format!("{}x{}", row.width, row.height), row.rule_plies);
        let options = format!(
            "probe --ending {} --board {board} --metric dtz --rule-plies {plies} --json",
            row.material
        );
        let mut solver = rule.solver(plies).unwrap();
        let named = hints(program(&options, move |fen| {
            Some(line_of(solver.probe(fen).ok()?.value))
        }));
        faults.extend((named != [rule.name]).then(|| format!("{rule}: {named:?}")));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn a_wrong_rule_is_named_on_the_ordinary_board_and_from_results_alone() {
    let solver = || WrongRule::named("stalemate-as-mate").unwrap().solver();
    assert_eq!(
        hints(judge_solver("--ending KRK --sample 200", solver())),
        ["stalemate-as-mate"]
    );
    assert_eq!(
        hints(judge_solver(
            "--ending KPK --board 4x4 --metric wdl",
            solver()
        )),
        ["stalemate-as-mate"]
    );
}

#[test]
fn glue_that_drops_the_en_passant_field_is_named() {
    let without = |it: &Position| {
        line(mate(
            &Position::new(it.board(), it.turn(), it.pieces()).unwrap(),
        ))
    };
    let run = prober("--ending KPvKP --board 4x8 --sample 100 --json", without);
    assert_eq!(hints(run), ["no-en-passant"]);
}

/// In no catalogue.
struct RooksNeverRetreat;

impl Rules for RooksNeverRetreat {
    fn is_legal(
        &self,
        before: &reference::Position,
        mv: Move,
        after: &reference::Position,
    ) -> bool {
        Standard.is_legal(before, mv, after)
            && (mv.man.kind != Kind::Rook || mv.to.rank >= mv.from.rank)
    }
}

#[test]
fn an_unknown_mistake_is_traced_to_the_move_that_was_missed() {
    for options in [
        "--ending KRK --board 5x5",
        "--ending KRK --board 5x5 --sample 20",
    ] {
        let mut solver = Solver::with_rules(&RooksNeverRetreat);
        // It knows its own ending, and no other.
        let answer = |fen: &str| {
            let known = solver.probe(fen).ok().filter(|_| fen.contains('R'));
            known.map(|it| line_of(it.value))
        };
        let json = program(&format!("probe {options} --json"), answer)
            .exits(1)
            .json();
        assert!(
            json["diagnosis"].is_null() && json["error"].is_null(),
            "{json}"
        );
        let start: Position = json["origin"]["fen"].as_str().unwrap().parse().unwrap();
        let missed = start
            .parse_move(json["origin"]["missed_move"]["uci"].as_str().unwrap())
            .unwrap();
        assert!(
            start.san(missed).starts_with('R') && missed.to().rank() < missed.from().rank(),
            "{json}"
        );
        let after = start.play(missed);
        assert_eq!(
            line_of(solver.probe(&after.to_string()).unwrap().value).trim(),
            line(mate(&after))
        );
    }
}
