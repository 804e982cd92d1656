//! Chess endings, solved to the exact distance to mate.

#![allow(dead_code)]

mod attacks;
mod board;
mod error;
mod fen;
mod fields;
mod material;
mod moves;
mod piece;
mod placements;
mod position;
mod record;
mod report;
mod san;
mod symmetry;
mod value;

pub use board::{Board, Square};
pub use error::{Damage, Error, PositionError};
pub use material::{MAX_MEN, Material};
pub use moves::Move;
pub use piece::{Color, Piece, Role};
pub use placements::Placements;
pub use position::Position;
pub use report::{BishopSplit, Fingerprint, Report};
pub use value::{Plies, Value};
