//! What the gate needs to know of a game.

use std::fmt::Display;

use anyhow::{Context as _, Result, bail};
use fourmen_compare::facts::Facts;

use crate::gate::Tier;

/// A game with an engine, a reference, and a catalogue of wrong rules.
pub trait Game: Sized + 'static {
    /// One job for a solver. Its text is its key in a snapshot.
    type Row: Clone + Display + Send + Sync;
    /// A mistake that the broken reference can make. Its text is its name.
    type WrongRule: Display + Send + Sync;

    fn batteries() -> Vec<Battery<Self>>;
    /// Small ones first: `bless` stops at the first one that the reference contradicts.
    fn snapshots() -> Vec<SnapshotRows<Self::Row>>;

    /// The three solvers must give the same fields, `fingerprint` among them.
    fn engine(row: &Self::Row) -> Result<Facts>;
    fn reference(row: &Self::Row) -> Result<Facts>;
    fn broken(row: &Self::Row, rule: &Self::WrongRule) -> Result<Facts>;

    /// A position on which engine and reference disagree, with both answers.
    fn witness(_row: &Self::Row) -> Option<String> {
        None
    }
}

/// A few rows, chosen so that every wrong rule listed changes at least one of them.
pub struct Battery<G: Game> {
    /// Unique among all games: the control's table is `snapshots/controls/NAME.snap`.
    pub name: &'static str,
    /// The lowest tier that runs it and its control.
    pub tier: Tier,
    /// Each row after its name, which has no spaces.
    pub rows: Vec<(String, G::Row)>,
    pub wrong_rules: Vec<G::WrongRule>,
}

/// Rows whose answers are kept in `snapshots/NAME.snap`. The reference must be able to solve them.
pub struct SnapshotRows<Row> {
    /// A folder and a file stem, such as `classes/3x3`.
    pub name: String,
    /// The lowest tier that compares it.
    pub tier: Tier,
    pub rows: Vec<Row>,
}

pub fn batteries_in<G: Game>(tier: Tier) -> Vec<Battery<G>> {
    G::batteries()
        .into_iter()
        .filter(|battery| battery.tier <= tier)
        .collect()
}

/// Fails, saying what differs, unless the reference confirms the engine's answer for `row`.
pub fn confirm<G: Game>(row: &G::Row, engine: &Facts) -> Result<()> {
    let reference = G::reference(row).with_context(|| format!("{row}: the reference failed"))?;
    let mut lines = engine.differences(&reference, ["engine", "reference"]);
    if lines.is_empty() {
        return Ok(());
    }
    lines.extend(G::witness(row));
    bail!(
        "{row}: engine and reference differ\n  {}",
        lines.join("\n  ")
    )
}

/// The engine's answer for `row`; an error names the row.
pub fn solve<G: Game>(row: &G::Row) -> Result<Facts> {
    G::engine(row).with_context(|| format!("{row}: the engine failed"))
}
