//! One reader and one writer for each kind of table file. `docs/formats.md` has their layouts, or
//! names the module that does.
//!
//! Values come and go as [`Values`](fourmen_kernel::layout::Values) and
//! [`Sink`](fourmen_kernel::layout::Sink), so nothing here knows how a table keeps them.

#![deny(clippy::float_arithmetic)]
#![deny(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro)]
#![allow(rustdoc::private_intra_doc_links)]

mod draft;
mod failure;
mod revision;
pub mod syzygy;
mod table_file;

pub use draft::{Draft, is_taken};
pub use failure::cannot;
pub(crate) use failure::damaged;
pub use table_file::{
    Chunk, Summary, TableFile, file_name, is_table_file, read_summary, write_table,
};
