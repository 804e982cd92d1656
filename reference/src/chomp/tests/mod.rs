mod fingerprint;
mod ordinary;
mod refusals;
mod variants;

use super::{Cell, Impartial, Partisan, Sides, Solution, Stochastic, Table, Variant, solve};

fn ordinary() -> Variant {
    Variant::default()
}

fn misere(variant: Variant) -> Variant {
    Variant {
        misere: true,
        ..variant
    }
}

fn poisoned(cell: &[usize], variant: Variant) -> Variant {
    Variant {
        poison: Some(cell.to_vec()),
        ..variant
    }
}

fn split(sides: Sides) -> Variant {
    Variant {
        partisan: Some(sides),
        ..ordinary()
    }
}

fn sets(left: &[Cell], right: &[Cell]) -> Variant {
    split(Sides::Sets {
        left: left.iter().cloned().collect(),
        right: right.iter().cloned().collect(),
    })
}

fn slipping(slip: &str) -> Variant {
    Variant {
        slip: Some(slip.parse().unwrap()),
        ..ordinary()
    }
}

fn solution(start: &str, variant: Variant) -> Solution {
    solve(&start.parse().unwrap(), &variant).unwrap()
}

fn impartial(start: &str, variant: Variant) -> Table<Impartial> {
    match solution(start, variant) {
        Solution::Impartial(table) => table,
        other => panic!("not impartial: {other:?}"),
    }
}

fn partisan(start: &str, variant: Variant) -> Table<Partisan> {
    match solution(start, variant) {
        Solution::Partisan(table) => table,
        other => panic!("not partisan: {other:?}"),
    }
}

fn stochastic(start: &str, variant: Variant) -> Table<Stochastic> {
    match solution(start, variant) {
        Solution::Stochastic(table) => table,
        other => panic!("not stochastic: {other:?}"),
    }
}

fn winning_bites(start: &str, variant: Variant) -> Vec<Cell> {
    impartial(start, variant)
        .start()
        .verdict
        .winning_bites
        .clone()
}
