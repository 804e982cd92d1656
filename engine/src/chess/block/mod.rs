//! A *block* is one placement of every man but the kings: 64 x 64 positions for a side to move.
//! Its positions are *cells*, addressed by the white king's square and then the black king's.

mod cells;
mod codes;
mod grid;
mod index;
mod pages;
mod validity;

pub(crate) use cells::Cells;
pub(crate) use codes::{Cell, Codes, DEEP, DRAW, DeepCells, INVALID, code_of, decode};
pub(crate) use grid::Grid;
pub(crate) use index::{Index, Slot, Squares};
pub(crate) use pages::Pages;

/// The cells of a block.
pub(crate) const CELLS: usize = 64 * 64;
