//! The figures of a solve, while it runs and when it is done.

use super::census::BishopSplit;
use crate::chess::rules::{Board, Material};

#[derive(Clone, Default)]
pub(crate) struct Counts {
    pub valid: u64,
    pub histogram: Vec<u64>,
    pub unique_defence_draws: u64,
    pub bishop_split: Option<BishopSplit>,
    pub rounds: u64,
    pub operations: u64,
    /// The time that the two counts of the census took.
    pub census_micros: u64,
}

impl Counts {
    /// The largest distance, in plies.
    pub fn deepest(&self) -> Option<u16> {
        self.histogram
            .len()
            .checked_sub(1)
            .map(|plies| plies as u16)
    }

    pub(super) fn add_decided(&mut self, plies: u16, positions: u64) {
        let histogram = &mut self.histogram;
        histogram.resize(histogram.len().max(usize::from(plies) + 1), 0);
        histogram[usize::from(plies)] += positions;
    }
}

/// How far the solve of one table has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The ending being solved, which may be a sub-table of the one asked for.
    pub material: Material,
    /// Its board.
    pub board: Board,
    /// Rounds finished.
    pub rounds: u64,
    /// The distance that the last round settled. It starts again at 0 for Black's wins, and for
    /// each further placement of the pawns.
    pub plies: u16,
    /// The largest distance found so far.
    pub deepest: Option<u16>,
    /// Operations so far: see [`Report::operations`](crate::chess::Report::operations).
    pub operations: u64,
}
