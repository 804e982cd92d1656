//! The two ways in which a table keeps its blocks, and how they go in and come out.

use std::borrow::Cow;

use super::Table;
use super::packed::{Packed, Unpack};
use crate::chess::error::Error;
use crate::chess::layout::{Address, Block, DeepCells, Index, Line, Pages, Part, Sink, Values};
use crate::chess::rules::{ByColor, Color, Square, Symmetry, squares_of};

/// The [bands](Band) of a packed table that are unpacked at one time, each a 64th of it.
const BANDS_AT_ONCE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// A byte a cell: the fastest to probe.
    Plain,
    /// For tables with pawns, which are solved in parts and so need never be whole.
    Packed,
}

pub(super) enum Storage {
    /// By block. It is empty until the first part comes, and may end in more blocks than the index has.
    Plain(ByColor<Pages<Block>>),
    Packed(ByColor<Packed>),
}

/// The lines of every block for some squares of the white king.
pub(super) struct Band<'a> {
    lines: Cow<'a, [Line]>,
    lines_a_block: usize,
    /// By square: its place among a block's lines.
    places: [u8; 64],
}

impl Band<'_> {
    #[inline(always)]
    pub fn line(&self, block: usize, white: Square) -> &Line {
        &self.lines[block * self.lines_a_block + usize::from(self.places[white.index()])]
    }
}

impl Storage {
    pub fn empty(form: Form) -> Storage {
        match form {
            Form::Plain => Storage::Plain(ByColor::from_fn(|_| Pages::Heap(Vec::new()))),
            Form::Packed => Storage::Packed(ByColor::default()),
        }
    }
}

impl Table {
    pub(crate) fn form(&self) -> Form {
        match self.storage {
            Storage::Plain(_) => Form::Plain,
            Storage::Packed(_) => Form::Packed,
        }
    }

    /// About how many bytes the table takes.
    pub(crate) fn footprint(&self) -> u64 {
        let values: u64 = match &self.storage {
            Storage::Plain(sides) => sides.0.iter().map(Pages::footprint).sum(),
            Storage::Packed(sides) => sides.0.iter().map(Packed::footprint).sum(),
        };
        values + self.deep.footprint() + self.index.footprint()
    }

    /// A copy in the plain form.
    pub(crate) fn unpacked(&self) -> Result<Table, Error> {
        let all = Vec::from_iter(0..self.index.len());
        let blocks = ByColor::try_from_fn(|turn| {
            let mut blocks = Pages::zeroed(all.len())?;
            self.copy_blocks(turn, &all, &mut blocks).map(|_| blocks)
        })?;
        let mut table = Table::empty(self.key(), Form::Plain, self.executor.clone());
        table.storage = Storage::Plain(blocks);
        (table.deep, table.longest_wins) = (self.deep.clone(), self.longest_wins);
        Ok(table)
    }

    /// The code of a cell. Only a plain table can tell that it is invalid.
    #[inline(always)]
    pub(super) fn code(&self, cell: Address) -> u8 {
        match &self.storage {
            Storage::Plain(sides) => sides[cell.turn][cell.block].at(cell.kings),
            Storage::Packed(sides) => sides[cell.turn].code(cell),
        }
    }

