//! A folder of table files.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use fourmen_files::syzygy::{Name, Reader, Seal, SyzygyKind};
use fourmen_files::{Draft, Summary, cannot, file_name, is_table_file, is_taken, read_summary};
use fourmen_kernel::layout::Executor;
use fourmen_kernel::table::Fingerprint;
use fourmen_rules::{ByColor, Color, Error, Material, Plies, TableKey};

use crate::chess::tablebase::Tablebase;

/// The stored tables in one folder. [`Options::dir`](crate::chess::Options::dir) makes a tablebase use and fill it.
#[derive(Clone, Debug)]
pub struct Folder {
    path: PathBuf,
}

/// What the header of a table file says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredTable {
    /// Which table it is, with White as the stronger side.
    pub key: TableKey,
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
            key: summary.key,
            fingerprint: summary.fingerprint,
            longest_wins: summary.longest_wins,
        }
    }
}

/// What a Syzygy file that fourmen wrote says of itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SyzygyFile {
    /// The ending, with White as the stronger side.
    pub material: Material,
    /// Which of the ending's two files it is.
    pub kind: SyzygyKind,
    longest_wins: ByColor<Option<u16>>,
}

impl SyzygyFile {
    /// The longest distance to zeroing of a win with `turn` to move, if that side wins anywhere.
    pub fn longest_win(&self, turn: Color) -> Option<Plies> {
        self.longest_wins[turn].map(Plies)
    }

    pub(super) fn new(seal: Seal) -> SyzygyFile {
        SyzygyFile {
            material: seal.name.material,
            kind: seal.name.kind,
            longest_wins: seal.longest_wins,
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

    /// The folders that the variable `SYZYGY_PATH` names, parted as in `PATH`.
    pub fn default_syzygy_paths() -> Vec<PathBuf> {
        Folder::split_paths(&std::env::var_os("SYZYGY_PATH").unwrap_or_default())
    }

    /// The folders of such a list: `a:b`, or on Windows `a;b`.
    pub fn split_paths(list: &OsStr) -> Vec<PathBuf> {
        (std::env::split_paths(list).filter(|it| !it.as_os_str().is_empty())).collect()
    }

    /// The table files, sound or not, sorted by name. A folder that does not exist has none.
    pub fn list(&self) -> Result<Vec<PathBuf>, Error> {
        self.files(is_table_file)
    }

    /// The same for the files in Syzygy's format, whoever wrote them.
    pub fn list_syzygy(&self) -> Result<Vec<PathBuf>, Error> {
        self.files(|path| SyzygyKind::of(path).is_some())
    }

    /// Where the table of an ending is or would be, whichever side is the stronger.
    pub fn path_of(&self, key: TableKey) -> PathBuf {
        self.path.join(file_name(key.canonical()))
    }

    /// Where one of Syzygy's two files for an ending is or would be.
    pub fn syzygy_path(&self, material: Material, kind: SyzygyKind) -> PathBuf {
        let material = material.canonical();
        self.path.join(Name { material, kind }.file())
    }

    /// Checks the header of a Syzygy file, its name and its length, but not its values. It gives `None`
    /// if another program wrote it.
    pub fn describe_syzygy(&self, file: &Path) -> Result<Option<SyzygyFile>, Error> {
        Ok(Reader::open(file)?.seal().map(SyzygyFile::new))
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

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn holds(&self, key: TableKey) -> bool {
        is_taken(&self.path_of(key))
    }

    /// The right to write a table, unless another process gets there first. It is claimed before the
    /// solve, so that a folder that cannot be written wastes no work.
    pub(super) fn claim(&self, key: TableKey, executor: &Executor) -> Result<Option<Draft>, Error> {
        let file = self.path_of(key);
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        self.claim_file(&file, &stem, executor)
    }

    /// The same for one of Syzygy's files.
    pub(super) fn claim_syzygy(
        &self,
        name: Name,
        executor: &Executor,
    ) -> Result<Option<Draft>, Error> {
        let stem = name.file().replace('.', "-");
        self.claim_file(&self.path.join(name.file()), &stem, executor)
    }

    fn claim_file(
        &self,
        file: &Path,
        stem: &str,
        executor: &Executor,
    ) -> Result<Option<Draft>, Error> {
        fs::create_dir_all(&self.path).map_err(cannot("create the folder", &self.path))?;
        let draft = Draft::claim(file.to_owned(), stem, File::try_lock, executor)?;
        Ok((!is_taken(file)).then_some(draft))
    }

    fn files(&self, is_wanted: fn(&Path) -> bool) -> Result<Vec<PathBuf>, Error> {
        let paths = fs::read_dir(&self.path)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = match paths {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
            paths => paths.map_err(cannot("list", &self.path))?,
        };
        // On a disk that is not its own kind, macOS keeps each file's attributes under such a name.
        let is_sidecar = |name: &OsStr| name.as_encoded_bytes().starts_with(b"._");
        paths.retain(|path| is_wanted(path) && !path.file_name().is_some_and(is_sidecar));
        paths.sort();
        Ok(paths)
    }
}
