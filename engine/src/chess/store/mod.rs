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

#[cfg(test)]
mod tests {
    use crate::chess::{Folder, Options, Tablebase};

    /// Unit tests count a distance of 7 plies as too long for a byte.
    #[test]
    fn distances_too_long_for_a_byte_survive_the_disk() {
        let dir = tempfile::tempdir().unwrap();
        let (material, board) = ("KQvKR".parse().unwrap(), "4x4".parse().unwrap());
        let stored = Tablebase::new(Options::default().dir(dir.path()));
        stored.generate(material, board).unwrap();
        let folder = Folder::new(dir.path());
        let fresh = Tablebase::default().table(material, board).unwrap();
        assert!(!fresh.deep.is_empty());
        let checked = folder.check(&folder.path_of(material, board)).unwrap();
        assert_eq!(checked.fingerprint, fresh.fingerprint());
        assert_eq!(stored.audit(&fresh).unwrap(), 0);
    }
}
