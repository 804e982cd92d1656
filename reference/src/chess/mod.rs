//! Chess endings, solved from the rules alone: forward moves only, no symmetry.
//!
//! Reading order: `position` (the board), `rules` and `moves` (how chess is played), `index`
//! (the order of positions), `graph` (the search), `solver` and `table` (the answers).
//! All that is the distance to mate; [`zeroing`] adds the fifty-move rule, and [`game`] castling
//! and repetition. [`single`] values one position that has too many men for a table, and
//! [`problem`] solves directmates and helpmates with up to 32 men.
//!
//! ```
//! use fourmen_reference::chess::{Solver, Value};
//!
//! let mut solver = Solver::new();
//! let table = solver.solve("KQK", 3, 3)?;
//! assert_eq!(table.counts().positions, 2 * 9 * 9 * 9);
//! assert_eq!(solver.probe("k2/2Q/1K1 w - - 0 1")?.value, Value::Win(1));
//! # Ok::<(), fourmen_reference::chess::Error>(())
//! ```

mod fen;
pub mod game;
mod graph;
mod index;
mod material;
mod moves;
mod one_ply;
mod position;
pub mod problem;
mod rules;
pub mod single;
mod solver;
mod table;
#[cfg(test)]
mod tests;
pub mod zeroing;

use std::fmt;

pub use one_ply::{ValueOf, by_one_ply};
pub use position::{Board, Color, Kind, Man, Move, Position, Square};
pub use rules::{Rules, Standard};
pub use solver::{Probe, ProbedMove, Solver};
pub use table::{BishopSplit, Counts, Table};

/// What a position is worth to the side to move. Distances are plies to mate,
/// except in [`zeroing`], where they count to a zeroing move and may have either parity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// Not a chess position.
    Invalid,
    /// Neither side can force mate.
    Draw,
    /// The side to move mates; the distance is odd.
    Win(u16),
    /// The side to move is mated; the distance is even.
    Loss(u16),
}

impl Value {
    /// The distance to mate, if there is a mate.
    pub fn plies(self) -> Option<u16> {
        match self {
            Value::Win(plies) | Value::Loss(plies) => Some(plies),
            Value::Invalid | Value::Draw => None,
        }
    }
}

/// Why a material, board or FEN was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
