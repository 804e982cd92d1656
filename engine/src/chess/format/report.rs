//! The figures of one solve.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::chess::rules::{Board, Material};
use crate::chess::solver::BishopSplit;
use crate::chess::table::Fingerprint;

/// The counts, fingerprint and cost of one solve. It serialises to the JSON of `fourmen solve`.
///
/// Counts are over every position of [`Placements`](crate::chess::Placements). All fields but the last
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
    /// The sum of `won`, `lost`, `draws` and `invalid`.
    pub positions: u64,
    /// Positions in which the side to move forces mate.
    pub won: u64,
    /// Positions in which the side to move is mated or will be.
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
    /// The result of [`Tablebase::audit`](crate::chess::Tablebase::audit), for the caller to fill in.
    pub audit_violations: Option<u64>,
    /// The rounds that this table took, one for each distance and winner.
    pub rounds: u64,
    /// The 64-bit words of position sets that this table's rounds read.
    pub operations: u64,
    /// The threads at work.
    pub threads: usize,
    /// The time until any position could be probed, sub-tables included.
    /// It is 0 in WebAssembly, which has no clock.
    pub solve_micros: u64,
}

fn as_text<S: Serializer>(value: &impl fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}
