//! An open table file. Opening reads the header; the values are read a chunk at a time.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::chunk::{self, Chunk};
use super::file_name;
use super::header::{Header, Summary};
use crate::chess::error::{Damage, Error};
use crate::chess::format::{cannot, damaged};
use crate::chess::layout::{
    Address, Block, DEEP, DeepCell, DeepCells, Executor, Index, Pages, Part, Sink, Values, decode,
    value_of,
};
use crate::chess::rules::{ByColor, Color, Value};
use crate::simd::{Portable, Simd};

/// The blocks that one job of a long read takes.
const JOB_BLOCKS: usize = 4 * chunk::BLOCKS;

pub(crate) struct TableFile {
    /// Opened for each read, as there may be more tables in use than a process has descriptors.
    path: PathBuf,
    header: Header,
    index: Index,
    extents: Vec<Range<u64>>,
    simd: Simd,
}

impl TableFile {
    pub fn open(path: &Path, simd: Simd) -> Result<TableFile, Error> {
        let header = read_header(path)?;
        let key = header.summary.key;
        let index = Index::lean(key.material.within_limit()?, key.board);
        if index.len() != header.blocks {
            return Err(damaged(path, Damage::Corrupt("header")));
        }
        Ok(TableFile {
            path: path.to_owned(),
            extents: header.extents().collect(),
            header,
            index,
            simd,
        })
    }

    pub fn summary(&self) -> &Summary {
        &self.header.summary
    }

    /// About how many bytes the open file takes.
    pub fn footprint(&self) -> u64 {
        const ENTRY_BYTES: usize = 48;
        self.index.footprint()
            + self.header.deep.footprint()
            + (ENTRY_BYTES * self.extents.len()) as u64
    }

    /// The number of the chunk that holds a block.
    #[inline]
    pub fn chunk_of(&self, turn: Color, block: usize) -> usize {
        turn as usize * self.extents.len() / 2 + block / chunk::BLOCKS
    }

    pub fn read_chunk(&self, number: usize) -> Result<Chunk, Error> {
        let mut chunk = Chunk::new()?;
        self.read_chunk_into(number, &mut chunk)?;
        Ok(chunk)
    }

    /// The value of a legal position, from its chunk. A file that has none there is damaged.
    #[inline]
    pub fn value_in(&self, chunk: &Chunk, cell: Address) -> Option<Value> {
        let metric = self.summary().key.metric;
        match chunk.byte(cell) {
            DEEP if chunk.has_long_codes() => Some(value_of(chunk.long_code(cell)?, metric)),
            byte => decode(byte, cell, &self.header.deep, metric),
        }
    }

    /// Gives the whole table to `sink`, in parts of at most `part_blocks` blocks.
    pub fn read_into(
        &self,
        sink: &mut dyn Sink,
        part_blocks: usize,
        executor: &Executor,
    ) -> Result<(), Error> {
        for numbers in Vec::from_iter(0..self.index.len()).chunks(part_blocks) {
            let mut deep = DeepCells::default();
            let blocks = ByColor::try_from_fn(|turn| {
                let mut blocks = Pages::zeroed(numbers.len())?;
                let jobs = numbers
                    .chunks(JOB_BLOCKS)
                    .zip(blocks.chunks_mut(JOB_BLOCKS));
                let copy = |(numbers, copies)| self.copy_blocks(turn, numbers, copies);
                (executor.try_map(jobs, copy)?.into_iter()).for_each(|cells| deep.extend(cells));
                Ok::<_, Error>(blocks)
            })?;
            sink.accept(Part {
                ranges: Vec::from_iter(Some(numbers[0]..numbers[0] + numbers.len())),
                blocks,
                deep,
                longest_wins: self.summary().longest_wins,
            })?;
        }
        Ok(())
    }

    /// The error for a file that is damaged in this part.
    pub fn corrupt(&self, part: &'static str) -> Error {
        damaged(&self.path, Damage::Corrupt(part))
    }

    /// The deep cells of a block that was copied out of `chunk`.
    fn deep_cells(
        &self,
        chunk: &Chunk,
        turn: Color,
        block: usize,
        copy: &Block,
    ) -> Result<Vec<DeepCell>, Error> {
        let cell = |kings| {
            let code = chunk.long_code(Address { turn, block, kings })?;
            Some(DeepCell { kings, code })
        };
        let cells: Option<_> = copy
            .find::<Portable>(DEEP)
            .store()
            .cells()
            .map(cell)
            .collect();
        cells.ok_or_else(|| self.corrupt("values"))
    }

    fn read_chunk_into(&self, number: usize, chunk: &mut Chunk) -> Result<(), Error> {
        let Range { start, end } = self.extents[number];
        let mut packed = Vec::new();
        let read = File::open(&self.path).and_then(|mut file| {
            packed.try_reserve_exact((end - start) as usize)?;
            file.seek(SeekFrom::Start(start))?;
            file.take(end - start).read_to_end(&mut packed)
        });
        read.map_err(cannot("read", &self.path))?;
        let intact = chunk::checksum(&packed) == self.header.chunks[number].1;
        let is_sound = intact && chunk.unpack(&packed)?;
        is_sound.then_some(()).ok_or_else(|| self.corrupt("values"))
    }
}

impl Values for TableFile {
    fn index(&self) -> &Index {
        &self.index
    }

    fn copy_blocks(
        &self,
        turn: Color,
        blocks: &[usize],
        mut copies: &mut [Block],
    ) -> Result<DeepCells, Error> {
        let (mut chunk, mut deep) = (Chunk::new()?, self.header.deep.among(turn, blocks));
        for run in blocks.chunk_by(|a, b| a / chunk::BLOCKS == b / chunk::BLOCKS) {
            self.read_chunk_into(self.chunk_of(turn, run[0]), &mut chunk)?;
            let copies = copies.split_off_mut(..run.len()).unwrap_or_default();
            self.simd
                .run(&chunk, (&self.index, turn, run, &mut *copies));
            for (&block, copy) in run.iter().zip(copies).filter(|_| chunk.has_long_codes()) {
                deep.set(turn, block, self.deep_cells(&chunk, turn, block, copy)?);
            }
        }
        Ok(deep)
    }
}

/// What the header says, if the file is whole and has the name of the table in it.
pub(crate) fn read_summary(path: &Path) -> Result<Summary, Error> {
    read_header(path).map(|header| header.summary)
}

fn read_header(path: &Path) -> Result<Header, Error> {
    let read = File::open(path).and_then(|file| Header::read(&file, file.metadata()?.len()));
    let header = read
        .map_err(cannot("read", path))?
        .map_err(|damage| damaged(path, damage))?;
    let name = file_name(header.summary.key);
    if path.file_name().is_some_and(|found| found == name.as_str()) {
        Ok(header)
    } else {
        Err(damaged(path, Damage::Renamed(name)))
    }
}
