//! Which games are kept as snapshots.

use fourmen_reference::chomp::{BigRational, Sides};

use super::row::Row;
use crate::game::SnapshotRows;
use crate::gate::Tier;

pub fn all() -> Vec<SnapshotRows<Row>> {
    let snapshot = |stem: &str, tier, rows| SnapshotRows {
        name: format!("chomp/{stem}"),
        tier,
        rows,
    };
    vec![
        snapshot("bars", Tier::Quick, bars()),
        snapshot("variants", Tier::Quick, variants()),
        snapshot("large", Tier::Default, large()),
    ]
}

/// Every bar up to 6x8 that is no taller than wide, and a few that are.
fn bars() -> Vec<Row> {
    let wide = (1..=6).flat_map(|rows| (rows..=8).map(move |columns| format!("{rows}x{columns}")));
    let others = ["7x2", "8x5", "5,3,2", "9,7,7,4,1", "4,4,3,3,2,2,1"].map(str::to_owned);
    wide.chain(others).map(Row::ordinary).collect()
}

fn variants() -> Vec<Row> {
    let mut rows = Vec::new();
    for start in [
        "2x2",
        "3x5",
        "6x4",
        "6,5,3,3,1",
        "2x2x2",
        "2x3x4",
        "2x2x2x3",
    ] {
        let dimensions = start.split('x').count().max(2);
        let with = |change: &dyn Fn(&mut Row)| {
            let mut row = Row::ordinary(start);
            change(&mut row);
            row
        };
        rows.extend([
            with(&|row| row.grundy = true),
            with(&|row| row.variant.misere = true),
            with(&|row| row.variant.poison = Some([vec![1; dimensions - 1], vec![2]].concat())),
            with(&|row| row.variant.slip = Some(BigRational::new(1.into(), 4.into()))),
            // Only a flat bar has a diagonal; a solid gets the ordinary game.
            with(&|row| row.variant.partisan = (dimensions == 2).then_some(Sides::Diagonal)),
        ]);
    }
    rows
}

/// Large enough for several leaves of the fingerprint and several levels of the sweep.
fn large() -> Vec<Row> {
    let starts = [
        "6x13",
        "8x10",
        "9x10",
        "3x75",
        "19x6",
        "14,13,11,11,9,8,6,5,2",
        "3x3x4",
    ];
    starts.map(Row::ordinary).to_vec()
}
