//! Chess, one position at a time: for probing, play and the audit.
//!
//! What is hidden from these pages is for the other parts of the engine, and no stable interface.

#![deny(missing_docs, clippy::float_arithmetic)]
#![deny(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro)]

mod attacks;
mod board;
mod by_color;
mod castling;
mod counters;
mod error;
mod fen;
mod game;
mod histogram;
mod material;
mod metric;
mod moves;
mod notation;
mod piece;
mod placements;
mod places;
mod position;
mod san;
mod shuffle;
mod signature;
mod symmetry;
mod value;
mod zeroing;

pub use attacks::{
    DIRECTIONS, KING, NOT_FILE_A, NOT_FILE_H, attacks, behind, between, forward, king_ring,
    pawn_pushes,
};
pub use board::{Board, Square, squares_of};
pub use by_color::ByColor;
pub use counters::Counters;
pub use error::{Damage, Error, MoveError, Obstacle, PositionError, quote};
pub use game::Game;
pub use histogram::Histogram;
pub(crate) use material::MAX_MEN_IN_PLAY;
pub use material::{MAX_MEN, Material, QUICK_MEN, choose};
pub use metric::{Metric, TableKey};
pub use moves::{LineMove, Move};
pub use notation::{WrittenMove, split_marks};
pub use piece::{Color, Piece, Role};
pub use placements::Placements;
pub use places::Places;
pub use position::Position;
pub use shuffle::shuffled;
pub use signature::Signature;
pub use symmetry::Symmetry;
pub use value::{Plies, Value};
pub use zeroing::{Dtz, Rule, Wdl};
