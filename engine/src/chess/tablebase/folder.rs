//! A folder of table files.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use super::draft::Draft;
use super::options::Options;
use crate::chess::error::Error;
use crate::chess::format::chunk;
use crate::chess::format::{EXTENSION, Fingerprint, TableFile, cannot, file_name, read_header};
use crate::chess::layout::{CELLS, Executor};
use crate::chess::rules::{Board, Color, Material, Plies};
use crate::chess::table::Table;

/// The memory that probes may fill with unpacked values. Past it, each unpacks its own.
const UNPACKED_BYTES: usize = 512 << 20;

/// The stored tables in one folder. [`Options::dir`] makes a tablebase use and fill it.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    allowance: Arc<AtomicUsize>,
}

/// What the header of a table file says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredTable {
    /// The ending, with White as the stronger side.
    pub material: Material,
    /// The board.
    pub board: Board,
    /// The fingerprint of the values when they were written.
    pub fingerprint: Fingerprint,
    longest_wins: [Option<u16>; 2],
}

impl StoredTable {
    /// The longest win with `turn` to move, if that side wins anywhere.
    pub fn longest_win(&self, turn: Color) -> Option<Plies> {
        self.longest_wins[turn as usize].map(Plies)
    }
}

impl Folder {
    /// The folder at `path`, which need not exist yet.
    pub fn new(path: impl Into<PathBuf>) -> Folder {
        let allowance = Arc::new(AtomicUsize::new(UNPACKED_BYTES / (chunk::BLOCKS * CELLS)));
        Folder {
            path: path.into(),
            allowance,
        }
    }

    /// The table files, sound or not, sorted by name. A folder that does not exist has none.
    pub fn list(&self) -> Result<Vec<PathBuf>, Error> {
        let paths = fs::read_dir(&self.path)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = match paths {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
            paths => paths.map_err(cannot("list", &self.path))?,
        };
        paths.retain(|path| {
            path.extension()
                .is_some_and(|extension| extension == EXTENSION)
        });
        paths.sort();
        Ok(paths)
    }

    /// Where the table of an ending is or would be, whichever side is the stronger.
    pub fn path_of(&self, material: Material, board: Board) -> PathBuf {
        self.path.join(file_name(material.canonical(), board))
    }

    /// Reads and checks the header of a table file, its name and its length, but not its values.
    pub fn describe(&self, file: &Path) -> Result<StoredTable, Error> {
        read_header(file).map(|header| StoredTable {
            material: header.material,
            board: header.board,
            fingerprint: header.fingerprint,
            longest_wins: header.longest_wins,
        })
    }

    /// As [`Folder::describe`], and also checks every value against its checksum and all of them
    /// against the fingerprint. The table is in memory meanwhile.
    pub fn check(&self, file: &Path) -> Result<StoredTable, Error> {
        let executor = Executor::new(&Options::default()).map_err(Error::Options)?;
        TableFile::open(file, self.allowance.clone())?.check(&Arc::new(executor))?;
        self.describe(file)
    }

    pub(crate) fn holds(&self, material: Material, board: Board) -> bool {
        self.path_of(material, board).exists()
    }

    pub(crate) fn open(
        &self,
        material: Material,
        board: Board,
    ) -> Result<Option<TableFile>, Error> {
        let open = || TableFile::open(&self.path_of(material, board), self.allowance.clone());
        self.holds(material, board).then(open).transpose()
    }

    /// Stores what `solve` gives, unless another process gets there first. A folder that cannot
    /// be written is found out before the solve.
    pub(crate) fn store(
        &self,
        material: Material,
        board: Board,
        solve: impl FnOnce() -> Result<Arc<Table>, Error>,
    ) -> Result<(), Error> {
        fs::create_dir_all(&self.path).map_err(cannot("create the folder", &self.path))?;
        let destination = self.path_of(material, board);
        let draft = Draft::claim(&destination)?;
        if self.holds(material, board) {
            return Ok(());
        }
        draft.publish(&*solve()?, &destination)
    }
}
