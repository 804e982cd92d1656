//! The ranked moves of every battery position against the reference.

use anyhow::{Result, ensure};
use fourmen_compare::ending::Ending;
use fourmen_compare::moves::{Tally, compare};
use fourmen_compare::solvers;

use crate::gate::Context;

/// One row is far larger than the rest, so rows are shared out in this many parts.
const PARTS: usize = 4;

pub fn check(cx: &Context) -> Result<String> {
    let rows = Ending::in_batteries().into_iter();
    let parts: Vec<_> = rows
        .flat_map(|row| (0..PARTS).map(move |part| (row, part)))
        .collect();
    let tallies = cx.each(&parts, |&(row, part)| {
        compare(row, part, PARTS, solvers::reference_solver(row))
    })?;
    sum_up(&tallies)
}

pub(super) fn sum_up(tallies: &[Tally]) -> Result<String> {
    let positions: usize = tallies.iter().map(|tally| tally.positions).sum();
    let rights: usize = tallies.iter().map(|tally| tally.en_passant_rights).sum();
    ensure!(
        rights > 0,
        "no position with an en passant right was reached"
    );
    Ok(format!(
        "{positions} positions, and {rights} with an en passant right"
    ))
}

#[cfg(test)]
mod tests {
    use fourmen_broken_reference::chess::WrongRule;

    use super::*;
    use crate::support::expect::assert_red;

    #[test]
    fn a_missing_move_is_red() {
        let solver = WrongRule::named("queen-promotion-only").unwrap().solver();
        assert_red(
            compare(Ending::named("KPvK", "3x3"), 0, 1, solver),
            "engine draw, reference nothing",
        );
    }
}
