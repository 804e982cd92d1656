//! A solved ending, wherever its values are.

use std::sync::Arc;

#[cfg(feature = "store")]
use crate::chess::format::TableFile;
#[cfg(feature = "store")]
use crate::chess::layout::Shared;
use crate::chess::layout::{Index, Values};
use crate::chess::rules::TableKey;
use crate::chess::table::Table;

/// While a clone of it lives, the cache does not evict it.
#[derive(Clone)]
pub(super) enum Source {
    Memory(Arc<Table>),
    #[cfg(feature = "store")]
    File(Arc<TableFile>),
}

impl Source {
    #[inline(always)]
    pub fn index(&self) -> &Index {
        match self {
            Source::Memory(table) => table.index(),
            #[cfg(feature = "store")]
            Source::File(file) => file.index(),
        }
    }

    pub fn values(&self) -> &dyn Values {
        match self {
            Source::Memory(table) => &**table,
            #[cfg(feature = "store")]
            Source::File(file) => &**file,
        }
    }

    #[cfg(feature = "store")]
    pub fn into_shared(self) -> Shared {
        match self {
            Source::Memory(table) => table,
            Source::File(file) => file,
        }
    }

    pub fn key(&self) -> TableKey {
        match self {
            Source::Memory(table) => table.key(),
            #[cfg(feature = "store")]
            Source::File(file) => file.summary().key,
        }
    }

    pub fn footprint(&self) -> u64 {
        match self {
            Source::Memory(table) => table.footprint(),
            #[cfg(feature = "store")]
            Source::File(file) => file.footprint(),
        }
    }

    pub fn is_shared(&self) -> bool {
        match self {
            Source::Memory(table) => Arc::strong_count(table) > 1,
            #[cfg(feature = "store")]
            Source::File(file) => Arc::strong_count(file) > 1,
        }
    }
}

impl From<Table> for Source {
    fn from(table: Table) -> Source {
        Source::Memory(Arc::new(table))
    }
}
