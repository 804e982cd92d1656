//! A table that `generate` is to make, in either file format.

use std::path::PathBuf;
use std::{fs, io};

use fourmen_engine::chess::{Error, Folder, Metric, Plan, SyzygyKind, TableKey, Tablebase};

#[derive(Clone, Copy, PartialEq)]
pub struct Wanted {
    pub key: TableKey,
    /// Then it is both of the ending's files.
    pub is_syzygy: bool,
}

impl Wanted {
    pub fn plan(self, tablebase: &Tablebase) -> Result<Plan, Error> {
        match self.is_syzygy {
            false => tablebase.plan_in(self.key.material, self.key.board, self.key.metric),
            true => tablebase.plan_syzygy(self.key.material),
        }
    }

    pub fn make(self, tablebase: &Tablebase) -> Result<(), Error> {
        match self.is_syzygy {
            false => tablebase.generate_in(self.key.material, self.key.board, self.key.metric),
            true => tablebase.generate_syzygy(self.key.material),
        }
    }

    pub fn files(self, folder: &Folder) -> Vec<PathBuf> {
        let syzygy = |kind| folder.syzygy_path(self.key.material, kind);
        match self.is_syzygy {
            false => vec![folder.path_of(self.key)],
            true => [SyzygyKind::Wdl, SyzygyKind::Dtz].map(syzygy).into(),
        }
    }

    pub fn bytes_in(self, folder: &Folder) -> io::Result<u64> {
        let bytes = |path| Ok(fs::metadata(path)?.len());
        self.files(folder).into_iter().map(bytes).sum()
    }

    /// What tells it from the usual table.
    pub fn suffix(self) -> &'static str {
        match self.key.metric {
            _ if self.is_syzygy => "  syzygy",
            Metric::Dtm => "",
            Metric::Dtz(_) => "  dtz",
        }
    }
}
