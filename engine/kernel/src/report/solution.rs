//! The outcome of one solve.

use super::{Report, ZeroingCounts};
use crate::solver::Counts;
use crate::table::Table;

/// A freshly solved table, with the figures of its solve.
pub struct Solution {
    table: Table,
    counts: Counts,
    solve_micros: u64,
}

impl Solution {
    #[doc(hidden)]
    pub fn new(table: Table, counts: Counts, solve_micros: u64) -> Solution {
        Solution {
            table,
            counts,
            solve_micros,
        }
    }

    /// The table.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The table, to keep.
    pub fn into_table(self) -> Table {
        self.table
    }

    /// The figures. This fingerprints the table, which can take longer than the solve did.
    pub fn report(&self) -> Report {
        let Solution { table, counts, .. } = self;
        let positions = table.material().positions(table.board());
        let decided = &counts.decided;
        let (won, lost) = (decided.wins.iter().sum(), decided.losses.iter().sum());
        let deepest = table.deepest_in(decided);
        Report {
            material: table.material(),
            board: table.board(),
            metric: table.metric(),
            positions,
            won,
            lost,
            draws: counts.valid - won - lost,
            invalid: positions - counts.valid,
            deepest_plies: decided.deepest(),
            unique_defence_draws: counts.unique_defence_draws,
            bishop_split: counts.bishop_split,
            fingerprint: table.fingerprint(),
            histogram: decided.by_distance(),
            zeroing: ZeroingCounts::new(table.metric(), decided),
            deepest_fen: deepest.map(|position| position.to_string()),
            audit_violations: None,
            rounds: counts.rounds,
            operations: counts.operations,
            threads: table.executor.workers.threads(),
            solve_micros: self.solve_micros,
        }
    }
}

impl std::fmt::Debug for Solution {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Solution").field(&self.table).finish()
    }
}
