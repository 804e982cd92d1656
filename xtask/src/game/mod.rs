//! The machinery that serves every game: batteries, their controls, and snapshots.
//!
//! A game implements [`Game`]. Its checks are then [`battery::check`] and [`control::check`], and
//! one line in `checks::snapshots` puts its snapshots under `verify` and `bless`.

pub mod battery;
mod contract;
pub mod control;
#[cfg(test)]
pub mod toy;

use anyhow::Context as _;

pub use self::contract::{Battery, Game, SnapshotRows};
use self::contract::{batteries_in, confirm, solve};
use crate::gate::Tier;
use crate::snapshot::{Rows, Snapshot};

/// The rows of the batteries that a tier runs.
pub fn battery_rows<G: Game>(tier: Tier) -> Vec<G::Row> {
    let rows = batteries_in::<G>(tier)
        .into_iter()
        .flat_map(|battery| battery.rows);
    rows.map(|(_, row)| row).collect()
}

/// Every snapshot of a game: its own, and the table of each battery's control.
pub fn snapshots<G: Game>() -> Vec<Snapshot> {
    let controls = G::batteries().into_iter().map(control::snapshot);
    controls
        .chain(G::snapshots().into_iter().map(into_snapshot::<G>))
        .collect()
}

fn into_snapshot<G: Game>(snapshot: SnapshotRows<G::Row>) -> Snapshot {
    let SnapshotRows { name, tier, rows } = snapshot;
    let known = rows.clone();
    Snapshot {
        name,
        tier: Some(tier),
        take: Box::new(move |cx| {
            cx.each(&rows, |row| Ok((row.to_string(), solve::<G>(row)?)))
                .map(Rows)
        }),
        confirm: Box::new(move |key, facts| {
            let row = known.iter().find(|row| row.to_string() == key);
            confirm::<G>(row.context("no such row")?, facts)
        }),
    }
}
