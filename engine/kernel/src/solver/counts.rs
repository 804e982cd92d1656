//! The figures of a solve, while it runs and when it is done.

use std::sync::{Mutex, MutexGuard, PoisonError};

use fourmen_rules::{Board, Histogram, Material, Metric, TableKey};

use super::census::BishopSplit;

#[derive(Clone, Default)]
pub struct Counts {
    pub valid: u64,
    /// Without the draws, which no round finds.
    pub decided: Histogram,
    pub unique_defence_draws: u64,
    pub bishop_split: Option<BishopSplit>,
    pub rounds: u64,
    pub operations: u64,
    /// Those of the stages that are solved.
    pub blocks: usize,
    /// The time that the two counts of the census took.
    pub census_micros: u64,
}

pub(super) fn lock(counts: &Mutex<Counts>) -> MutexGuard<'_, Counts> {
    counts.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How far the solve of one table has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The ending being solved, which may be a sub-table of the one asked for.
    pub material: Material,
    /// Its board.
    pub board: Board,
    /// What its distances count.
    pub metric: Metric,
    /// Rounds finished.
    pub rounds: u64,
    /// The distance that the last round settled. It starts again at 0 for Black's wins, and for
    /// each further placement of the pawns. Two of those may take turns.
    pub plies: u16,
    /// The largest distance found so far.
    pub deepest: Option<u16>,
    /// Operations so far: see [`Report::operations`](crate::report::Report::operations).
    pub operations: u64,
    /// What is being done.
    pub phase: Phase,
    /// How much of that is done, where that is known: not in the solve of a table without pawns.
    pub percent: Option<u8>,
}

impl Progress {
    /// That of a phase that has no rounds.
    #[doc(hidden)]
    pub fn of_phase(key: TableKey, phase: Phase, percent: u8) -> Progress {
        Progress {
            material: key.material,
            board: key.board,
            metric: key.metric,
            rounds: 0,
            plies: 0,
            deepest: None,
            operations: 0,
            phase,
            percent: Some(percent),
        }
    }
}

/// A part of the work on a table, or a proof. Only a table that is too large for memory reports the
/// two after its rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// The rounds.
    Solving,
    /// Hashing the value stream.
    Fingerprinting,
    /// Compressing the values into a file.
    Writing,
    /// Looking for the proof of one position. The percentage is that of the allowance.
    Proving,
    /// Playing that proof out.
    Auditing,
}
