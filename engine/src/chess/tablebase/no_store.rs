//! What stands in for `store/` in a build without it: no folder or file can exist.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use fourmen_kernel::layout::{Address, Block, DeepCells, Index, Values};
use fourmen_kernel::table::{Form, Table};
use fourmen_rules::{Color, Error, Material, Position, TableKey, Value, Wdl};

use super::job::{Job, Permit};
use super::plan::Plan;
use super::source::Source;
use super::{Options, Tablebase};

#[derive(Clone)]
pub(super) enum Folder {}

pub(super) enum TableFile {}

pub(super) enum Chunk {}

pub(super) struct Shelf;

pub(super) enum Stored {}

impl Stored {
    pub fn read(self) -> Result<Wdl, Error> {
        match self {}
    }
}

impl Shelf {
    pub fn new(_: &Options) -> Shelf {
        Shelf
    }

    pub fn has_results(&self, _: Material) -> bool {
        false
    }

    pub fn has_result(&self, _: &Position) -> bool {
        false
    }

    pub fn has_distances(&self, _: Material) -> bool {
        false
    }

    pub fn result(&self, _: &Position) -> Result<Option<Stored>, Error> {
        Ok(None)
    }

    pub fn plies(&self, _: &Position, _: Wdl) -> Result<Option<RangeInclusive<u16>>, Error> {
        Ok(None)
    }

    pub fn has_turn(&self, _: &Position) -> Result<bool, Error> {
        Ok(false)
    }

    pub fn inconsistency(&self, _: &Position, _: bool) -> Error {
        unreachable!("it has given no value")
    }
}

impl TableFile {
    pub fn key(&self) -> TableKey {
        match *self {}
    }

    pub fn footprint(&self) -> u64 {
        match *self {}
    }

    pub fn chunk_of(&self, _: Color, _: usize) -> usize {
        match *self {}
    }

    pub fn value_in(&self, _: &Chunk, _: Address) -> Option<Value> {
        match *self {}
    }
}

impl Values for TableFile {
    fn index(&self) -> &Index {
        match *self {}
    }

    fn copy_blocks(&self, _: Color, _: &[usize], _: &mut [Block]) -> Result<DeepCells, Error> {
        match *self {}
    }
}

impl Chunk {
    pub fn footprint(&self) -> u64 {
        match *self {}
    }
}

impl Tablebase {
    pub(super) fn stored_value(&self, file: &TableFile, _: Address) -> Result<Value, Error> {
        match *file {}
    }
}

impl Job<'_> {
    pub fn is_stored(self, _: TableKey) -> bool {
        false
    }

    pub fn open(self, _: TableKey) -> Result<Option<Source>, Error> {
        Ok(None)
    }

    pub fn read_whole(self, file: &TableFile, _: Form) -> Result<Table, Error> {
        match *file {}
    }

    pub fn store_and_open(self, key: TableKey, _: &Permit) -> Result<Source, Error> {
        Err(Error::MissingTable(key))
    }

    pub fn scratch_dir(self) -> PathBuf {
        PathBuf::new()
    }

    pub fn admit_to_disk(self, _: &Plan, _: bool) -> Result<(), Error> {
        Ok(())
    }
}
