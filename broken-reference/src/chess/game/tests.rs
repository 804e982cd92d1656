//! Each control changes the answer to its question, and answers those of the others.

use std::collections::BTreeSet;

use fourmen_reference::chess::game::{Probe, Rules, Solver, Standard};
use fourmen_reference::chess::{self, Value, zeroing};

use super::{CONTROLS, Control};

/// On 8x8 the tables call everything a draw, so only moves, FENs and clocks can differ there.
fn ask(rules: &'static dyn Rules, question: &Control) -> Probe {
    let (mut to_mate, mut to_zeroing) = (chess::Solver::new(), zeroing::Solver::new(100).unwrap());
    let tables = |fen: &str| match fen.split('/').count() {
        8 => (Value::Draw, Value::Draw),
        _ => (
            to_mate.probe(fen).unwrap().value,
            to_zeroing.probe(fen).unwrap().value,
        ),
    };
    let mut solver = Solver::new(rules, 100, tables);
    solver.probe(question.fen, question.moves).unwrap()
}

#[test]
fn each_control_changes_its_own_answer_and_no_two_agree_on_all() {
    let answers = |rules| Vec::from_iter(CONTROLS.iter().map(|question| ask(rules, question)));
    let right = answers(&Standard);
    let mut seen = BTreeSet::new();
    for (own, control) in CONTROLS.iter().enumerate() {
        let found = answers(control.rules);
        assert_ne!(found[own], right[own], "{}", control.name);
        assert!(seen.insert(format!("{found:?}")), "{}", control.name);
    }
}

#[test]
fn nobody_wins_by_castling_into_check() {
    let control = CONTROLS
        .iter()
        .find(|it| it.name == "castling-into-check")
        .unwrap();
    let moves = ask(control.rules, control).moves;
    let castling = moves.iter().find(|legal| legal.uci == "e1c1").unwrap();
    assert_eq!((castling.dtm, castling.category), (Value::Invalid, "draw"));
}
