//! Sets of cells that are mostly sparse, filed by a small key so that each key's are read in order.

use crate::chess::error::Error;
use crate::chess::layout::{CellSet, Pages};
use crate::chess::rules::squares_of;

/// For each set: its number, a bit for each of its words that is not 0, and those words.
pub(super) struct Log {
    words: Pages<u64>,
    /// Where the sets of each key start, and where the last end.
    starts: Vec<usize>,
}

/// A log in the order of writing.
#[derive(Default)]
pub(super) struct LogWriter {
    words: Vec<u64>,
    /// The key of each set, and how many words it takes.
    sets: Vec<(usize, usize)>,
}

/// The sets of one key, each with its number.
#[derive(Clone, Copy)]
pub(super) struct Sets<'a>(&'a [u64]);

#[derive(Clone, Copy)]
pub(super) struct SparseSet<'a> {
    kings: u64,
    words: &'a [u64],
}

impl LogWriter {
    #[inline(always)]
    pub fn push(&mut self, key: usize, number: usize, cells: &CellSet) {
        let mut kings = 0;
        for (king, &word) in cells.0.iter().enumerate() {
            kings |= u64::from(word != 0) << king;
        }
        self.sets.push((key, 2 + kings.count_ones() as usize));
        self.words.extend([number as u64, kings]);
        self.words.extend((0..kings.count_ones()).map(|_| {
            let word = cells.0[kings.trailing_zeros() as usize % 64];
            kings &= kings - 1;
            word
        }));
    }

    pub fn finish(self) -> Result<Log, Error> {
        let keys = self.sets.iter().map(|&(key, _)| key + 1).max().unwrap_or(0);
        let mut starts = vec![0; keys + 1];
        (self.sets.iter()).for_each(|&(key, length)| starts[key + 1] += length);
        (0..keys).for_each(|key| starts[key + 1] += starts[key]);
        let (mut words, mut ends) = (Pages::tight(self.words.len())?, starts.clone());
        let mut written = &self.words[..];
        for (key, length) in self.sets {
            let set = written.split_off(..length).unwrap_or_default();
            words[ends[key]..][..length].copy_from_slice(set);
            ends[key] += length;
        }
        Ok(Log { words, starts })
    }
}

impl Log {
    pub fn sets(&self, key: usize) -> Option<Sets<'_>> {
        let &[start, end] = self.starts.get(key..)?.first_chunk()?;
        (start < end).then(|| Sets(&self.words[start..end]))
    }

    /// Those with a set, ascending.
    pub fn keys(&self) -> impl Iterator<Item = usize> {
        (0..self.starts.len()).filter(|&key| self.sets(key).is_some())
    }
}

impl<'a> Iterator for Sets<'a> {
    type Item = (usize, SparseSet<'a>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let &[number, kings] = self.0.split_off(..2)?.first_chunk()?;
        let words = self.0.split_off(..kings.count_ones() as usize)?;
        Some((number as usize, SparseSet { kings, words }))
    }
}

impl SparseSet<'_> {
    pub fn is_empty(self) -> bool {
        self.kings == 0
    }

    #[inline(always)]
    pub fn write_to(self, cells: &mut CellSet) {
        *cells = CellSet::EMPTY;
        for (king, &word) in squares_of(self.kings).zip(self.words) {
            cells.0[king.index()] = word;
        }
    }

    #[inline(always)]
    pub fn remove_from(self, cells: &mut CellSet) {
        for (king, &word) in squares_of(self.kings).zip(self.words) {
            cells.0[king.index()] &= !word;
        }
    }
}
