//! A solved ending, wherever its values are.

use std::sync::Arc;

use fourmen_kernel::layout::{Index, Shared, Values};
use fourmen_kernel::table::Table;
use fourmen_rules::TableKey;

use super::store::TableFile;

/// While a clone of it lives, the cache does not evict it.
#[derive(Clone)]
pub(super) enum Source {
    Memory(Arc<Table>),
    File(Arc<TableFile>),
}

impl Source {
    #[inline(always)]
    pub fn index(&self) -> &Index {
        match self {
            Source::Memory(table) => table.index(),
            Source::File(file) => file.index(),
        }
    }

    pub fn values(&self) -> &dyn Values {
        match self {
            Source::Memory(table) => &**table,
            Source::File(file) => &**file,
        }
    }

    pub fn into_shared(self) -> Shared {
        match self {
            Source::Memory(table) => table,
            Source::File(file) => file,
        }
    }

    pub fn key(&self) -> TableKey {
        match self {
            Source::Memory(table) => table.key(),
            Source::File(file) => file.key(),
        }
    }

    pub fn footprint(&self) -> u64 {
        match self {
            Source::Memory(table) => table.footprint(),
            Source::File(file) => file.footprint(),
        }
    }

    pub fn is_shared(&self) -> bool {
        match self {
            Source::Memory(table) => Arc::strong_count(table) > 1,
            Source::File(file) => Arc::strong_count(file) > 1,
        }
    }
}

impl From<Table> for Source {
    fn from(table: Table) -> Source {
        Source::Memory(Arc::new(table))
    }
}
