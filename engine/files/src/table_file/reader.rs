//! An open table file. Opening reads the header; the values are read a chunk at a time.

use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};

use fourmen_kernel::layout::{
    Address, Block, DeepCells, Executor, Index, Part, Sink, Spares, Values,
};
use fourmen_machine::simd::Simd;
use fourmen_rules::{ByColor, Color, Damage, Error, TableKey, Value};

use super::chunk::{self, Chunk};
use super::header::{Coding, Header, Summary};
use super::unpacker::Unpacker;
use super::{file_name, first_coding};
use crate::{cannot, damaged};

/// The chunks of each side that one job of a long read takes.
const JOB_CHUNKS: usize = 8;

pub struct TableFile {
    /// Opened for each read, as there may be more tables in use than a process has descriptors.
    pub(super) path: PathBuf,
    pub(super) header: Header,
    pub(super) index: Index,
    /// The blocks that each pair of chunks has, one with White to move and one with Black.
    pub(super) pairs: Vec<Range<usize>>,
    pub(super) extents: Vec<Range<u64>>,
    pub(super) simd: Simd,
}

impl TableFile {
    pub fn open(path: &Path, simd: Simd) -> Result<TableFile, Error> {
        let header = read_header(path)?;
        let key = header.summary.key;
        let index = Index::lean(key.material.within_limit()?, key.board);
        let pairs = match header.coding {
            Coding::First => first_coding::chunks(&index),
            Coding::Second => chunk::whole_rows(&index),
        };
        if (index.len(), 2 * pairs.len()) != (header.blocks, header.chunks.len()) {
            return Err(damaged(path, Damage::Corrupt("header")));
        }
        Ok(TableFile {
            path: path.to_owned(),
            extents: header.extents().collect(),
            header,
            index,
            pairs,
            simd,
        })
    }

    pub fn key(&self) -> TableKey {
        self.summary().key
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

    /// A number for the chunk that holds a block.
    #[inline]
    pub fn chunk_of(&self, turn: Color, block: usize) -> usize {
        2 * self.pair_of(block) + turn as usize
    }

    /// The chunk with a cell. `white` is that with White to move, if the caller has it. Should it
    /// have to be read too, it comes first among the results if the caller `wants_white`.
    pub fn read_chunks(
        &self,
        cell: Address,
        white: Option<&Chunk>,
        wants_white: bool,
    ) -> Result<Vec<Chunk>, Error> {
        let pair = self.pair_of(cell.block);
        Unpacker::with(self, |unpacker| {
            let mut first = None;
            if self.follows_white(cell.turn) && white.is_none() {
                first = Some(unpacker.unpack(pair, Color::White, None)?);
            }
            let white = white
                .filter(|_| self.follows_white(cell.turn))
                .or(first.as_ref());
            let chunk = unpacker.unpack(pair, cell.turn, white)?;
            unpacker.recycle(first.take_if(|_| !wants_white));
            Ok(first.into_iter().chain([chunk]).collect())
        })
    }

    /// The value of a legal position, from its chunk. A file that has none there is damaged.
    #[inline]
    pub fn value_in(&self, chunk: &Chunk, cell: Address) -> Option<Value> {
        chunk.value(cell, self.summary().key.metric)
    }

    /// Gives the whole table to `sink`, in parts of about `part_blocks` blocks.
    pub fn read_into(
        &self,
        sink: &mut dyn Sink,
        part_blocks: usize,
        executor: &Executor,
    ) -> Result<(), Error> {
        let span = |pairs: &[Range<usize>]| pairs[0].start..pairs[pairs.len() - 1].end;
        let spares = Spares::default();
        for pairs in self.pairs.chunks(part_blocks.div_ceil(chunk::BLOCKS)) {
            let mut blocks = ByColor::try_from_fn(|_| spares.zeroed(span(pairs).len()))?;
            let mut rest = blocks.0.each_mut().map(|blocks| &mut blocks[..]);
            let jobs = pairs.chunks(JOB_CHUNKS).map(span).map(|numbers| {
                let share = |rest: &mut _| <[Block]>::split_off_mut(rest, ..numbers.len());
                let shares = ByColor(rest.each_mut().map(share));
                (Vec::from_iter(numbers), shares)
            });
            let mut deep = DeepCells::default();
            let copied = executor.try_map(jobs, |(numbers, copies)| self.copy(&numbers, copies))?;
            copied.into_iter().for_each(|cells| deep.extend(cells));
            sink.accept(Part {
                ranges: Vec::from_iter(Some(span(pairs))),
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

    #[inline]
    fn pair_of(&self, block: usize) -> usize {
        self.pairs.partition_point(|blocks| blocks.end <= block)
    }

    /// Whether a chunk with `turn` to move needs that with White to move.
    fn follows_white(&self, turn: Color) -> bool {
        (self.header.coding, turn) == (Coding::Second, Color::Black)
    }

    /// Copies the blocks for each side that has room for them.
    fn copy(
        &self,
        mut blocks: &[usize],
        mut copies: ByColor<Option<&mut [Block]>>,
    ) -> Result<DeepCells, Error> {
        let wants_black = copies[Color::Black].is_some();
        let needs_white = copies[Color::White].is_some() || self.follows_white(Color::Black);
        Unpacker::with(self, |unpacker| {
            let mut deep = DeepCells::default();
            while let Some(&first) = blocks.first() {
                let pair = self.pair_of(first);
                let count = blocks.partition_point(|&block| block < self.pairs[pair].end);
                let run = blocks.split_off(..count).unwrap_or_default();
                let mut chunks = Vec::new();
                for (turn, is_read) in Color::ALL.into_iter().zip([needs_white, wants_black]) {
                    if is_read {
                        chunks.push(unpacker.unpack(pair, turn, chunks.first())?);
                    }
                }
                for chunk in &chunks {
                    if let Some(copies) = &mut copies[chunk.turn] {
                        let copies = copies.split_off_mut(..count).unwrap_or_default();
                        self.simd.run(chunk, (run, copies));
                        deep.extend(chunk.deep.among(chunk.turn, run));
                    }
                }
                unpacker.recycle(chunks);
            }
            Ok(deep)
        })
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
        copies: &mut [Block],
    ) -> Result<DeepCells, Error> {
        let mut sides = ByColor::new(None, None);
        sides[turn] = Some(copies);
        self.copy(blocks, sides)
    }
}

/// What the header says, if the file is whole and has the name of the table in it.
pub fn read_summary(path: &Path) -> Result<Summary, Error> {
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
