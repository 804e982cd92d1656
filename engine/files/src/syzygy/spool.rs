//! The wishes of a section in their order, in memory or in a scratch file.

use std::borrow::Cow;
use std::ops::Range;

use fourmen_kernel::layout::{Pages, Scratch};
use fourmen_rules::Error;

use super::coding::Wishes;

pub(super) enum Spool {
    Memory(Pages<u8>),
    /// With its length.
    Disk(Scratch, usize),
}

/// The room for some wishes in a row, lent to one job.
pub(super) enum Share<'a> {
    Memory(&'a mut [u8]),
    /// With a buffer that is empty until it is used.
    Disk(&'a Scratch, Range<usize>, Vec<u8>),
}

impl Spool {
    /// For `ranges` that ascend.
    pub fn shares(&mut self, ranges: impl Iterator<Item = Range<usize>>) -> Vec<Share<'_>> {
        match self {
            Spool::Memory(all) => {
                let (mut rest, mut first) = (&mut all[..], 0);
                let share = |range: Range<usize>| {
                    let taken = rest
                        .split_off_mut(..range.end - first)
                        .expect("the ranges ascend");
                    let start = range.start - std::mem::replace(&mut first, range.end);
                    Share::Memory(&mut taken[start..])
                };
                ranges.map(share).collect()
            }
            Spool::Disk(scratch, _) => ranges
                .map(|it| Share::Disk(scratch, it, Vec::new()))
                .collect(),
        }
    }
}

impl Share<'_> {
    pub fn bytes(&mut self) -> &mut [u8] {
        match self {
            Share::Memory(bytes) => bytes,
            Share::Disk(_, range, buffer) => {
                buffer.resize(range.len(), 0);
                buffer
            }
        }
    }

    pub fn close(self) -> Result<(), Error> {
        match self {
            Share::Memory(_) => Ok(()),
            Share::Disk(scratch, range, buffer) => scratch.write(range.start as u64, &buffer),
        }
    }
}

impl Wishes for Spool {
    fn len(&self) -> usize {
        match self {
            Spool::Memory(all) => all.len(),
            Spool::Disk(_, len) => *len,
        }
    }

    fn read(&self, range: Range<usize>) -> Result<Cow<'_, [u8]>, Error> {
        match self {
            Spool::Memory(all) => Ok(all[range].into()),
            Spool::Disk(scratch, _) => {
                let mut wishes = vec![0; range.len()];
                scratch.read(range.start as u64, &mut wishes)?;
                Ok(wishes.into())
            }
        }
    }
}
