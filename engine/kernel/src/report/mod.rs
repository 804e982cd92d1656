//! The figures of one solve.

#[doc(hidden)]
pub mod fields;
mod record;
mod solution;

use std::fmt;

use fourmen_rules::{Board, Histogram, Material, Metric};
use serde::{Serialize, Serializer};

pub use solution::Solution;

use crate::solver::BishopSplit;
use crate::table::Fingerprint;

/// The counts, fingerprint and cost of one solve. It serialises to the JSON of `fourmen solve`.
///
/// Counts are over every position of [`Placements`](fourmen_rules::Placements). All fields but the last
/// four are *semantic*: the same for every thread count, segment count and processor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The ending.
    #[serde(serialize_with = "as_text")]
    pub material: Material,
    /// The board.
    #[serde(serialize_with = "as_text")]
    pub board: Board,
    /// What the distances count.
    #[serde(serialize_with = "as_text")]
    pub metric: Metric,
    /// The sum of `won`, `lost`, `draws` and `invalid`.
    pub positions: u64,
    /// Positions in which the side to move forces mate, or would but for the rule.
    pub won: u64,
    /// Positions in which the side to move is mated or will be, or would be but for the rule.
    pub lost: u64,
    /// Drawn positions, with either side to move.
    pub draws: u64,
    /// Placements that are no legal position.
    pub invalid: u64,
    /// The largest distance, won or lost, if anything is decided.
    pub deepest_plies: Option<u16>,
    /// Drawn positions, Black to move and not dead, in which exactly one move keeps the draw.
    pub unique_defence_draws: u64,
    /// For KBBvK only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bishop_split: Option<BishopSplit>,
    /// The digest of the value stream.
    #[serde(serialize_with = "as_text")]
    pub fingerprint: Fingerprint,
    /// The positions at each distance, indexed by plies.
    pub histogram: Vec<u64>,
    /// The first position of the value stream at the largest distance.
    pub deepest_fen: Option<String>,
    /// For the distance to zeroing only.
    #[serde(flatten)]
    pub zeroing: Option<ZeroingCounts>,
    /// The result of `Tablebase::audit`, for the caller to fill in.
    pub audit_violations: Option<u64>,
    /// The rounds that this table took, at most one for each distance, side and winner in a stage.
    pub rounds: u64,
    /// The 64-bit words of position sets that this table's rounds read.
    pub operations: u64,
    /// The threads at work.
    pub threads: usize,
    /// The time until any position could be probed, sub-tables included.
    /// It is 0 in WebAssembly that was lent no clock.
    pub solve_micros: u64,
}

/// What a [`Report`] of the distance to zeroing has besides.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ZeroingCounts {
    /// The length of the rule.
    pub rule_plies: u16,
    /// Those of `won` that the rule draws, from a clock of zero.
    pub cursed_wins: u64,
    /// Those of `lost` that it draws.
    pub blessed_losses: u64,
    /// The wins at each distance, indexed by plies.
    pub win_histogram: Vec<u64>,
    /// The losses at each distance.
    pub loss_histogram: Vec<u64>,
}

impl ZeroingCounts {
    pub(crate) fn new(metric: Metric, Histogram { wins, losses, .. }: &Histogram) -> Option<Self> {
        let rule_plies = metric.rule()?.plies();
        let too_late = |list: &[u64]| list.iter().skip(usize::from(rule_plies) + 1).sum();
        Some(ZeroingCounts {
            rule_plies,
            cursed_wins: too_late(wins),
            blessed_losses: too_late(losses),
            win_histogram: wins.clone(),
            loss_histogram: losses.clone(),
        })
    }
}

fn as_text<S: Serializer>(value: &impl fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}
