//! An open table file. WhichCells reads the header; the values are read a chunk at a time.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::chunk;
use super::header::Header;
use super::{cannot, file_name};
use crate::chess::error::{Damage, Error};
use crate::chess::layout::{Address, Block, DeepCells, Executor, Index, Pages, decode};
use crate::chess::rules::{Color, Value};
use crate::chess::table::Table;

pub(crate) struct TableFile {
    /// Opened for each read, as there may be more tables in use than a process has descriptors.
    path: PathBuf,
    header: Header,
    index: Index,
    extents: Vec<Range<u64>>,
    unpacked: Vec<OnceLock<Vec<Block>>>,
    /// How many more chunks the files of a folder may keep unpacked.
    allowance: Arc<AtomicUsize>,
}

impl TableFile {
    pub(crate) fn open(path: &Path, allowance: Arc<AtomicUsize>) -> Result<TableFile, Error> {
        let header = read_header(path)?;
        let index = Index::new(header.material.within_limit()?, header.board);
        if index.len() != header.blocks {
            return Err(damaged(path, Damage::Corrupt("header")));
        }
        let extents: Vec<_> = header.extents().collect();
        let unpacked = extents.iter().map(|_| OnceLock::new()).collect();
        Ok(TableFile {
            path: path.to_owned(),
            header,
            index,
            extents,
            unpacked,
            allowance,
        })
    }

    pub fn index(&self) -> &Index {
        &self.index
    }

    pub fn deep(&self) -> &DeepCells {
        &self.header.deep
    }

    /// The value in the cell of a legal position. A file that has none there is damaged.
    pub fn value(&self, cell: Address) -> Result<Value, Error> {
        let read = |blocks: &[Block]| {
            let code = blocks[cell.block % chunk::BLOCKS].at(cell.kings);
            decode(code, cell, self.deep())
                .ok_or_else(|| damaged(&self.path, Damage::Corrupt("values")))
        };
        let kept = &self.unpacked[self.chunk_of(cell.turn, cell.block)];
        if let Some(blocks) = kept.get() {
            return read(blocks);
        }
        let blocks = self.unpack_around(cell.turn, cell.block)?;
        let value = read(&blocks);
        let take_one = |left: usize| left.checked_sub(1);
        if self
            .allowance
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, take_one)
            .is_ok()
        {
            kept.get_or_init(|| blocks);
        }
        value
    }

    /// Copies the given blocks, which ascend, into `copies`.
    pub fn copy_blocks(
        &self,
        turn: Color,
        blocks: &[usize],
        copies: &mut [Block],
    ) -> Result<(), Error> {
        let mut copies = copies.iter_mut();
        for run in blocks.chunk_by(|a, b| a / chunk::BLOCKS == b / chunk::BLOCKS) {
            let unpacked = self.unpack_around(turn, run[0])?;
            for (block, copy) in run.iter().zip(&mut copies) {
                *copy = unpacked[block % chunk::BLOCKS];
            }
        }
        Ok(())
    }

    /// The whole table, every chunk checked against its checksum.
    pub fn read_whole(&self, executor: &Arc<Executor>) -> Result<Table, Error> {
        let Header {
            material,
            board,
            blocks,
            longest_wins,
            ..
        } = self.header;
        let mut codes = Color::ALL.map(|_| Pages::zeroed(blocks));
        let chunks = codes
            .iter_mut()
            .flat_map(|side| side.chunks_mut(chunk::BLOCKS));
        let jobs = chunk::layout(&self.index).zip(chunks);
        executor.try_map(jobs, |((turn, run), blocks)| {
            self.unpack(turn, run.start, blocks)
        })?;
        let (index, deep) = (Index::new(material, board), self.deep().clone());
        Ok(Table::new(
            index,
            codes,
            deep,
            longest_wins,
            executor.clone(),
        ))
    }

    /// Reads every value, and compares their fingerprint with the stamped one.
    pub(crate) fn check(&self, executor: &Arc<Executor>) -> Result<(), Error> {
        if self.read_whole(executor)?.fingerprint() == self.header.fingerprint {
            Ok(())
        } else {
            Err(damaged(&self.path, Damage::Corrupt("fingerprint")))
        }
    }

    fn chunk_of(&self, turn: Color, block: usize) -> usize {
        turn as usize * self.extents.len() / 2 + block / chunk::BLOCKS
    }

    fn unpack_around(&self, turn: Color, block: usize) -> Result<Vec<Block>, Error> {
        let first = block - block % chunk::BLOCKS;
        let mut blocks = bytemuck::zeroed_vec(chunk::BLOCKS.min(self.index.len() - first));
        self.unpack(turn, first, &mut blocks)?;
        Ok(blocks)
    }

    fn unpack(&self, turn: Color, first: usize, blocks: &mut [Block]) -> Result<(), Error> {
        let chunk = self.chunk_of(turn, first);
        let Range { start, end } = self.extents[chunk];
        let mut packed = Vec::with_capacity((end - start) as usize);
        let read = File::open(&self.path).and_then(|mut file| {
            file.seek(SeekFrom::Start(start))?;
            file.take(end - start).read_to_end(&mut packed)
        });
        read.map_err(cannot("read", &self.path))?;
        let intact = chunk::checksum(&packed) == self.header.chunks[chunk].1;
        let unpacked = intact
            .then(|| chunk::unpack(&packed, (&self.index, turn, first), blocks))
            .flatten();
        unpacked.ok_or_else(|| damaged(&self.path, Damage::Corrupt("values")))
    }
}

/// The header of a file that is whole and has the name of the table in it.
pub(crate) fn read_header(path: &Path) -> Result<Header, Error> {
    let read = File::open(path).and_then(|file| Header::read(&file, file.metadata()?.len()));
    let header = read
        .map_err(cannot("read", path))?
        .map_err(|damage| damaged(path, damage))?;
    let name = file_name(header.material, header.board);
    if path.file_name().is_some_and(|found| found == name.as_str()) {
        Ok(header)
    } else {
        Err(damaged(path, Damage::Renamed(name)))
    }
}

fn damaged(path: &Path, damage: Damage) -> Error {
    Error::Damaged {
        path: path.to_owned(),
        damage,
    }
}
