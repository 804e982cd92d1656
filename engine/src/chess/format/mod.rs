//! One reader and one writer for each file format. `docs/formats.md` and `docs/syzygy.md` have their layouts.
//!
//! Values come and go as [`Values`](super::layout::Values) and [`Sink`](super::layout::Sink), so
//! nothing here knows how a solver or a table keeps them.

#[cfg(feature = "store")]
mod failure;
mod fields;
mod record;
mod report;
#[cfg(feature = "store")]
mod revision;
#[cfg(feature = "store")]
pub(crate) mod syzygy;
#[cfg(feature = "store")]
mod table_file;

#[cfg(feature = "store")]
pub(crate) use failure::{cannot, damaged};
pub use report::{Report, ZeroingCounts};
#[cfg(feature = "store")]
pub(crate) use table_file::{
    Chunk, Summary, TableFile, file_name, is_table_file, read_summary, write_table,
};
