//! Chess endings, solved to the exact distance to mate, or to zeroing under the fifty-move rule.
//!
//! Start from [`Tablebase`]: it values any [`Position`] of up to six men, on any [`Board`] from
//! 3x3 to 8x8, and solves what it needs by itself. [`Tablebase::rank`] gives the whole answer to a
//! [`Game`], with its rights to castle, its clock and its history. Where no table has it, and the position has
//! few pieces, it proves the result, whatever the number of pawns.
//!
//! ```
//! use fourmen_engine::chess::{FiftyMoves, Tablebase, input::Entry};
//!
//! let game = "3k4/8/8/8/8/8/1r6/R3K3 w Q - 12 60".parse::<Entry>()?.game();
//! let ranking = Tablebase::default().rank(&game, FiftyMoves::default())?;
//! assert_eq!(ranking.value.to_string(), "win in 31 plies");
//! assert_eq!(game.position().san(ranking.moves[0].mv), "O-O-O+");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each uses only those above it. The blank lines keep rustfmt from sorting them.
mod tablebase;

mod answer;

#[cfg(feature = "readers")]
pub mod report;

#[cfg(feature = "readers")]
pub mod pick;
#[cfg(feature = "readers")]
pub mod review;
#[cfg(feature = "readers")]
pub mod study;

pub use answer::{
    Answer, Basis, BestGame, Dual, DualKind, Explanation, FiftyMoves, Mistake, Outlook, Point,
    Ranking, RatedMove, Source, SquareMap, Verdict, either, mate_in_words,
};
#[cfg(all(feature = "store", feature = "faults"))]
pub use fourmen_files::syzygy::imitate_published;
pub use fourmen_kernel::report::{Report, Solution, ZeroingCounts};
pub use fourmen_kernel::solver::{BishopSplit, Phase, Progress};
pub use fourmen_kernel::table::{Array, Candidate, Fingerprint, Table};
pub use fourmen_machine::simd::Kernel;
pub use fourmen_machine::stopwatch::lend_clock;
pub use fourmen_prover::Audit;
#[cfg(feature = "faults")]
pub use fourmen_prover::Fault as ProverFault;
#[doc(hidden)]
pub use fourmen_rules::shuffled;
pub use fourmen_rules::{
    Board, Color, Counters, Damage, Dtz, Error, Game, Histogram, LineMove, MAX_MEN, Material,
    Metric, Move, MoveError, Obstacle, Piece, Placements, Places, Plies, Position, PositionError,
    Role, Rule, Square, TableKey, Value, Wdl,
};
pub use fourmen_text::{input, output};
pub use tablebase::{Allowance, Extent, Generate, Options, Plan, Step, Tablebase};
#[cfg(feature = "store")]
pub use {
    fourmen_files::syzygy::SyzygyKind,
    tablebase::store::{Folder, Sampled, StoredTable, SyzygyFile},
};
