//! Sets of cells, filed by a small key so that each key's are read in order.

use fourmen_machine::simd::Lanes;
use fourmen_rules::Error;

use super::sparse::{self, SLACK, Sets, Words};
use crate::layout::{Pages, Spares, VectorSet};

pub(super) struct Log {
    bytes: Pages<u8>,
    /// Where the sets of each key start, and where the last end.
    starts: Vec<usize>,
}

/// A log in the order of writing.
#[derive(Default)]
pub(super) struct LogWriter {
    /// By key.
    sets: Vec<Vec<u8>>,
    words: Words,
}

impl LogWriter {
    #[inline(always)]
    pub fn push<V: Lanes>(&mut self, key: usize, number: usize, cells: VectorSet<V>) {
        self.push_words::<V>(key, number, cells.white_kings(), &cells.store().0);
    }

    /// The same for those words of `cells` that have the white king on one of the `whites`.
    #[inline(always)]
    pub fn push_words<V: Lanes>(
        &mut self,
        key: usize,
        number: usize,
        whites: u64,
        cells: &[u64; 64],
    ) {
        if key >= self.sets.len() {
            self.sets.resize(key + 1, Vec::new());
        }
        self.words.pick(whites, cells);
        sparse::push::<V>(&mut self.sets[key], number, &self.words);
    }

    pub fn finish(self, spares: &Spares) -> Result<Log, Error> {
        let mut bytes = spares.any_tight(self.sets.iter().map(Vec::len).sum::<usize>() + SLACK)?;
        let (mut starts, mut end) = (vec![0], 0);
        for sets in self.sets {
            bytes[end..][..sets.len()].copy_from_slice(&sets);
            end += sets.len();
            starts.push(end);
        }
        Ok(Log { bytes, starts })
    }
}

impl Log {
    pub fn sets(&self, key: usize) -> Option<Sets<'_>> {
        let &[start, end] = self.starts.get(key..)?.first_chunk()?;
        (start < end).then(|| Sets::new(&self.bytes[start..end + SLACK]))
    }

    /// Those with a set, ascending.
    pub fn keys(&self) -> impl Iterator<Item = usize> {
        (0..self.starts.len()).filter(|&key| self.sets(key).is_some())
    }
}
