//! The game, one position at a time: for probing, play and the audit.

mod attacks;
mod board;
mod by_color;
mod castling;
mod counters;
mod fen;
mod game;
mod histogram;
mod material;
mod metric;
mod moves;
mod notation;
mod piece;
mod placements;
mod position;
mod san;
mod signature;
mod symmetry;
mod value;
mod zeroing;

pub use board::{Board, Square};
pub use counters::Counters;
pub use game::Game;
pub use histogram::Histogram;
pub use material::{MAX_MEN, Material};
pub use metric::Metric;
pub use moves::Move;
pub use piece::{Color, Piece, Role};
pub use placements::Placements;
pub use position::Position;
pub use value::{Category, Plies, Value};
pub use zeroing::{Dtz, Rule, Wdl};

pub(crate) use attacks::{
    DIRECTIONS, KING, NOT_FILE_A, NOT_FILE_H, attacks, behind, between, forward, king_ring,
    pawn_pushes,
};
pub(crate) use board::squares_of;
pub(crate) use by_color::ByColor;
pub(crate) use fen::kings_touch;
pub(crate) use material::{MAX_MEN_IN_PLAY, QUICK_MEN, choose};
pub(crate) use metric::TableKey;
pub(crate) use notation::WrittenMove;
#[cfg(feature = "readers")]
pub(crate) use notation::split_marks;
pub(crate) use signature::Signature;
pub(crate) use symmetry::Symmetry;
