//! Tables on disk. Without the `store` feature, `no_store.rs` takes the place of all this.

mod audit;
mod disk;
mod folder;
mod options;
mod shelf;
mod stored;
mod syzygy;

pub use audit::Sampled;
pub use folder::{Folder, StoredTable, SyzygyFile};
pub(super) use fourmen_files::{Chunk, TableFile};
pub(super) use shelf::Shelf;
