//! The blocks of one side to move in about two fifths of their bytes, in memory or on disk.
//!
//! A *run* is up to 64 blocks in a row, with a [track](super::track) for each square of the white
//! king. The runs that come together are kept together, square by square, so that both a few whole
//! blocks and a few lines of every block take only a few reads.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use fourmen_machine::simd::{Lanes, Task};
use fourmen_rules::{Color, Error, Square};

use super::track::{Pack, RUN_BLOCKS, SLACK, Track};
use crate::layout::{
    Address, Block, DeepCell, DeepCells, Executor, INVALID, Index, Line, Pages, Scratch,
};

/// The tracks that are unpacked together, whose lines stay in the cache meanwhile.
const TRACKS_AT_ONCE: usize = 192;

pub(super) struct Packed {
    turn: Color,
    /// By first block.
    runs: BTreeMap<usize, Run>,
    parts: Vec<Part>,
    scratch: Option<Scratch>,
}

struct Run {
    blocks: Range<usize>,
    part: usize,
    /// Among the runs of that part.
    place: usize,
}

struct Part {
    /// By square and then by run: where each track starts, and where the last ends.
    starts: Vec<u32>,
    /// Empty if they are in the scratch file.
    bytes: Pages<u8>,
    offset: u64,
}

impl Packed {
    /// In a scratch file if there is a `folder` for it.
    pub fn new(turn: Color, folder: Option<&Path>) -> Result<Packed, Error> {
        Ok(Packed {
            turn,
            runs: BTreeMap::new(),
            parts: Vec::new(),
            scratch: folder.map(Scratch::new).transpose()?,
        })
    }

    pub fn is_on_disk(&self) -> bool {
        self.scratch.is_some()
    }

    /// Adds the blocks with the numbers in `ranges`.
    pub fn add(
        &mut self,
        ranges: &[Range<usize>],
        mut blocks: &[Block],
        deep: &DeepCells,
        executor: &Executor,
    ) -> Result<(), Error> {
        let runs = Vec::from_iter(ranges.iter().flat_map(|range| {
            let run = |first: usize| first..range.end.min(first + RUN_BLOCKS);
            range.clone().step_by(RUN_BLOCKS).map(run)
        }));
        let take = |run: &Range<usize>| {
            let deep = run.clone().map(|block| deep.of_block(self.turn, block));
            (
                blocks.split_off(..run.len()).unwrap_or_default(),
                deep.collect(),
            )
        };
        let packed = executor.map(&Pack, runs.iter().map(take));
        let length = packed.iter().map(|(bytes, _)| bytes.len()).sum::<usize>() + SLACK;
        let (mut bytes, mut starts, mut end) = (Pages::tight(length)?, vec![0], 0);
        starts.reserve_exact(64 * runs.len());
        for white in 0..64 {
            for (run, bounds) in &packed {
                let track = &run[bounds[white]..bounds[white + 1]];
                bytes[end..][..track.len()].copy_from_slice(track);
                end += track.len();
                starts.push(end as u32);
            }
        }
        let (offset, bytes) = match &self.scratch {
            Some(scratch) => (scratch.append(&bytes)?, Pages::default()),
            None => (0, bytes),
        };
        let part = self.parts.len();
        let run = |(place, blocks): (_, Range<usize>)| {
            (
                blocks.start,
                Run {
                    blocks,
                    part,
                    place,
                },
            )
        };
        self.runs.extend(runs.into_iter().enumerate().map(run));
        self.parts.push(Part {
            starts,
            bytes,
            offset,
        });
        Ok(())
    }

    pub fn footprint(&self) -> u64 {
        let bytes = |part: &Part| part.bytes.footprint() + size_of_val(&part.starts[..]) as u64;
        self.parts.iter().map(bytes).sum()
    }

    /// The code of a valid cell.
    pub fn code(&self, Address { block, kings, .. }: Address) -> Result<u16, Error> {
        let (run, mut buffer) = (self.run_of(block), Vec::new());
        let mut bytes = self.tracks(&[run], kings[0], &mut buffer)?;
        let track = Track::split_off(&mut bytes, run.blocks.len());
        Ok(track.code(block - run.blocks.start, kings[1]))
    }

