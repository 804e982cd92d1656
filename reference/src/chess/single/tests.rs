//! Agreement with whole tables, and larger positions that can be checked by hand.

use std::collections::BTreeSet;

use super::{Probe, Solver};
use crate::chess::{Value, zeroing};

const ROOMY: usize = 1 << 20;

/// The pawns wall each king in, and none can move or be taken.
const WALL: &str = "1k1/3/1p1/pPp/P1P/3/1K1 w";

fn probe(fen: &str) -> Probe {
    let mut solver = Solver::new(100, ROOMY).unwrap();
    solver.probe(fen).unwrap().unwrap()
}

/// Compares each valid position of a table at each clock, and returns the categories met.
fn compare(material: &str, width: u8, height: u8, rule_plies: u16) -> BTreeSet<&'static str> {
    let mut tables = zeroing::Solver::new(rule_plies).unwrap();
    let mut single = Solver::new(rule_plies, ROOMY).unwrap();
    let table = tables.solve(material, width, height).unwrap();
    let mut met = BTreeSet::new();
    for (index, &value) in table.values().iter().enumerate() {
        if value == Value::Invalid {
            continue;
        }
        let fen = table.fen(index).unwrap();
        for clock in [0, 1, rule_plies - 1, rule_plies] {
            let fen = fen.replace(" 0 1", &format!(" {clock} 1"));
            let category = tables.probe(&fen).unwrap().category;
            assert_eq!(
                single.probe(&fen),
                Ok(Some(Probe { value, category })),
                "{fen}"
            );
            met.insert(category);
        }
    }
    met
}

#[test]
fn it_agrees_with_whole_tables_under_a_short_rule() {
    assert_eq!(compare("KPK", 3, 5, 3).len(), 5);
    assert_eq!(compare("KRKP", 3, 3, 2).len(), 5);
}

#[test]
fn a_wall_of_pawns_is_drawn() {
    assert_eq!(probe(WALL).category, "draw");
}

#[test]
fn ten_men_and_a_right_to_take_en_passant() {
    // The pawn on b5 checks a king that has no square. Taking it in passing checks Black's king,
    // which has none either.
    let placement = "2R/k2/p1P/PpP/K2/P1q/3/3";
    let value = |right| probe(&format!("{placement} w - {right}")).value;
    assert_eq!((value("b6"), value("-")), (Value::Win(1), Value::Loss(0)));
}

#[test]
fn passing_the_cap_gives_no_answer() {
    let fen = "1k1/3/3/1P1/2K w";
    let mut roomy = Solver::new(100, ROOMY).unwrap();
    let answer = roomy.probe(fen).unwrap();
    assert!(answer.is_some());

    let needed = roomy.held();
    assert_eq!(Solver::new(100, needed).unwrap().probe(fen), Ok(answer));
    for cap in [0, needed / 2, needed - 1] {
        let mut tight = Solver::new(100, cap).unwrap();
        assert_eq!(tight.probe(fen), Ok(None));
        assert!(tight.held() <= cap);
    }
}

#[test]
fn a_second_question_shares_the_work() {
    let mut solver = Solver::new(100, ROOMY).unwrap();
    solver.probe(WALL).unwrap();
    let held = solver.held();
    solver.probe(&WALL.replace("1K1 w", "K2 b")).unwrap();
    assert_eq!(solver.held(), held);
}

#[test]
fn bad_rules_and_fens_are_refused() {
    assert!(Solver::new(1, ROOMY).is_err());
    let mut solver = Solver::new(100, ROOMY).unwrap();
    assert!(solver.probe("k2/1Q1/2K w").is_err());
    assert!(solver.probe("k2/ppp/ppp/PPP/3/K2 w").is_err());
}
