//! What the writing of all the sections of an ending shares.

use std::mem::take;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use fourmen_kernel::layout::{Executor, Index, Pages, Scratch, Tick, Values};
use fourmen_rules::Error;

use super::coding::{Alphabet, Coded, FrameLimits, encode};
use super::name::{files, turns};
use super::order::leading_pawn;
use super::sheet::{Sheet, Spaced};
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
    /// What one section leaves to the next, where all is in memory. Fresh pages are slow to come.
    rooms: Mutex<(Pages<Spaced>, Pages<u8>)>,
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
            rooms: Mutex::default(),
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
        Sheet::new(self.table.index(), blocks, take(&mut self.rooms().0))
    }

    pub(super) fn give_back(&self, sheet: Sheet) {
        if self.scratch.is_none() {
            self.rooms().0 = sheet.into_room();
        }
    }

    /// Before the distances try both sides to move, whose two sheets take all the room that was planned.
    pub(super) fn drop_spool(&self) {
        self.rooms().1 = Pages::default();
    }

    pub(super) fn spool(&self, len: usize) -> Result<Spool, Error> {
        Ok(match self.scratch {
            None => Spool::Memory(take(&mut self.rooms().1).or_zeroed(len)?, len),
            Some(folder) => Spool::Disk(Scratch::new(folder)?, len),
        })
    }

    fn rooms(&self) -> MutexGuard<'_, (Pages<Spaced>, Pages<u8>)> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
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
        if let Spool::Memory(room, _) = spool {
            self.rooms().1 = room;
        }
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
