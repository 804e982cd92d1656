//! Chess endings, solved to the exact distance to mate.
//!
//! Start from [`Tablebase`]: it values any [`Position`] of up to five men, on any [`Board`] from
//! 3x3 to 8x8, and solves what it needs by itself. There is no castling and no fifty-move rule.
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

// The game, one position at a time.
mod attacks;
mod board;
mod fen;
mod material;
mod moves;
mod piece;
mod placements;
mod position;
mod san;
mod symmetry;
mod value;

// Tables: how they are laid out, solved, checked and kept.
mod audit;
mod block;
mod crew;
mod solver;
mod source;
#[cfg(feature = "store")]
mod store;
mod table;

// What a caller asks for, and gets.
mod analysis;
mod error;
mod fields;
mod options;
mod plan;
mod record;
mod report;
mod solution;
mod tablebase;

pub use crate::simd::Kernel;
pub use analysis::{Analysis, RankedMove};
pub use board::{Board, Square};
pub use error::{Damage, Error, PositionError};
pub use material::{MAX_MEN, Material};
pub use moves::Move;
pub use options::{Generate, Options, Progress};
pub use piece::{Color, Piece, Role};
pub use placements::Placements;
pub use plan::Plan;
pub use position::Position;
pub use report::{BishopSplit, Fingerprint, Report};
pub use solution::Solution;
#[cfg(feature = "store")]
pub use store::{Folder, StoredTable};
pub use table::Table;
pub use tablebase::Tablebase;
pub use value::{Plies, Value};
