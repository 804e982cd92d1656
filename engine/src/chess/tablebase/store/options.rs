//! The options that name a place on disk.

use std::path::PathBuf;
use std::sync::Arc;

use fourmen_rules::Error;

use super::Folder;
use crate::chess::tablebase::Options;

impl Options {
    /// Reads tables from this folder, and keeps those beyond four men there with their sub-tables.
    /// Without it no file is touched but [scratch files](Options::scratch_dir).
    pub fn dir(mut self, dir: impl Into<PathBuf>) -> Options {
        self.folder = Some(Folder::new(dir));
        self
    }

    /// Adds a folder of Syzygy files, which are looked for in this order and then in the [folder](Options::dir).
    /// They are listed when the tablebase is made, and only ever read.
    pub fn syzygy(mut self, dir: impl Into<PathBuf>) -> Options {
        self.syzygy.push(dir.into());
        self
    }

    /// Where a table that is too large for memory lies while it is worked on. The files have no
    /// names, and go with the process however it ends. The default is the [folder](Options::dir)
    /// for a table that is to be stored there, and else the system's temporary folder.
    pub fn scratch_dir(mut self, dir: impl Into<PathBuf>) -> Options {
        self.scratch_dir = Some(dir.into());
        self
    }

    /// Lets probes go on in memory when the folder cannot be read or written, and tells `hook`
    /// why each time. A damaged file is still an error.
    pub fn on_folder_failure(mut self, hook: impl Fn(&Error) + Send + Sync + 'static) -> Options {
        self.folder_failure = Some(Arc::new(hook));
        self
    }

    /// Treats the small endings as large ones, whose tables no probe solves: Syzygy's files must answer.
    #[cfg(feature = "faults")]
    pub fn solve_nothing(mut self) -> Options {
        self.solves_nothing = true;
        self
    }

    /// Treats every table as one that is too large for memory, in the smallest parts.
    #[cfg(feature = "faults")]
    pub fn always_on_disk(mut self) -> Options {
        self.always_on_disk = true;
        self.smallest_parts()
    }
}
