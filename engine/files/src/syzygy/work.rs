//! What the writing of all the sections of an ending shares.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use fourmen_kernel::layout::{Executor, Index, Pages, Scratch, Spares, Tick, Values};
use fourmen_rules::Error;

use super::coding::{Alphabet, Coded, FrameLimits, encode};
use super::name::{files, turns};
use super::order::leading_pawn;
use super::sheet::Sheet;
use super::spool::Spool;

/// The blocks that one job works on.
pub(super) const BATCH: usize = 64;

/// The writing of an ending's files.
pub struct Work<'a> {
    pub(super) table: &'a dyn Values,
    /// The folder of the scratch files, for a table that is too large for memory.
    pub(super) scratch: Option<&'a Path>,
    pub(super) executor: &'a Executor,
    tick: Tick<'a>,
    finished_sections: AtomicUsize,
    spares: Spares,
}

impl<'a> Work<'a> {
    pub fn new(
        table: &'a dyn Values,
        scratch: Option<&'a Path>,
        executor: &'a Executor,
        tick: Tick<'a>,
    ) -> Self {
        Work {
            table,
            scratch,
            executor,
            tick,
            finished_sections: AtomicUsize::new(0),
            spares: Spares::default(),
        }
    }

    /// Tells the progress. An error stops the work.
    pub(super) fn report(&self) -> Result<(), Error> {
        let material = self.table.index().material();
        let sections = files(material).len() * (1 + turns(material).len());
        (self.tick)(self.finished_sections.load(Ordering::Relaxed), sections)
    }

    /// With anything in its blocks.
    pub(super) fn sheet(&self, blocks: Vec<usize>) -> Result<Sheet, Error> {
        Sheet::new(self.table.index(), blocks, |len| match self.scratch {
            None => self.spares.any(len),
            // A large table has no room for a sheet that is not in use.
            Some(_) => Pages::zeroed(len),
        })
    }

    pub(super) fn spool(&self, len: usize) -> Result<Spool, Error> {
        Ok(match self.scratch {
            None => Spool::Memory(self.spares.any(len)?),
            Some(folder) => Spool::Disk(Scratch::new(folder)?, len),
        })
    }

    /// Compresses a section.
    pub(super) fn encode(
        &self,
        spool: Spool,
        alphabet: Alphabet,
        limits: FrameLimits,
    ) -> Result<Coded, Error> {
        let coded = encode(&spool, alphabet, limits, self.executor, &|| self.report())?;
        self.finished_sections.fetch_add(1, Ordering::Relaxed);
        Ok(coded)
    }
}

/// The blocks in which the leading pawn stands on `file`, or on its mirror image.
pub(super) fn blocks_of(index: &Index, file: u8) -> Vec<usize> {
    let lead = leading_pawn(index.material());
    let file_of = |block| {
        let pawns = index.men(block).filter(|&(_, man)| Some(man) == lead);
        pawns.map(|(at, _)| at.file().min(7 - at.file())).min()
    };
    let is_here = |&block: &usize| file_of(block).unwrap_or(0) == file;
    (0..index.len()).filter(is_here).collect()
}
