//! Tables on disk. `docs/formats.md` has the layout of a file.

mod chunk;
mod file;
mod folder;
mod header;
mod write;

use std::io;
use std::path::Path;

pub(crate) use file::TableFile;
pub use folder::{Folder, StoredTable};

use super::{Board, Error, Material};

const EXTENSION: &str = "dtm";

fn file_name(material: Material, board: Board) -> String {
    format!("{material}-{board}.{EXTENSION}")
}

fn cannot(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::Io {
        action,
        path: path.to_owned(),
        cause,
    }
}
