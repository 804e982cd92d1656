//! How values pass between the solver, memory and files, none of which knows the others' arrays.

use std::ops::Range;

use fourmen_rules::{ByColor, Color, Error};

use super::block::Block;
use super::codes::DeepCells;
use super::index::Index;
use super::pages::Pages;

/// A table whose blocks can be read, wherever and however it keeps them.
pub trait Values: Sync {
    fn index(&self) -> &Index;

    /// Copies the given blocks, which ascend, into `copies`, and returns their deep cells.
    fn copy_blocks(
        &self,
        turn: Color,
        blocks: &[usize],
        copies: &mut [Block],
    ) -> Result<DeepCells, Error>;
}

/// A table that several others lead to.
pub type Shared = std::sync::Arc<dyn Values + Send>;

/// Takes a table part by part, each block once. What it has taken can be read back.
pub trait Sink: Values {
    fn accept(&mut self, part: Part) -> Result<(), Error>;
}

/// Some finished blocks of a table, with both sides to move.
pub struct Part {
    /// Their numbers, ascending.
    pub ranges: Vec<Range<usize>>,
    /// Their values, end to end. En passant copies may follow.
    pub blocks: ByColor<Pages<Block>>,
    pub deep: DeepCells,
    /// In plies, by side to move.
    pub longest_wins: ByColor<Option<u16>>,
}
