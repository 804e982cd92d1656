//! A folder of table files.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::Tablebase;
use super::draft::Draft;
use crate::chess::error::Error;
use crate::chess::format::{Summary, cannot, file_name, is_table_file, read_summary};
use crate::chess::layout::Executor;
use crate::chess::rules::{Board, ByColor, Color, Material, Metric, Plies, TableKey};
use crate::chess::table::Fingerprint;

/// The stored tables in one folder. [`Options::dir`](super::Options::dir) makes a tablebase use and fill it.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
}

/// What the header of a table file says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredTable {
    /// The ending, with White as the stronger side.
    pub material: Material,
    /// The board.
    pub board: Board,
    /// What its distances count.
    pub metric: Metric,
    /// The fingerprint of the values when they were written.
    pub fingerprint: Fingerprint,
    longest_wins: ByColor<Option<u16>>,
}

impl StoredTable {
    /// The longest win with `turn` to move, in the table's metric, if that side wins anywhere.
    pub fn longest_win(&self, turn: Color) -> Option<Plies> {
        self.longest_wins[turn].map(Plies)
    }

    pub(super) fn new(summary: Summary) -> StoredTable {
        StoredTable {
            material: summary.key.material,
            board: summary.key.board,
            metric: summary.key.metric,
            fingerprint: summary.fingerprint,
            longest_wins: summary.longest_wins,
        }
    }
}

impl Folder {
    /// The folder at `path`, which need not exist yet.
    pub fn new(path: impl Into<PathBuf>) -> Folder {
        Folder { path: path.into() }
    }

    /// Where the `fourmen` command keeps its tables: the variable `FOURMEN_DIR`, or else `fourmen`
    /// in the user's cache folder, if there is one.
    pub fn default_path() -> Option<PathBuf> {
        let in_cache = || {
            Some(
                etcetera::choose_base_strategy()
                    .ok()?
                    .cache_dir()
                    .join("fourmen"),
            )
        };
        let named = std::env::var_os("FOURMEN_DIR").filter(|dir| !dir.is_empty());
        named.map(PathBuf::from).or_else(in_cache)
    }

    /// The table files, sound or not, sorted by name. A folder that does not exist has none.
    pub fn list(&self) -> Result<Vec<PathBuf>, Error> {
        let paths = fs::read_dir(&self.path)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = match paths {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
            paths => paths.map_err(cannot("list", &self.path))?,
        };
        paths.retain(|path| is_table_file(path));
        paths.sort();
        Ok(paths)
    }

    /// Where the table of an ending is or would be, whichever side is the stronger.
    pub fn path_of(&self, material: Material, board: Board) -> PathBuf {
        self.path_in(material, board, Metric::Dtm)
    }

    /// [`Folder::path_of`] in any metric.
    pub fn path_in(&self, material: Material, board: Board, metric: Metric) -> PathBuf {
        self.file(TableKey::new(material.canonical(), board, metric))
    }

    /// Reads and checks the header of a table file, its name and its length, but not its values.
    pub fn describe(&self, file: &Path) -> Result<StoredTable, Error> {
        read_summary(file).map(StoredTable::new)
    }

    /// As [`Folder::describe`], and also checks every value against its checksum and all of them
    /// against the fingerprint. The table is in memory meanwhile.
    pub fn check(&self, file: &Path) -> Result<StoredTable, Error> {
        Tablebase::default().check_file(file)
    }

    pub(super) fn file(&self, key: TableKey) -> PathBuf {
        self.path.join(file_name(key))
    }

    pub(super) fn holds(&self, key: TableKey) -> bool {
        self.file(key).exists()
    }

    /// Leave to write a table, unless another process gets there first. A folder that cannot be
    /// written is so found out before the solve.
    pub(super) fn claim(&self, key: TableKey, executor: &Executor) -> Result<Option<Draft>, Error> {
        fs::create_dir_all(&self.path).map_err(cannot("create the folder", &self.path))?;
        let draft = Draft::claim(self.file(key), File::try_lock, executor)?;
        Ok((!self.holds(key)).then_some(draft))
    }
}
