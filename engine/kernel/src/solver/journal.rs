//! What the rounds of a large stage find, on disk.
//!
//! No round reads a distance, so the distances need not stay in memory. Each round appends the
//! cells that it decides, filed by *bucket*, a range of nodes. At the end each bucket is read back
//! and painted by itself.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use fourmen_machine::simd::{Lanes, Task};
use fourmen_rules::Error;

use super::nodes::LiveNodes;
use super::sparse::{self, SLACK, Sets, Words};
use crate::layout::{Block, CellSet, DEEP, DRAW, DeepCell, Index, Scratch, byte_of};

/// The blocks that are painted together, and stay in the cache meanwhile.
const PAINTED: usize = 32;

pub(super) struct Journal {
    scratch: Scratch,
    pub bucket_nodes: usize,
    contents: Mutex<Contents>,
}

struct Contents {
    /// By bucket.
    entries: Vec<Vec<Entry>>,
    failure: Option<Error>,
}

/// Some cells of one bucket that have one code, by ascending node.
#[derive(Clone, Copy)]
struct Entry {
    offset: u64,
    bytes: u32,
    code: u16,
}

/// Takes what one job of a round finds.
pub(super) struct Scribe<'a> {
    journal: &'a Journal,
    code: u16,
    bucket: usize,
    sets: Vec<u8>,
    words: Words,
}

impl Journal {
    pub fn new(folder: &Path, nodes: usize, bucket_nodes: usize) -> Result<Journal, Error> {
        Ok(Journal {
            scratch: Scratch::new(folder)?,
            bucket_nodes,
            contents: Mutex::new(Contents {
                entries: vec![Vec::new(); nodes.div_ceil(bucket_nodes)],
                failure: None,
            }),
        })
    }

    pub fn scribe(&self, code: u16) -> Scribe<'_> {
        Scribe {
            journal: self,
            code,
            bucket: 0,
            sets: Vec::new(),
            words: Words::default(),
        }
    }

    /// An error if something could not be written.
    pub fn check(&self) -> Result<(), Error> {
        self.contents().failure.take().map_or(Ok(()), Err)
    }

    /// The sets of a bucket's entries, and their codes.
    fn read(&self, bucket: usize) -> Result<Vec<(u16, Vec<u8>)>, Error> {
        let read = |entry: Entry| {
            let mut sets = vec![0; entry.bytes as usize + SLACK];
            (self.scratch).read(entry.offset, &mut sets[..entry.bytes as usize])?;
            Ok((entry.code, sets))
        };
        let entries = std::mem::take(&mut self.contents().entries[bucket]);
        entries.into_iter().map(read).collect()
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Scribe<'_> {
    /// The nodes must ascend.
    #[inline(always)]
    pub fn note<V: Lanes>(&mut self, node: usize, whites: u64, cells: &CellSet) {
        if node >= (self.bucket + 1) * self.journal.bucket_nodes {
            self.finish();
            self.bucket = node / self.journal.bucket_nodes;
        }
        self.words.pick(whites, &cells.0);
        sparse::push::<V>(&mut self.sets, node, &self.words);
    }

    pub fn finish(&mut self) {
        if self.sets.is_empty() {
            return;
        }
        let (appended, code) = (self.journal.scratch.append(&self.sets), self.code);
        let (mut contents, bytes) = (self.journal.contents(), self.sets.len() as u32);
        match appended {
            Ok(offset) => contents.entries[self.bucket].push(Entry {
                offset,
                bytes,
                code,
            }),
            Err(failure) => contents.failure = Some(failure),
        }
        self.sets.clear();
    }
}

/// Paints the buckets of one side.
pub(super) struct Restore<'a> {
    pub journal: &'a Journal,
    pub index: &'a Index,
    pub live: &'a LiveNodes,
}

/// Takes a bucket's first node, and for each of its nodes a block to paint and an empty list of deep cells.
impl Task<(usize, &mut [Block], &mut [Vec<DeepCell>])> for Restore<'_> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run<V: Lanes>(&self, job: (usize, &mut [Block], &mut [Vec<DeepCell>])) -> Self::Output {
        let (first, blocks, deep) = job;
        let entries = self.journal.read(first / self.journal.bucket_nodes)?;
        let mut entries = Vec::from_iter(entries.iter().map(|(code, it)| (*code, Sets::new(it))));
        let mut words = Words::default();
        for start in (0..blocks.len()).step_by(PAINTED) {
            let end = blocks.len().min(start + PAINTED);
            for (node, block) in (first + start..).zip(&mut blocks[start..end]) {
                let valid = (self.index).valid_cells::<V>(self.live.turn, self.live.block(node));
                block.fill::<V>(&valid.store(), DRAW);
            }
            for (code, sets) in &mut entries {
                while let Some(node) = sets.peek().filter(|&node| node < first + end) {
                    sets.take::<V>(&mut words);
                    let (block, code) = (&mut blocks[node - first], *code);
                    for (white, black) in words.iter() {
                        V::paint(&mut block.0[white.index()], black, byte_of(code));
                        if byte_of(code) == DEEP {
                            deep[node - first].extend(DeepCell::each(white, black, code));
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
#[cfg(feature = "scratch")]
mod tests {
    use fourmen_machine::simd::Portable;

    use super::*;

    #[test]
    fn a_round_makes_one_entry_for_each_bucket_that_it_touches() {
        let journal = Journal::new(&std::env::temp_dir(), 12, 4).unwrap();
        let mut scribe = journal.scribe(7);
        for node in [0, 1, 3, 8, 9, 11] {
            scribe.note::<Portable>(node, 1, &CellSet([1; 64]));
        }
        scribe.finish();
        let entries = [0, 1, 2].map(|bucket| journal.read(bucket).unwrap().len());
        assert_eq!(entries, [1, 0, 1]);
    }
}
