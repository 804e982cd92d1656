//! How a table is laid out, and what works on it.
//!
//! A *block* is one placement of every man but the kings: 64 x 64 positions for a side to move.
//! Its positions are *cells*, addressed by the white king's square and then the black king's.

mod block;
mod cell_set;
mod codes;
mod executor;
mod index;
#[cfg(target_os = "linux")]
mod mapping;
mod orbits;
mod pages;
mod results;
mod scratch;
mod slices;
mod union;
mod validity;
mod values;
mod vector_set;

pub use block::{Address, Block, Line};
pub use cell_set::CellSet;
pub use codes::{DEEP, DRAW, DeepCell, DeepCells, INVALID, byte_of, code_of, decode, value_of};
pub use executor::{Executor, Tick};
pub use index::Index;
pub(crate) use index::Slot;
pub use orbits::Squares;
pub use pages::{Pages, Spares, rounded_to_pages};
pub use results::grade;
pub use scratch::Scratch;
pub(crate) use slices::Stage;
pub use slices::{GROUP_BLOCKS, LARGEST_SHEET_STAGES, STAGE_BLOCKS};
pub use union::Union;
pub use validity::valid_cells;
pub use values::{Part, Shared, Sink, Values};
pub use vector_set::VectorSet;

/// The cells of a block.
pub const CELLS: usize = 64 * 64;
