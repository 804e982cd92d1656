//! A *block* is one placement of every man but the kings: 64 x 64 positions for a side to move.
//! Its positions are *cells*, addressed by the white king's square and then the black king's.

mod codes;
mod grid;
mod index;
mod pages;
mod simd;
mod validity;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use codes::{Cell, Codes, DEEP, DRAW, DeepCells, INVALID, code_of, decode};
pub(crate) use grid::Grid;
pub(crate) use index::{Index, Slot, Squares};
pub(crate) use pages::Pages;
pub use simd::Kernel;
pub(crate) use simd::Simd;

/// The cells of a block.
pub(crate) const CELLS: usize = 64 * 64;
