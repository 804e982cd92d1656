//! Chess endings, solved to the exact distance to mate, or to zeroing under the fifty-move rule.
//!
//! Start from [`Tablebase`]: it values any [`Position`] of up to six men, on any [`Board`] from
//! 3x3 to 8x8, and solves what it needs by itself. There is no castling. [`Tablebase::rank`] counts
//! the fifty-move clock; [`Tablebase::probe`] and [`Tablebase::analyse`] give pure mates.
//!
//! ```
//! use fourmen_engine::chess::{Plies, Position, Tablebase, Value};
//!
//! let tablebase = Tablebase::default();
//! let position: Position = "8/k1P5/8/1K6/8/8/8/8 w".parse()?;
//! let analysis = tablebase.analyse(&position)?;
//! assert_eq!(analysis.value, Value::Win(Plies(7)));
//! assert_eq!(position.san(analysis.moves[0].mv), "Kc6");
//! # Ok::<(), fourmen_engine::chess::Error>(())
//! ```

// The second uses the first. The blank line keeps rustfmt from sorting them.
mod tablebase;

mod answer;

pub use answer::{
    Analysis, Answer, Basis, Dual, DualKind, FiftyMoves, Mistake, Outlook, RankedMove, Ranking,
    RatedMove, Verdict,
};
pub use fourmen_kernel::report::{Report, Solution, ZeroingCounts};
pub use fourmen_kernel::solver::{BishopSplit, Phase, Progress};
pub use fourmen_kernel::table::{Array, Candidate, Fingerprint, Table};
pub use fourmen_machine::simd::Kernel;
pub use fourmen_rules::{
    Board, Category, Color, Counters, Damage, Dtz, Error, Game, Histogram, LineMove, MAX_MEN,
    Material, Metric, Move, MoveError, Piece, Placements, Plies, Position, PositionError, Role,
    Rule, Square, Value, Wdl,
};
pub use fourmen_text::{input, output};
pub use tablebase::{Generate, Options, Plan, Step, Tablebase};
#[cfg(feature = "store")]
pub use {
    fourmen_files::syzygy::SyzygyKind,
    tablebase::store::{Folder, StoredTable, SyzygyFile},
};
