//! The machinery that serves every game: batteries, their controls, and snapshot sheets.
//!
//! A game implements [`Game`]. Its checks are then [`battery::check`] and [`control::check`], and
//! one line in `checks::snapshots` puts its sheets under `verify` and `bless`.

pub mod battery;
mod contract;
pub mod control;
#[cfg(test)]
pub mod toy;

use anyhow::Context as _;

pub use self::contract::{Battery, Game, Sheet};
use self::contract::{confirm, solve};
use crate::snapshot::{Rows, Snapshot};

/// Every snapshot of a game: its sheets, and the table of each battery's control.
pub fn snapshots<G: Game>() -> Vec<Snapshot> {
    let controls = G::batteries().into_iter().map(control::snapshot);
    controls
        .chain(G::sheets().into_iter().map(into_snapshot::<G>))
        .collect()
}

fn into_snapshot<G: Game>(sheet: Sheet<G::Row>) -> Snapshot {
    let Sheet { name, tier, rows } = sheet;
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
