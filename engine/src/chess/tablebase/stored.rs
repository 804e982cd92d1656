//! What a tablebase does with its folder.

use std::sync::{Arc, PoisonError};

use super::Tablebase;
use super::plan::Plan;
use super::source::Source;
use crate::chess::error::Error;
use crate::chess::rules::{Board, Material};

impl Tablebase {
    /// Stores the table of an ending, and those of its sub-tables that the folder lacks, whatever
    /// [`Options::generate`](crate::chess::Options::generate) says. Each is whole on disk before
    /// the next is begun, so a job that was stopped goes on from there. If the table is there
    /// already, it is only opened.
    pub fn generate(&self, material: Material, board: Board) -> Result<(), Error> {
        let material = material.within_limit()?.canonical();
        let no_folder = || Error::Options("no folder was given to store tables in".into());
        let folder = self.folder.as_ref().ok_or_else(no_folder)?;
        let _adding = self.adding.lock().unwrap_or_else(PoisonError::into_inner);
        if self.open(material, board)?.is_some() {
            return Ok(());
        }
        let plan = Plan::new(material, board, &|sub_table| {
            !self.is_stored(sub_table, board)
        });
        self.check_memory(&plan)?;
        for &step in plan.materials() {
            folder.store(step, board, || match self.kept(step, board) {
                Some(Source::Memory(table)) => Ok(table),
                _ => Ok(Arc::new(self.run_solver(step, board)?.into_table())),
            })?;
        }
        Ok(())
    }

    pub(super) fn stores(&self) -> bool {
        self.folder.is_some()
    }

    pub(super) fn is_stored(&self, material: Material, board: Board) -> bool {
        self.folder
            .as_ref()
            .is_some_and(|folder| folder.holds(material, board))
    }

    pub(super) fn open(&self, material: Material, board: Board) -> Result<Option<Source>, Error> {
        let file = self
            .folder
            .as_ref()
            .map(|folder| folder.open(material, board))
            .transpose()?;
        Ok(file
            .flatten()
            .map(|file| self.keep(Source::File(Arc::new(file)))))
    }
}
