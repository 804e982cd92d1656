//! Numbered sets of cells end to end, without their empty bytes.
//!
//! Each has its number, and a bit for each of its words that is not 0. Those words follow, eight at
//! a time: a bit for each of their bytes that is not 0, and then those bytes.

use fourmen_machine::simd::Lanes;
use fourmen_rules::{Square, squares_of};

use crate::layout::{CellSet, Line};

/// Must follow the last set, so that a whole line can always be read.
pub(super) const SLACK: usize = size_of::<Line>();

#[derive(Clone, Copy)]
pub(super) struct Sets<'a>(&'a [u8]);

/// The words of a set that are not 0, moved together.
pub(super) struct Words {
    /// The white king's square in each.
    whites: u64,
    /// Anything may follow them.
    blacks: [u64; 64],
}

impl Default for Words {
    fn default() -> Words {
        Words {
            whites: 0,
            blacks: [0; 64],
        }
    }
}

impl Words {
    /// Becomes the words of `cells` for the given squares of the white king.
    #[inline(always)]
    pub fn pick(&mut self, whites: u64, cells: &[u64; 64]) {
        self.whites = whites;
        for (black, white) in self.blacks.iter_mut().zip(squares_of(whites)) {
            *black = cells[white.index()];
        }
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Square, u64)> {
        squares_of(self.whites).zip(self.blacks.iter().copied())
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.whites.count_ones() as usize
    }

    #[inline(always)]
    pub fn to_set(&self) -> CellSet {
        let mut set = CellSet::EMPTY;
        self.iter()
            .for_each(|(white, black)| set.0[white.index()] = black);
        set
    }
}

#[inline(always)]
pub(super) fn push<V: Lanes>(bytes: &mut Vec<u8>, number: usize, words: &Words) {
    bytes.extend_from_slice(&(number as u32).to_le_bytes());
    bytes.extend_from_slice(&words.whites.to_le_bytes());
    let lines: &[Line; 8] = bytemuck::cast_ref(&words.blacks);
    for (line, left) in lines.iter().zip((1..=words.len()).rev().step_by(8)) {
        let places = !V::find(line, 0) & low_bits(8 * left);
        extend(bytes, &places.to_le_bytes(), left.min(8));
        extend(
            bytes,
            &V::gather(line, places),
            places.count_ones() as usize,
        );
    }
}

/// So many of the lowest bits, or all.
#[inline(always)]
fn low_bits(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count as u32)
}

/// Appends the first `count` bytes. A copy of a fixed size is much the quicker.
#[inline(always)]
fn extend<const N: usize>(bytes: &mut Vec<u8>, more: &[u8; N], count: usize) {
    let end = bytes.len() + count;
    bytes.extend_from_slice(more);
    bytes.truncate(end);
}

impl<'a> Sets<'a> {
    /// The last [`SLACK`] bytes belong to no set.
    pub fn new(bytes: &'a [u8]) -> Sets<'a> {
        Sets(bytes)
    }

    /// The number of the next set.
    #[inline(always)]
    pub fn peek(&self) -> Option<usize> {
        let number = self.0.first_chunk().filter(|_| self.0.len() > SLACK)?;
        Some(u32::from_le_bytes(*number) as usize)
    }

    /// Reads the next set, which must exist, into `words`.
    #[inline(always)]
    pub fn take<V: Lanes>(&mut self, words: &mut Words) {
        self.0 = &self.0[4..];
        words.whites = self.take_word(8);
        let lefts = (1..=words.len()).rev().step_by(8);
        let lines: &mut [Line; 8] = bytemuck::cast_mut(&mut words.blacks);
        for (line, left) in lines.iter_mut().zip(lefts) {
            let places = self.take_word(left.min(8));
            *line = [0; 64];
            V::scatter(line, places, &self.0.as_chunks().0[0]);
            self.0 = &self.0[places.count_ones() as usize..];
        }
    }

    #[inline(always)]
    fn take_word(&mut self, bytes: usize) -> u64 {
        let word = u64::from_le_bytes(self.0.as_chunks().0[0]);
        self.0 = &self.0[bytes..];
        word & low_bits(8 * bytes)
    }
}
