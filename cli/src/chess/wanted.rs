//! A table that `generate` is to make, in either file format.

use std::path::PathBuf;
use std::{fs, io};

use fourmen_engine::chess::{Board, Error, Folder, Material, Metric, Plan, SyzygyKind, Tablebase};

#[derive(Clone, Copy, PartialEq)]
pub struct Wanted {
    pub material: Material,
    pub board: Board,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Own(Metric),
    /// Both of its files.
    Syzygy,
}

impl Wanted {
    pub fn plan(self, tablebase: &Tablebase) -> Result<Plan, Error> {
        match self.kind {
            Kind::Own(metric) => tablebase.plan_in(self.material, self.board, metric),
            Kind::Syzygy => tablebase.plan_syzygy(self.material),
        }
    }

    pub fn make(self, tablebase: &Tablebase) -> Result<(), Error> {
        match self.kind {
            Kind::Own(metric) => tablebase.generate_in(self.material, self.board, metric),
            Kind::Syzygy => tablebase.generate_syzygy(self.material),
        }
    }

    pub fn files(self, folder: &Folder) -> Vec<PathBuf> {
        match self.kind {
            Kind::Own(metric) => vec![folder.path_in(self.material, self.board, metric)],
            Kind::Syzygy => [SyzygyKind::Wdl, SyzygyKind::Dtz]
                .map(|kind| folder.syzygy_path(self.material, kind))
                .into(),
        }
    }

    pub fn bytes_in(self, folder: &Folder) -> io::Result<u64> {
        let bytes = |path| Ok(fs::metadata(path)?.len());
        self.files(folder).into_iter().map(bytes).sum()
    }

    /// What tells it from the usual table.
    pub fn suffix(self) -> String {
        match self.kind {
            Kind::Own(Metric::Dtm) => String::new(),
            Kind::Own(metric) => format!("  {metric}"),
            Kind::Syzygy => "  syzygy".to_owned(),
        }
    }
}
