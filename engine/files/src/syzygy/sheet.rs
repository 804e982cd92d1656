//! Some blocks of a table, and the way between their cells and the numbered positions of a section.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use fourmen_kernel::layout::{Block, Index, Line, Pages, Squares};
use fourmen_machine::simd::{Lanes, Simd, Task};
use fourmen_rules::{Board, Color, Error, MAX_MEN, Piece, Role, Square, Symmetry};

use super::numbering::Numbering;

pub(super) struct Sheet {
    /// Their numbers in the table, ascending.
    numbers: Vec<usize>,
    /// The first stands for every block that the sheet does not have.
    blocks: Pages<Spaced>,
    axes: Vec<Piece>,
    /// By placement, with identical men in any order: 8 times the place of its block, plus its symmetry.
    slots: Vec<u32>,
    /// By symmetry, then by square: its image.
    images: [Line; 8],
}

/// The gap keeps one cell of many blocks from falling into one set of the cache.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Spaced {
    pub block: Block,
    gap: Line,
}

/// A numbering, fitted to the men of a sheet.
pub(super) struct Walk<'a> {
    pub numbering: &'a Numbering,
    /// For each man of the numbering, the place of its square in a placement or a cell.
    pub shifts: Vec<u32>,
    /// What mirrors a square, if the numbering has the colours the other way round.
    flip: u8,
}

impl Sheet {
    /// In the `room` that is made for so many blocks.
    pub fn new(
        index: &Index,
        numbers: Vec<usize>,
        room: impl FnOnce(usize) -> Result<Pages<Spaced>, Error>,
    ) -> Result<Sheet, Error> {
        let mut places = vec![0; index.len()];
        (numbers.iter().zip(1..)).for_each(|(&block, place)| places[block] = place);
        let axes = index.axes().len();
        let slot = |key: usize| {
            let square = |axis| Square::from_index(key >> (6 * axis) & 63);
            let squares: Squares = from_fn(square);
            let slot = index.slot(squares)?;
            Some(8 * places[slot.block()] + slot.symmetry().bits())
        };
        let image = |bits: usize, square| {
            Symmetry::from_bits(bits as u32).apply(Board::STANDARD, Square::from_index(square))
        };
        let images = from_fn(|bits| from_fn(|square| image(bits, square).index() as u8));
        Ok(Sheet {
            blocks: room(numbers.len() + 1)?,
            numbers,
            axes: index.axes().to_vec(),
            slots: (0..1 << (6 * axes))
                .map(|key| slot(key).unwrap_or(0))
                .collect(),
            images,
        })
    }

    pub fn footprint(&self) -> u64 {
        self.blocks.footprint() + size_of_val(&self.slots[..]) as u64
    }

    /// The block with this number in the table, if the sheet has it.
    pub fn block(&self, number: usize) -> Option<&Block> {
        Some(&self.blocks[self.numbers.binary_search(&number).ok()? + 1].block)
    }

    /// The blocks with their numbers, so many at a time.
    pub fn batches(&mut self, size: usize) -> impl Iterator<Item = (&[usize], &mut [Spaced])> {
        (self.numbers.chunks(size)).zip(self.blocks[1..].chunks_mut(size))
    }

    pub fn walk<'a>(&self, numbering: &'a Numbering, is_flipped: bool) -> Walk<'a> {
        let mut free = Vec::from_iter(self.axes.iter().copied().zip((12..).step_by(6)));
        free.extend([(Color::White, 6), (Color::Black, 0)].map(|(it, at)| (Role::King.of(it), at)));
        let shift = |man: &Piece| {
            let man = man.role.of(if is_flipped { !man.color } else { man.color });
            let axis = free.iter().position(|&(other, _)| other == man);
            free.remove(axis.expect("the men are the same")).1
        };
        Walk {
            shifts: numbering.men.iter().map(shift).collect(),
            flip: if is_flipped { 56 } else { 0 },
            numbering,
        }
    }

    /// Fills `bytes` from the cells of the positions from `first` on, one by one. For many positions
    /// [`Planes`](super::planes::Planes) are quicker.
    pub fn gather(&self, walk: &Walk, first: usize, bytes: &mut [u8], simd: Simd) {
        simd.run(walk, Gather(self, first, bytes));
    }

    /// Puts `bytes` into the cells of the positions from `first` on.
    pub fn scatter(&mut self, walk: &Walk, first: usize, bytes: &[u8], simd: Simd) {
        simd.run(walk, Scatter(self, first, bytes));
    }

    /// The place of a position's block, and its cell.
    #[inline(always)]
    fn find(&self, key: u64) -> (usize, usize) {
        let slot = self.slots[(key >> 12) as usize] as usize;
        let image = |square: u64| usize::from(self.images[slot % 8][square as usize % 64] % 64);
        (slot / 8, 64 * image(key >> 6) + image(key))
    }

    /// By the black king's square, the bytes of the positions that have all other men as in `key`.
    #[inline(always)]
    pub fn line<V: Lanes>(&self, key: u64) -> Line {
        let slot = self.slots[(key >> 12) as usize] as usize;
        let images = &self.images[slot % 8];
        let white = images[(key >> 6) as usize % 64] % 64;
        V::permute(&self.blocks[slot / 8].block.0[usize::from(white)], images)
    }
}

impl Walk<'_> {
    /// The placement and the cell of some positions from `first` on, and how many those are.
    #[inline(always)]
    fn keys(&self, first: usize) -> ([u64; 64], usize) {
        let ((squares, count), mut keys) = (self.numbering.squares(first), [0; 64]);
        for (squares, &shift) in squares.iter().zip(&self.shifts).take(MAX_MEN) {
            for (key, &square) in keys.iter_mut().zip(squares) {
                *key |= u64::from(square ^ self.flip) << (shift % 64);
            }
        }
        (keys, count)
    }
}

struct Gather<'a>(&'a Sheet, usize, &'a mut [u8]);

impl Task<Gather<'_>> for Walk<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(&self, Gather(sheet, mut first, mut bytes): Gather) {
        let blocks = &sheet.blocks[..];
        while !bytes.is_empty() {
            let (keys, count) = self.keys(first);
            let row = bytes.split_off_mut(..count.min(bytes.len()));
            for (byte, &key) in row.unwrap_or_default().iter_mut().zip(&keys) {
                let (block, cell) = sheet.find(key);
                *byte = blocks[block].block.0.as_flattened()[cell];
            }
            first += count;
        }
    }
}

struct Scatter<'a>(&'a mut Sheet, usize, &'a [u8]);

impl Task<Scatter<'_>> for Walk<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(&self, Scatter(sheet, mut first, mut bytes): Scatter) {
        let mut pages = std::mem::take(&mut sheet.blocks);
        let blocks = &mut pages[..];
        while !bytes.is_empty() {
            let (keys, count) = self.keys(first);
            let row = bytes.split_off(..count.min(bytes.len()));
            for (&byte, &key) in row.unwrap_or_default().iter().zip(&keys) {
                let (block, cell) = sheet.find(key);
                blocks[block].block.0.as_flattened_mut()[cell] = byte;
            }
            first += count;
        }
        sheet.blocks = pages;
    }
}
