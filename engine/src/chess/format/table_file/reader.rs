//! An open table file. Opening reads the header; the values are read a chunk at a time.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use zstd::zstd_safe::DCtx;

use super::chunk::{self, Chunk};
use super::header::{Coding, Header, Summary};
use super::second_coding::Coder;
use super::{file_name, first_coding};
use crate::chess::error::{Damage, Error};
use crate::chess::format::{cannot, damaged};
use crate::chess::layout::{Address, Block, DeepCells, Executor, Index, Pages, Part, Sink, Values};
use crate::chess::rules::{ByColor, Color, Value};
use crate::simd::Simd;

/// The chunks of each side that one job of a long read takes.
const JOB_CHUNKS: usize = 8;

pub(crate) struct TableFile {
    /// Opened for each read, as there may be more tables in use than a process has descriptors.
    path: PathBuf,
    header: Header,
    index: Index,
    /// The blocks that each pair of chunks has, one with White to move and one with Black.
    pairs: Vec<Range<usize>>,
    extents: Vec<Range<u64>>,
    simd: Simd,
}

/// Reads chunks one after another, with the same buffers.
struct Unpacker<'a> {
    table: &'a TableFile,
    file: File,
    packed: Vec<u8>,
    context: DCtx<'a>,
    coder: Coder<'a>,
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

    /// The chunk with a cell, and that with White to move if it had to be read for it.
    /// `white` is that one, if the caller has it.
    pub fn read_chunks(&self, cell: Address, white: Option<&Chunk>) -> Result<Vec<Chunk>, Error> {
        let (mut unpacker, pair) = (Unpacker::new(self)?, self.pair_of(cell.block));
        let mut chunks = Vec::new();
        for &turn in self.turns_for(cell.turn) {
            if turn == cell.turn || white.is_none() {
                let mut chunk = Chunk::new(turn)?;
                unpacker.unpack(pair, white.or(chunks.first()), &mut chunk)?;
                chunks.push(chunk);
            }
        }
        Ok(chunks)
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
        for pairs in self.pairs.chunks(part_blocks.div_ceil(chunk::BLOCKS)) {
            let mut blocks = ByColor::try_from_fn(|_| Pages::zeroed(span(pairs).len()))?;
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

    /// The chunks of a pair that must be read, in order, to get that with `turn` to move.
    fn turns_for(&self, turn: Color) -> &'static [Color] {
        let first = match self.header.coding {
            Coding::First => turn,
            Coding::Second => Color::White,
        };
        &Color::ALL[first as usize..=turn as usize]
    }

    /// Copies the blocks for each side that has room for them.
    fn copy(
        &self,
        mut blocks: &[usize],
        mut copies: ByColor<Option<&mut [Block]>>,
    ) -> Result<DeepCells, Error> {
        let (mut unpacker, mut deep) = (Unpacker::new(self)?, DeepCells::default());
        let is_read = |turn| {
            let mut wanted = Color::ALL.into_iter().filter(|&it| copies[it].is_some());
            wanted.any(|wanted| self.turns_for(wanted).contains(&turn))
        };
        let turns = Color::ALL.into_iter().filter(|&turn| is_read(turn));
        let mut chunks = Result::<Vec<_>, _>::from_iter(turns.map(Chunk::new))?;
        while let Some(&first) = blocks.first() {
            let pair = self.pair_of(first);
            let count = blocks.partition_point(|&block| block < self.pairs[pair].end);
            let (run, mut white) = (blocks.split_off(..count).unwrap_or_default(), None);
            for chunk in &mut chunks {
                unpacker.unpack(pair, white, chunk)?;
                if let Some(copies) = &mut copies[chunk.turn] {
                    let copies = copies.split_off_mut(..count).unwrap_or_default();
                    self.simd.run(&*chunk, (run, copies));
                    deep.extend(chunk.deep.among(chunk.turn, run));
                }
                white = Some(chunk);
            }
        }
        Ok(deep)
    }
}

impl<'a> Unpacker<'a> {
    fn new(table: &'a TableFile) -> Result<Unpacker<'a>, Error> {
        let bytes = size_of::<[Block; chunk::BLOCKS]>() as u64;
        Ok(Unpacker {
            table,
            file: File::open(&table.path).map_err(cannot("read", &table.path))?,
            packed: Vec::new(),
            context: DCtx::try_create().ok_or(Error::OutOfMemory { bytes })?,
            coder: Coder::new(&table.index, table.summary().key.metric, table.simd)?,
        })
    }

    /// Makes `chunk` that of a pair with the same side to move. Black's may need `white`.
    fn unpack(
        &mut self,
        pair: usize,
        white: Option<&Chunk>,
        chunk: &mut Chunk,
    ) -> Result<(), Error> {
        let TableFile {
            header,
            index,
            pairs,
            ..
        } = self.table;
        let number = match header.coding {
            Coding::First => chunk.turn as usize * pairs.len() + pair,
            Coding::Second => 2 * pair + chunk.turn as usize,
        };
        (self.read(number)).map_err(cannot("read", &self.table.path))?;
        if chunk::checksum(&self.packed) != header.chunks[number].1 {
            return Err(self.table.corrupt("values"));
        }
        chunk.blocks = pairs[pair].clone();
        chunk.deep = (header.deep).among(chunk.turn, &Vec::from_iter(pairs[pair].clone()));
        let (packed, context) = (&self.packed, &mut self.context);
        let white = white.filter(|_| chunk.turn == Color::Black);
        let unpacked = match header.coding {
            Coding::First => first_coding::unpack(packed, index, chunk, context, self.table.simd),
            Coding::Second => self.coder.unpack(packed, white, chunk, context),
        };
        unpacked.ok_or_else(|| self.table.corrupt("values"))
    }

    fn read(&mut self, number: usize) -> io::Result<()> {
        let Range { start, end } = self.table.extents[number];
        self.packed.clear();
        self.packed.try_reserve((end - start) as usize)?;
        self.file.seek(SeekFrom::Start(start))?;
        let mut extent = self.file.by_ref().take(end - start);
        extent.read_to_end(&mut self.packed).map(drop)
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
