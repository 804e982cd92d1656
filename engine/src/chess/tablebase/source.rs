//! A solved ending, wherever its values are.

use std::sync::Arc;

use crate::chess::error::Error;
#[cfg(feature = "store")]
use crate::chess::format::TableFile;
use crate::chess::layout::{Address, Block, DeepCells, Index};
use crate::chess::rules::{Color, Value};
use crate::chess::table::Table;

#[derive(Clone)]
pub(crate) enum Source {
    Memory(Arc<Table>),
    #[cfg(feature = "store")]
    File(Arc<TableFile>),
}

impl Source {
    pub fn index(&self) -> &Index {
        match self {
            Source::Memory(table) => &table.index,
            #[cfg(feature = "store")]
            Source::File(file) => file.index(),
        }
    }

    pub fn deep(&self) -> &DeepCells {
        match self {
            Source::Memory(table) => &table.deep,
            #[cfg(feature = "store")]
            Source::File(file) => file.deep(),
        }
    }

    /// The value in the cell of a legal position; `None` if a table in memory has none there.
    #[inline(always)]
    pub fn value(&self, cell: Address) -> Result<Option<Value>, Error> {
        match self {
            Source::Memory(table) => Ok(table.value(cell)),
            #[cfg(feature = "store")]
            Source::File(file) => file.value(cell).map(Some),
        }
    }

    /// Copies the given blocks, which ascend, into `copies`.
    pub fn copy_blocks(
        &self,
        turn: Color,
        blocks: &[usize],
        copies: &mut [Block],
    ) -> Result<(), Error> {
        match self {
            Source::Memory(table) => {
                let stored = table.blocks(turn);
                copies
                    .iter_mut()
                    .zip(blocks)
                    .for_each(|(copy, &block)| *copy = stored[block]);
                Ok(())
            }
            #[cfg(feature = "store")]
            Source::File(file) => file.copy_blocks(turn, blocks, copies),
        }
    }
}
