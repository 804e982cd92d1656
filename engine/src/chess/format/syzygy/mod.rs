//! Syzygy's two files for an ending. `docs/syzygy.md` describes them.
//!
//! A file has a *section* for each side to move that it stores, and with pawns for each file of the
//! leading pawn. [`results`] and [`distances`] work out on a [`sheet`] what each position needs,
//! [`choice`] picks the [`order`] of the men, [`portions`] puts the values in that order, and
//! [`coding`] compresses them.

mod choice;
mod coding;
mod container;
mod digits;
mod distances;
mod maps;
mod numbering;
mod order;
mod portions;
mod reader;
mod results;
mod seal;
mod sheet;
mod spool;
mod sub_table;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

pub(crate) use reader::{check, describe};
pub(crate) use seal::Seal;
pub(crate) use sub_table::Results;

use self::coding::{Alphabet, Coded, Frames, encode};
use self::order::leading_pawn;
use self::spool::Spool;
use crate::chess::error::Error;
use crate::chess::layout::{Executor, Index, Shared, Tick, Values};
use crate::chess::rules::{Board, Color, Material, Metric, Rule, TableKey};

/// The blocks that one job works on.
const BATCH: usize = 64;

/// What a Syzygy file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SyzygyKind {
    /// The results under the fifty-move rule: a `.rtbw` file.
    Wdl,
    /// The distances to zeroing: a `.rtbz` file.
    Dtz,
}

/// What a file's name says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Name {
    pub material: Material,
    pub kind: SyzygyKind,
}

/// The writing of an ending's files.
pub(crate) struct Work<'a> {
    table: &'a dyn Values,
    /// For a table that is too large for memory.
    scratch: Option<&'a Path>,
    executor: &'a Executor,
    tick: Tick<'a>,
    finished_sections: AtomicUsize,
}

impl SyzygyKind {
    /// Readers find an ending by its results, so those are written last.
    pub(crate) const ALL: [SyzygyKind; 2] = [SyzygyKind::Dtz, SyzygyKind::Wdl];

    pub(crate) fn extension(self) -> &'static str {
        match self {
            SyzygyKind::Wdl => "rtbw",
            SyzygyKind::Dtz => "rtbz",
        }
    }

    pub(crate) fn of(path: &Path) -> Option<SyzygyKind> {
        let is_it = |kind: &SyzygyKind| path.extension() == Some(kind.extension().as_ref());
        SyzygyKind::ALL.into_iter().find(is_it)
    }
}

impl Name {
    /// `None` unless it is one that fourmen would give.
    pub fn of(path: &Path) -> Option<Name> {
        let material: Material = path.file_stem()?.to_str()?.parse().ok()?;
        let name = Name {
            material: material.canonical().within_limit().ok()?,
            kind: SyzygyKind::of(path)?,
        };
        (material != Material::KINGS && path.file_name()? == name.file().as_str()).then_some(name)
    }

    pub fn file(self) -> String {
        format!("{}.{}", self.material, self.kind.extension())
    }

    /// The sections for each file of the leading pawn. Distances are stored for one side only, and
    /// so is an ending in which both have the same men.
    fn sides(self) -> usize {
        1 + usize::from(self.kind == SyzygyKind::Wdl && !is_symmetric(self.material))
    }
}

/// The only table that the format can hold for an ending.
pub(crate) fn key_of(material: Material) -> TableKey {
    let metric = Metric::Dtz(Rule::FIFTY_MOVES);
    TableKey::new(material.canonical(), Board::STANDARD, metric)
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
        }
    }

    /// The bytes of a file, given the tables that captures lead to.
    pub fn write(&self, seal: Seal, captured: &[Shared]) -> Result<Vec<u8>, Error> {
        let sections = self.executor.workers.enter(|| match seal.name.kind {
            SyzygyKind::Wdl => results::sections(self, captured),
            SyzygyKind::Dtz => distances::sections(self),
        })?;
        Ok(seal.close(container::assemble(seal.name, sections)))
    }

    fn report(&self) -> Result<(), Error> {
        let material = self.table.index().material();
        let sections = files(material).len() * (1 + turns(material).len());
        (self.tick)(self.finished_sections.load(Ordering::Relaxed), sections)
    }

    /// Compresses a section.
    fn encode(&self, spool: &Spool, alphabet: Alphabet, frames: Frames) -> Result<Coded, Error> {
        let coded = encode(spool, alphabet, frames, self.executor, &|| self.report())?;
        self.finished_sections.fetch_add(1, Ordering::Relaxed);
        Ok(coded)
    }
}

fn is_symmetric(material: Material) -> bool {
    material == material.flipped()
}

/// The sides to move that a file may hold.
fn turns(material: Material) -> &'static [Color] {
    &Color::ALL[..2 - usize::from(is_symmetric(material))]
}

/// Those of the leading pawn, from the a-file on; without pawns there is just the first.
fn files(material: Material) -> std::ops::Range<u8> {
    0..if material.has_pawns() { 4 } else { 1 }
}

/// The blocks in which the leading pawn stands on `file`, or on its mirror image.
fn blocks_of(index: &Index, file: u8) -> Vec<usize> {
    let lead = leading_pawn(index.material());
    let file_of = |block| {
        let pawns = index.men(block).filter(|&(_, man)| Some(man) == lead);
        pawns.map(|(at, _)| at.file().min(7 - at.file())).min()
    };
    let is_here = |&block: &usize| file_of(block).unwrap_or(0) == file;
    (0..index.len()).filter(is_here).collect()
}
