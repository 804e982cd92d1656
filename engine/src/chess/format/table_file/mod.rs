//! The table file, version 1.

mod chunk;
mod header;
mod reader;
mod writer;

use std::io;
use std::path::Path;

pub(crate) use chunk::Chunk;
pub(crate) use header::Summary;
pub(crate) use reader::{TableFile, read_summary};
pub(crate) use writer::write_table;

use crate::chess::error::Error;
use crate::chess::rules::{Metric, TableKey};

pub(crate) fn file_name(key: TableKey) -> String {
    format!("{}-{}.{}", key.material, key.board, key.metric)
}

/// Whether a file is named as a table is, be it sound or not.
pub(crate) fn is_table_file(path: &Path) -> bool {
    path.extension() == Some(Metric::Dtm.to_string().as_ref())
}

pub(crate) fn cannot(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::Io {
        action,
        path: path.to_owned(),
        cause,
    }
}
