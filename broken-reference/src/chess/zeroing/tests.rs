//! Each wrong rule is wrong in the way its name says, and the battery notices.

use std::collections::BTreeSet;

use fourmen_reference::chess::Value;
use fourmen_reference::chess::zeroing::{Counts, Probe, Solver};

use super::{BATTERY, Row, WRONG_RULES, WrongRule};

/// Every row but the one that takes seconds.
fn cheap_rows() -> impl Iterator<Item = &'static Row> {
    BATTERY.iter().filter(|row| row.name != "en-passant")
}

fn counts(row: &Row, solver: &mut Solver) -> Counts {
    row.solve(solver).unwrap().counts()
}

fn correct(row: &Row) -> Solver {
    Solver::new(row.rule_plies).unwrap()
}

/// The correct answer, then the one with the named mistake.
fn probes(name: &str, rule_plies: u16, fen: &str) -> [Probe; 2] {
    let wrong = WrongRule::named(name).unwrap();
    [Solver::new(rule_plies), wrong.solver(rule_plies)]
        .map(|solver| solver.unwrap().probe(fen).unwrap())
}

const MUST_TAKE_THE_QUEEN: &str = "k3/1Q2/3R/3K b";
const WINS_BY_TAKING_THE_ROOK: &str = "2k1/4/r3/K2R w";

#[test]
fn the_distance_runs_on_through_the_zeroing_moves_that_a_wrong_rule_names() {
    let wins_by_promoting = "4/P3/4/K2k w";
    for (name, fen, runs_on) in [
        ("pawn-move-does-not-zero", wins_by_promoting, true),
        ("pawn-move-does-not-zero", MUST_TAKE_THE_QUEEN, false),
        ("capture-does-not-zero", wins_by_promoting, false),
        ("capture-does-not-zero", MUST_TAKE_THE_QUEEN, true),
        ("forced-zeroing-valued-as-quiet", MUST_TAKE_THE_QUEEN, true),
        ("forced-zeroing-valued-as-quiet", wins_by_promoting, false),
    ] {
        let [right, wrong] = probes(name, 100, fen).map(|probe| probe.value.plies().unwrap());
        assert_eq!((right, wrong > 1), (1, runs_on), "{name}: {fen}");
    }
}

#[test]
fn the_wrong_limits_disagree_about_the_last_ply() {
    let mates = |clock| format!("k2/2Q/1K1 w - - {clock} 1");
    let promotes = |clock| format!("4/P3/4/K2k w - - {clock} 1");
    for (name, fen, expected) in [
        ("limit-one-short", mates(99), ["win", "cursed-win"]),
        ("limit-one-short", promotes(99), ["win", "cursed-win"]),
        ("limit-one-long", mates(100), ["cursed-win", "win"]),
        ("last-ply-mate-does-not-count", mates(98), ["win"; 2]),
        (
            "last-ply-mate-does-not-count",
            mates(99),
            ["win", "cursed-win"],
        ),
        ("last-ply-mate-does-not-count", promotes(99), ["win"; 2]),
    ] {
        let found = probes(name, 100, &fen).map(|probe| probe.category);
        assert_eq!(found, expected, "{name}: {fen}");
    }
}

#[test]
fn a_capture_lifts_the_curse() {
    let found = probes("capture-into-cursed-win-wins", 2, WINS_BY_TAKING_THE_ROOK);
    assert_eq!(found.map(|probe| probe.value), [3, 1].map(Value::Win));
}

#[test]
fn the_cheap_rows_differ_and_the_rule_bites_in_each() {
    let mut fingerprints = BTreeSet::new();
    for row in cheap_rows() {
        let found = counts(row, &mut correct(row));
        assert!(found.cursed_wins + found.blessed_losses > 0, "{row:?}");
        assert!(fingerprints.insert(found.fingerprint), "{row:?}");
    }
}

#[test]
fn a_wrong_rule_changes_the_fingerprint_of_the_row_it_names() {
    for wrong in WRONG_RULES {
        let row = wrong.exposed_by();
        if wrong.name != "en-passant-ignored" {
            let right = counts(row, &mut correct(row));
            let found = counts(row, &mut wrong.solver(row.rule_plies).unwrap());
            assert_ne!(found.fingerprint, right.fingerprint, "{wrong}");
        }
    }
}

#[test]
fn no_two_wrong_rules_agree_and_reusing_tables_changes_nothing() {
    let mut results = vec![Vec::new(); WRONG_RULES.len()];
    for row in cheap_rows().filter(|row| row.name != "five-men") {
        let mut solved = correct(row);
        row.solve(&mut solved).unwrap();
        for (wrong, fingerprints) in WRONG_RULES.iter().zip(&mut results) {
            let alone = counts(row, &mut wrong.solver(row.rule_plies).unwrap());
            let reusing = counts(row, &mut wrong.solver_reusing(&solved));
            assert_eq!(alone, reusing, "{wrong} on {}", row.name);
            fingerprints.push(alone.fingerprint);
        }
    }
    assert_eq!(BTreeSet::from_iter(results).len(), 8);
}

#[test]
#[should_panic(expected = "needs a solver for")]
fn a_row_refuses_a_solver_with_another_rule_length() {
    let _ = BATTERY[0].solve(&mut Solver::new(100).unwrap());
}
