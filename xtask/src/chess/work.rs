//! What a few solves cost, counted and not timed, so that a slower kernel shows as a diff.

use anyhow::Result;
use fourmen_compare::ending::Keys as _;
use fourmen_compare::facts::Facts;
use fourmen_compare::solvers;
use fourmen_engine::chess::{Options, TableKey};

use crate::gate::Tier;
use crate::snapshot::{Rows, Snapshot};

/// A lone king, an armed defender, pawns on one side and on both, and five men.
const ENDINGS: [(&str, &str); 5] = [
    ("KBNvK", "8x8"),
    ("KQvKR", "8x8"),
    ("KRvKP", "6x6"),
    ("KPvKP", "4x8"),
    ("KRPvKR", "4x5"),
];

pub fn snapshot() -> Snapshot {
    let to_mate = ENDINGS.map(|(material, board)| TableKey::named(material, board));
    let rows = [to_mate, to_mate.map(|ending| ending.under(100))].concat();
    Snapshot {
        name: "work/chess".into(),
        tier: Some(Tier::Quick),
        take: Box::new(move |cx| {
            let row =
                |&ending: &TableKey| Ok((ending.to_string(), count(ending, Options::default())?));
            cx.each(&rows, row).map(Rows)
        }),
        // No reference has a say in what the engine's method costs.
        confirm: Box::new(|_, _| Ok(())),
    }
}

fn count(ending: TableKey, options: Options) -> Result<Facts> {
    let report = ending
        .solve(&solvers::tablebase(options.threads(1)))?
        .report();
    Ok(Facts::default()
        .with("rounds", report.rounds)
        .with("words_read", report.operations))
}

#[cfg(test)]
mod tests {
    use fourmen_engine::chess::Kernel;

    use super::*;

    #[test]
    fn the_count_is_alike_on_every_processor_and_grows_with_a_slower_method() {
        let count = |options| count(TableKey::named("KRvKP", "6x6"), options).unwrap();
        let usual = count(Options::default());
        for kernel in Kernel::available() {
            assert_eq!(count(Options::default().kernel(kernel)), usual);
        }
        let slower = count(Options::default().smallest_parts());
        let rounds = |facts: &Facts| facts.get("rounds").unwrap().parse::<u64>().unwrap();
        assert!(rounds(&slower) > rounds(&usual), "{slower} and {usual}");
    }
}
