//! The ranked moves of every battery position against the reference.

use anyhow::{Result, ensure};
use fourmen_compare::moves::{Tally, compare};
use fourmen_compare::solvers;

use super::Chess;
use crate::game::battery_rows;
use crate::gate::{Context, Tier};

/// One row is far larger than the rest, so rows are shared out in this many parts. The lower tiers
/// take a sample.
const PARTS: usize = 4;

pub fn check(cx: &Context) -> Result<String> {
    let (taken, parts) = match cx.tier {
        Tier::Quick => (1, 4 * PARTS),
        Tier::Default => (1, PARTS),
        _ => (PARTS, PARTS),
    };
    let rows = battery_rows::<Chess>(cx.tier).into_iter();
    let jobs = Vec::from_iter(rows.flat_map(|row| (0..taken).map(move |part| (row, part))));
    let tallies = cx.each(&jobs, |&(row, part)| {
        compare(row, part, parts, solvers::reference_solver(row))
    })?;
    sum_up(cx, &tallies)
}

/// The rows with en passant are too slow for the quick tier.
pub(super) fn sum_up(cx: &Context, tallies: &[Tally]) -> Result<String> {
    let positions: usize = tallies.iter().map(|tally| tally.positions).sum();
    let rights: usize = tallies.iter().map(|tally| tally.en_passant_rights).sum();
    ensure!(
        rights > 0 || cx.tier == Tier::Quick,
        "no position with an en passant right was reached"
    );
    Ok(format!(
        "{positions} positions, and {rights} with an en passant right"
    ))
}

#[cfg(test)]
mod tests {
    use fourmen_broken_reference::chess::WrongRule;
    use fourmen_compare::ending::Keys as _;
    use fourmen_engine::chess::TableKey;

    use super::*;
    use crate::support::expect::assert_red;

    #[test]
    fn a_missing_move_is_red() {
        let solver = WrongRule::named("queen-promotion-only").unwrap().solver();
        assert_red(
            compare(TableKey::named("KPvK", "3x3"), 0, 1, solver),
            "engine draw, reference nothing",
        );
    }
}
