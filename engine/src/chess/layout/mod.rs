//! How a table is laid out, and what works on it.
//!
//! A *block* is one placement of every man but the kings: 64 x 64 positions for a side to move.
//! Its positions are *cells*, addressed by the white king's square and then the black king's.

mod block;
mod cell_set;
mod codes;
mod executor;
mod index;
mod orbits;
mod pages;
mod results;
mod scratch;
mod slices;
mod validity;
mod values;
mod vector_set;

pub(crate) use block::{Address, Block, Line};
pub(crate) use cell_set::CellSet;
pub(crate) use codes::{
    DEEP, DRAW, DeepCell, DeepCells, INVALID, byte_of, code_of, decode, value_of,
};
pub(crate) use executor::{Executor, Tick};
pub(crate) use index::{Index, Slot};
pub(crate) use orbits::Squares;
pub(crate) use pages::{Pages, rounded_to_pages};
pub(crate) use results::grade;
pub(crate) use scratch::Scratch;
pub(crate) use slices::{FIRST_GROUP, LARGEST_SHEET_STAGES, STAGE_BLOCKS, Stage};
#[cfg(feature = "store")]
pub(crate) use values::Shared;
pub(crate) use values::{Part, Sink, Values};
pub(crate) use vector_set::VectorSet;

/// The cells of a block.
pub(crate) const CELLS: usize = 64 * 64;
