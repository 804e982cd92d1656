//! What ties the two metrics together.

use anyhow::{Result, bail};
use fourmen_engine::chess::{Metric, TableKey, Value};

use crate::mismatch::Setup;
use crate::stream::{self, describe};

/// Both streams have the same wins, losses and draws, and no distance to zeroing is above the
/// distance to mate unless the rule draws it. Returns how many positions the rule draws.
pub fn require_tied(ending: TableKey, to_mate: &[u8], to_zeroing: &[u8]) -> Result<u64> {
    let limit = ending.metric.rule().unwrap_or_default().plies();
    let pairs =
        stream::cells_in(Metric::Dtm, to_mate).zip(stream::cells_in(ending.metric, to_zeroing));
    let mut drawn_by_rule = 0;
    for (index, (mate, zeroing)) in (0..).zip(pairs) {
        let [far, near] = [mate, zeroing].map(|cell| cell.and_then(Value::plies));
        let is_cursed = near.is_some_and(|plies| plies.0 > limit);
        // A mate that fits the rule is never cursed.
        let is_plausible = near <= far || is_cursed && far.is_some_and(|plies| plies.0 > limit);
        if mate.map(Value::category) != zeroing.map(Value::category) || !is_plausible {
            let fen = Setup::at(ending, index)?.fen();
            bail!(
                "{ending}: {fen} is a {} to mate, but a {} to zeroing",
                describe(mate),
                describe(zeroing)
            );
        }
        drawn_by_rule += u64::from(is_cursed);
    }
    Ok(drawn_by_rule)
}
