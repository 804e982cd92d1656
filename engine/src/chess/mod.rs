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

mod error;

// Each uses only those above it. The blank lines keep rustfmt from sorting them.
mod rules;

pub mod input;

mod layout;

mod solver;

mod table;

mod format;

mod tablebase;

mod answer;

pub mod output;

pub use crate::simd::Kernel;
pub use answer::{
    Analysis, Answer, Basis, Dual, DualKind, FiftyMoves, LineMove, Mistake, Outlook, RankedMove,
    Ranking, RatedMove, Verdict,
};
pub use error::{Damage, Error, MoveError, PositionError};
#[cfg(feature = "store")]
pub use format::syzygy::SyzygyKind;
pub use format::{Report, ZeroingCounts};
pub use rules::{
    Board, Category, Color, Counters, Dtz, Game, Histogram, MAX_MEN, Material, Metric, Move, Piece,
    Placements, Plies, Position, Role, Rule, Square, Value, Wdl,
};
pub use solver::{BishopSplit, Phase, Progress};
pub use table::{Array, Candidate, Fingerprint, Table};
#[cfg(feature = "store")]
pub use tablebase::{Folder, StoredTable, SyzygyFile};
pub use tablebase::{Generate, Options, Plan, Solution, Step, Tablebase};
