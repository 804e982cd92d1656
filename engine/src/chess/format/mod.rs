//! Tables on disk. `docs/formats.md` has the layout of a file.

pub(crate) mod chunk;
mod fields;
mod file;
mod header;
mod record;
mod report;

use std::io;
use std::path::Path;

pub(crate) use file::{TableFile, read_header};
pub(crate) use header::Header;
pub use report::{BishopSplit, Fingerprint, Report};

use crate::chess::error::Error;
use crate::chess::rules::{Board, Material};

pub(crate) const EXTENSION: &str = "dtm";

pub(crate) fn file_name(material: Material, board: Board) -> String {
    format!("{material}-{board}.{EXTENSION}")
}

pub(crate) fn cannot(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::Io {
        action,
        path: path.to_owned(),
        cause,
    }
}
