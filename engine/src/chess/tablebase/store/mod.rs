//! Tables on disk. Without the `store` feature, `no_store.rs` takes the place of all this.

mod disk;
mod folder;
mod options;
mod stored;
mod syzygy;

pub use folder::{Folder, StoredTable, SyzygyFile};
pub(super) use fourmen_files::{Chunk, TableFile};
