//! Each wrong rule is wrong in the way its name says, and its battery notices.

use std::collections::BTreeSet;

use fourmen_reference::chess::{Counts, Probe, Solver, Value};

use super::{Group, WRONG_RULES, WrongRule};

/// The correct solver, then the one with the named mistake.
fn solvers(name: &str) -> [Solver; 2] {
    [Solver::new(), WrongRule::named(name).unwrap().solver()]
}

fn probes(name: &str, fen: &str) -> [Probe; 2] {
    solvers(name).map(|mut solver| solver.probe(fen).unwrap())
}

fn values(name: &str, fen: &str) -> [Value; 2] {
    probes(name, fen).map(|probe| probe.value)
}

fn counts(name: &str, material: &str) -> [Counts; 2] {
    solvers(name).map(|mut solver| solver.solve(material, 4, 3).unwrap().counts())
}

fn allows(probe: &Probe, uci: &str) -> bool {
    probe.moves.iter().any(|legal| legal.uci == uci)
}

#[test]
fn wrong_rules_allow_the_illegal_moves_they_name() {
    for (name, fen, uci) in [
        ("kings-may-touch", "k3/4/K2R b", "a3a2"),
        ("sliders-jump", "3k/4/RK2 w", "a1c1"),
        ("king-hides-behind-itself", "R1k1/4/K3 b", "c3d3"),
        ("defended-man-can-be-taken", "k2/1Q1/2K b", "a3b2"),
        ("moves-wrap-round-the-edge", "1k2/4/4/1K1R w", "d1a2"),
        ("double-step-jumps", "3/3/3/3/3/k2/P2/K2 w", "a2a4"),
        ("pins-ignored", "r1k/3/R2/K2 w", "a2b2"),
    ] {
        let allowed = probes(name, fen).map(|probe| allows(&probe, uci));
        assert_eq!(allowed, [false, true], "{name}");
    }
}

#[test]
fn wrong_rules_forbid_the_legal_moves_they_name() {
    for (name, fen, uci) in [
        ("no-captures", "k3/1Q2/3K b", "a3b2"),
        ("queen-promotion-only", "4/k1P1/4/K3 w", "c3c4r"),
    ] {
        let allowed = probes(name, fen).map(|probe| allows(&probe, uci));
        assert_eq!(allowed, [true, false], "{name}");
    }
}

#[test]
fn stalemate_becomes_mate() {
    let found = values("stalemate-as-mate", "k2/2Q/1K1 b");
    assert_eq!(found, [Value::Draw, Value::Loss(0)]);
}

#[test]
fn a_forced_capture_draws_or_restarts_the_distance() {
    let must_take_the_queen = "k3/1Q2/3R/3K b";
    let [right, drawn] = values("every-capture-draws", must_take_the_queen);
    let [_, restarted] = values("distance-restarts-at-capture", must_take_the_queen);
    assert!(matches!(right, Value::Loss(4..)));
    assert_eq!((drawn, restarted), (Value::Draw, Value::Loss(2)));
}

#[test]
fn the_fastest_loss_keeps_the_outcomes_and_shortens_the_mates() {
    let [right, wrong] = counts("fastest-loss", "KBNK");
    assert_eq!((right.won, right.lost), (wrong.won, wrong.lost));
    assert!(wrong.deepest_plies < right.deepest_plies);
}

#[test]
fn playing_on_in_dead_positions_shows_only_in_unique_defences() {
    for material in ["KBK", "KNK"] {
        let [right, mut wrong] = counts("no-dead-positions", material);
        assert!(wrong.unique_defence_draws > 0);
        wrong.unique_defence_draws = 0;
        assert_eq!(right, wrong);
    }
}

#[test]
fn a_stretched_dead_position_rule_ends_games_that_go_on() {
    for (name, fen, stretched) in [
        ("two-knights-are-dead", "k3/4/4/NN1K w", true),
        ("two-knights-are-dead", "kn2/4/4/2NK w", false),
        ("like-bishops-are-dead", "k3/4/4/B1BK w", true),
        ("like-bishops-are-dead", "k3/4/4/BB1K w", false),
    ] {
        let dead = probes(name, fen).map(|probe| probe.dead);
        assert_eq!(dead, [false, stretched], "{name}: {fen}");
    }
}

#[test]
fn the_en_passant_mistakes_share_a_table_and_differ_on_a_fen_with_the_right() {
    let mut correct = Solver::new();
    let with_right = "2k/3/3/3/Pp1/3/3/2K b - a3";
    assert!(allows(&correct.probe(with_right).unwrap(), "b4a3"));

    let [never, forgetful] = ["no-en-passant", "double-step-forgets-en-passant"].map(|name| {
        let wrong = WrongRule::named(name).unwrap();
        let mut solver = wrong.solver_reusing(&correct);
        let fingerprint = wrong.exposed_by().solve(&mut solver).unwrap().fingerprint();
        let takes = allows(&solver.probe(with_right).unwrap(), "b4a3");
        (fingerprint, takes)
    });
    assert_eq!((never.1, forgetful.1), (false, true));
    assert_eq!(never.0, forgetful.0);
    assert_ne!(never.0, correct.solve("KPKP", 3, 8).unwrap().fingerprint());
}

#[test]
fn every_other_wrong_rule_changes_the_row_it_names() {
    let mut correct = Solver::new();
    for wrong in WRONG_RULES {
        let row = wrong.exposed_by();
        if row.name != "en-passant" {
            let right = row.solve(&mut correct).unwrap().counts();
            let found = row.solve(&mut wrong.solver()).unwrap().counts();
            assert_ne!(found, right, "{}", wrong.name);
        }
    }
}

#[test]
fn every_wrong_rule_finishes_on_pawns_and_reusing_tables_changes_nothing() {
    let tables = [("KPKP", 3, 3), ("KPK", 3, 8), ("KKP", 8, 3)];
    let mut correct = Solver::new();
    for (material, width, height) in tables {
        correct.solve(material, width, height).unwrap();
        for wrong in WRONG_RULES {
            let [alone, reusing] = [wrong.solver(), wrong.solver_reusing(&correct)]
                .map(|mut solver| solver.solve(material, width, height).unwrap().counts());
            assert_eq!(alone, reusing, "{} on {material}", wrong.name);
        }
    }
}

#[test]
fn the_lone_king_battery_has_eleven_different_tables() {
    let rows = Group::LoneKing.battery();
    let fingerprints: BTreeSet<String> = rows
        .iter()
        .map(|row| row.solve(&mut Solver::new()).unwrap().fingerprint())
        .collect();
    assert_eq!((rows.len(), fingerprints.len()), (11, 11));
}

#[test]
fn names_are_kebab_case_and_unique() {
    let rows = Group::ALL.iter().flat_map(|group| group.battery());
    let rules = WRONG_RULES.iter().map(|wrong| wrong.name);
    let mut seen = BTreeSet::new();
    for name in rules.chain(rows.map(|row| row.name)) {
        assert!(name.chars().all(|c| c.is_ascii_lowercase() || c == '-'));
        assert!(seen.insert(name), "{name} is used twice");
    }
}