    fn run_of(&self, block: usize) -> &Run {
        let found = self.runs.range(..=block).next_back().map(|(_, run)| run);
        (found.filter(|run| run.blocks.contains(&block))).expect("only finished blocks are read")
    }

    /// The runs of the first few `blocks`, as far as their tracks lie end to end.
    fn neighbouring_runs(&self, blocks: &[usize], most: usize) -> Vec<&Run> {
        let mut runs = vec![self.run_of(blocks[0])];
        while let Some(&last) = runs.last().filter(|_| runs.len() < most)
            && let Some(&next) = blocks.get(blocks.partition_point(|&it| it < last.blocks.end))
            && let run = self.run_of(next)
            && (run.part, run.place) == (last.part, last.place + 1)
        {
            runs.push(run);
        }
        runs
    }

    /// The tracks of neighbouring runs for one square, and the slack after them.
    fn tracks<'a>(
        &'a self,
        runs: &[&Run],
        white: Square,
        buffer: &'a mut Vec<u8>,
    ) -> Result<&'a [u8], Error> {
        let part = &self.parts[runs[0].part];
        let first = white.index() * (part.starts.len() / 64) + runs[0].place;
        let [start, end] = [first, first + runs.len()].map(|track| part.starts[track] as usize);
        let Some(scratch) = &self.scratch else {
            return Ok(&part.bytes[start..end + SLACK]);
        };
        buffer.resize(end - start + SLACK, 0);
        scratch.read(part.offset + start as u64, buffer)?;
        Ok(buffer)
    }
}

/// Unpacks some lines of each block.
pub(super) struct Unpack<'a> {
    pub packed: &'a Packed,
    pub index: &'a Index,
    /// The white king's square in each line that is wanted, ascending.
    pub kings: &'a [Square],
}

/// Takes the ascending numbers under which some blocks were added, their numbers in the index, and
/// room for their lines. Returns the deep cells of those lines.
impl Task<(&[usize], &[usize], &mut [Line])> for Unpack<'_> {
    type Output = Result<DeepCells, Error>;

    #[inline(always)]
    fn run<V: Lanes>(&self, job: (&[usize], &[usize], &mut [Line])) -> Self::Output {
        let ((mut numbers, mut blocks, mut lines), packed) = (job, self.packed);
        let (width, mut deep, mut buffer) = (self.kings.len(), DeepCells::default(), Vec::new());
        while !numbers.is_empty() {
            let runs = packed.neighbouring_runs(numbers, TRACKS_AT_ONCE / width);
            let upto = |run: &&Run| numbers.partition_point(|&number| number < run.blocks.end);
            let ends = Vec::from_iter(runs.iter().map(upto));
            let count = ends[ends.len() - 1];
            let wanted = numbers.split_off(..count).unwrap_or_default();
            let lines = lines.split_off_mut(..count * width).unwrap_or_default();
            let mut cells = vec![Vec::new(); count];
            for (k, &white) in self.kings.iter().enumerate() {
                let (mut bytes, mut i) = (packed.tracks(&runs, white, &mut buffer)?, 0);
                for (run, &end) in runs.iter().zip(&ends) {
                    let mut track = Track::split_off(&mut bytes, run.blocks.len());
                    while i < end {
                        let place = wanted[i] - run.blocks.start;
                        lines[i * width + k] = track.line::<V>(place);
                        let cell = |(black, code)| DeepCell {
                            kings: [white, black],
                            code,
                        };
                        cells[i].extend(track.deep(place).map(cell));
                        i += 1;
                    }
                }
            }
            let blocks = blocks.split_off(..count).unwrap_or_default();
            for ((&block, lines), cells) in blocks.iter().zip(lines.chunks_mut(width)).zip(cells) {
                let valid = self.index.valid_cells::<V>(packed.turn, block).store();
                for (line, white) in lines.iter_mut().zip(self.kings) {
                    V::paint(line, !valid.0[white.index()], INVALID);
                }
                deep.set(packed.turn, block, cells);
            }
        }
        Ok(deep)
    }
}
