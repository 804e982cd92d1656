//! Positions that can be checked by hand, and figures from a solver written apart from this one.

use super::table::encode;
use super::{Probe, ProbedMove, Solver};
use crate::chess::{self, Value};

fn probe(rule_plies: u16, fen: &str) -> Probe {
    Solver::new(rule_plies).unwrap().probe(fen).unwrap()
}

fn after<'a>(probe: &'a Probe, uci: &str) -> &'a ProbedMove {
    probe.moves.iter().find(|legal| legal.uci == uci).unwrap()
}

#[test]
fn a_rule_has_2_to_250_plies() {
    let accepted = [1, 2, 250, 251].map(|plies| Solver::new(plies).is_ok());
    assert_eq!(accepted, [false, true, true, false]);
}

#[test]
fn bad_materials_boards_and_fens_are_refused() {
    let mut solver = Solver::new(100).unwrap();
    assert!(solver.solve("KXK", 3, 3).is_err());
    assert!(solver.solve("KQK", 2, 3).is_err());
    assert!(solver.probe("k2/1Q1/2K w").is_err());
    assert!(solver.probe("k2/2Q/1K1 w - - -1 1").is_err());
}

#[test]
fn mate_counts_on_the_last_ply_and_not_after_it() {
    for (fen, value, category) in [
        ("k2/2Q/1K1 w", Value::Win(1), "win"),
        ("k2/2Q/1K1 w - - 99 1", Value::Win(1), "win"),
        ("k2/2Q/1K1 w - - 100 1", Value::Win(1), "cursed-win"),
        ("k2/2Q/1K1 w - - 4294967295 1", Value::Win(1), "cursed-win"),
        ("k2/1Q1/2K b - - 150 1", Value::Loss(0), "loss"),
        ("k2/2Q/1K1 b - - 150 1", Value::Draw, "draw"),
    ] {
        let found = probe(100, fen);
        assert_eq!((found.value, found.category), (value, category), "{fen}");
    }
}

#[test]
fn a_dead_position_is_drawn_and_has_no_moves() {
    let dead = probe(100, "k2/3/1BK w");
    assert_eq!((dead.value, dead.moves.len()), (Value::Draw, 0));
}

#[test]
fn a_forced_capture_costs_one_ply_or_more_than_the_rule_allows() {
    let must_take_the_queen = "k3/1Q2/3R/3K b";
    let rook_alone = probe(100, must_take_the_queen).moves[0].value;
    let needed = rook_alone.plies().unwrap();

    let in_time = probe(needed, must_take_the_queen);
    assert_eq!((in_time.value, in_time.category), (Value::Loss(1), "loss"));
    let late = probe(needed - 1, must_take_the_queen);
    assert_eq!(late.value, Value::Loss(needed));
    assert_eq!(late.category, "blessed-loss");
    assert_eq!(late.moves[0].category, "cursed-win");
}

#[test]
fn a_pawn_move_resets_the_clock_and_a_king_move_advances_it() {
    let found = probe(100, "4/P3/4/K2k w - - 99 1");
    assert_eq!((found.value, found.category), (Value::Win(1), "win"));
    assert!(found.moves.is_sorted_by_key(|legal| &legal.uci));
    let [promotion, waiting] = ["a3a4q", "a1a2"].map(|uci| after(&found, uci));
    assert_eq!((promotion.zeroing, promotion.category), (true, "loss"));
    assert_eq!((waiting.zeroing, waiting.category), (false, "blessed-loss"));
}

#[test]
fn without_zeroing_moves_the_distance_is_that_to_mate() {
    let to_zeroing = Solver::new(4).unwrap().solve("KRK", 4, 4).unwrap();
    let to_mate = chess::Solver::new().solve("KRK", 4, 4).unwrap();
    assert_eq!(to_zeroing.values(), to_mate.values());
    assert_eq!(
        to_zeroing.counts().deepest_fen,
        to_mate.counts().deepest_fen
    );
}

#[test]
fn wins_losses_and_draws_are_those_of_the_distance_to_mate() {
    for (material, width, height) in [("KPKP", 3, 4), ("KPK", 3, 8), ("KKRN", 4, 3)] {
        let to_zeroing = Solver::new(3).unwrap().solve(material, width, height);
        let to_mate = chess::Solver::new().solve(material, width, height);
        let kinds = |values: &[Value]| Vec::from_iter(values.iter().map(std::mem::discriminant));
        assert!(kinds(to_zeroing.unwrap().values()) == kinds(to_mate.unwrap().values()));
    }
}

#[test]
fn opposing_pawns_have_the_known_counts_and_fingerprint() {
    let counts = Solver::new(6)
        .unwrap()
        .solve("KPKP", 4, 4)
        .unwrap()
        .counts();
    assert_eq!((counts.won, counts.cursed_wins), (6404, 960));
    assert_eq!((counts.lost, counts.blessed_losses), (1604, 400));
    assert_eq!((counts.draws, counts.invalid), (4376, 118_688));
    assert_eq!((counts.rule_plies, counts.deepest_plies), (6, Some(11)));
    assert!(counts.fingerprint.starts_with("b7328736e89cd72c"));
    assert_eq!(counts.win_histogram[7..].iter().sum::<u64>(), 960);
    assert_eq!(counts.loss_histogram[7..].iter().sum::<u64>(), 400);
}

#[test]
fn a_table_without_a_mate_has_no_depth() {
    let counts = Solver::new(6).unwrap().solve("KNK", 3, 3).unwrap().counts();
    assert_eq!((counts.deepest_plies, counts.deepest_fen), (None, None));
    assert!(counts.win_histogram.is_empty() && counts.loss_histogram.is_empty());
}

#[test]
fn codes_from_255_on_take_three_bytes() {
    use Value::{Draw, Invalid, Loss, Win};
    assert_eq!(encode(&[Invalid, Draw, Loss(0), Win(1)]), [0, 1, 2, 3]);
    assert_eq!(encode(&[Win(126), Loss(126)]), [253, 254]);
    assert_eq!(encode(&[Win(127), Loss(127)]), [255, 255, 0, 255, 0, 1]);
}