    /// A band with the lines of `kings` and of their mirror images.
    pub(super) fn band(&self, turn: Color, kings: &[Square]) -> Band<'_> {
        let (lines, kings) = match &self.storage {
            Storage::Plain(sides) => (Cow::Borrowed(bytemuck::cast_slice(&sides[turn])), u64::MAX),
            Storage::Packed(sides) => {
                let kings = self.with_mirror_images(kings);
                let all = Vec::from_iter(0..self.index.len());
                let mut lines = vec![[0; 64]; all.len() * kings.count_ones() as usize];
                self.unpack(&sides[turn], turn, kings, (&all, &mut lines));
                (Cow::Owned(lines), kings)
            }
        };
        let mut places = [0; 64];
        for (place, king) in (0..).zip(squares_of(kings)) {
            places[king.index()] = place;
        }
        Band {
            lines,
            lines_a_block: kings.count_ones() as usize,
            places,
        }
    }

    /// Runs `job` for each of `kinds` on groups of the white king's squares that share a band.
    /// A job may hold two bands if there is only one kind.
    pub(super) fn for_king_groups<K: Copy + Send + Sync, R: Send>(
        &self,
        kinds: &[K],
        job: impl Fn(&[Square], K) -> R + Sync,
    ) -> Vec<R> {
        let board = self.board();
        let (mut groups, at_once): (Vec<u64>, _) = match self.form() {
            // The lines of one rank lie close in each block.
            Form::Plain => {
                let rank = |rank: u8| board.mask() & 0xff_u64 << (8 * rank);
                ((0..board.height()).map(rank).collect(), usize::MAX)
            }
            Form::Packed => {
                let orbit = |king| self.with_mirror_images(&[king]);
                let at_once = BANDS_AT_ONCE * kinds.len() / 2;
                (board.squares().map(orbit).collect(), at_once)
            }
        };
        groups.sort_unstable();
        groups.dedup();
        let with_kind = |&kind| groups.iter().map(move |&kings| (kings, kind));
        let jobs = Vec::from_iter(kinds.iter().flat_map(with_kind));
        let run = |&(kings, kind): &(u64, K)| job(&Vec::from_iter(squares_of(kings)), kind);
        let run_some = |jobs| self.executor.workers.map(jobs, run);
        jobs.chunks(at_once).flat_map(run_some).collect()
    }

    fn with_mirror_images(&self, kings: &[Square]) -> u64 {
        let (board, set) = (
            self.board(),
            kings.iter().fold(0, |set, king| set | king.bit()),
        );
        Symmetry::group(self.material(), board)
            .fold(0, |all, symmetry| all | symmetry.apply_to_set(board, set))
    }

    fn unpack(&self, packed: &Packed, turn: Color, kings: u64, job: (&[usize], &mut [Line])) {
        let task = Unpack {
            packed,
            index: &self.index,
            turn,
            kings: &Vec::from_iter(squares_of(kings)),
        };
        self.executor.simd.run(&task, job);
    }
}

impl Values for Table {
    fn index(&self) -> &Index {
        &self.index
    }

    fn copy_blocks(
        &self,
        turn: Color,
        blocks: &[usize],
        copies: &mut [Block],
    ) -> Result<DeepCells, Error> {
        match &self.storage {
            Storage::Plain(sides) => {
                for (copy, &block) in copies.iter_mut().zip(blocks) {
                    *copy = sides[turn][block];
                }
            }
            Storage::Packed(sides) => {
                let lines = bytemuck::cast_slice_mut(copies);
                self.unpack(&sides[turn], turn, u64::MAX, (blocks, lines));
            }
        }
        Ok(self.deep.among(turn, blocks))
    }
}

impl Sink for Table {
    fn accept(&mut self, part: Part) -> Result<(), Error> {
        let blocks = self.index.len();
        match &mut self.storage {
            Storage::Plain(sides) if part.ranges.first() == Some(&(0..blocks)) => {
                *sides = part.blocks;
            }
            Storage::Plain(sides) => {
                for (side, new) in sides.0.iter_mut().zip(&part.blocks.0) {
                    if side.is_empty() {
                        *side = Pages::zeroed(blocks)?;
                    }
                    for (block, new) in part.ranges.iter().cloned().flatten().zip(new.iter()) {
                        side[block] = *new;
                    }
                }
            }
            Storage::Packed(sides) => {
                for (side, new) in sides.0.iter_mut().zip(part.blocks.0) {
                    side.add(&part.ranges, &new, &self.executor)?;
                }
            }
        }
        self.deep.extend(part.deep);
        for turn in Color::ALL {
            self.longest_wins[turn] = self.longest_wins[turn].max(part.longest_wins[turn]);
        }
        Ok(())
    }
}
