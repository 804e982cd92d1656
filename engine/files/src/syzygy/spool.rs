//! The wishes of a section in their order, in memory or in a scratch file.

use std::ops::Range;
use std::path::Path;
use std::sync::{PoisonError, RwLock};

use fourmen_kernel::layout::{Pages, Scratch};
use fourmen_rules::Error;

use super::coding::Wishes;

pub(super) enum Spool {
    Memory(RwLock<Pages<u8>>),
    /// With its length.
    Disk(Scratch, usize),
}

impl Spool {
    pub fn new(len: usize, scratch: Option<&Path>) -> Result<Spool, Error> {
        Ok(match scratch {
            None => Spool::Memory(Pages::zeroed(len)?.into()),
            Some(folder) => Spool::Disk(Scratch::new(folder)?, len),
        })
    }

    pub fn write(&self, first: usize, wishes: &[u8]) -> Result<(), Error> {
        match self {
            Spool::Memory(all) => {
                let mut all = all.write().unwrap_or_else(PoisonError::into_inner);
                all[first..][..wishes.len()].copy_from_slice(wishes);
                Ok(())
            }
            Spool::Disk(scratch, _) => scratch.write(first as u64, wishes),
        }
    }
}

impl Wishes for Spool {
    fn len(&self) -> usize {
        match self {
            Spool::Memory(all) => all.read().unwrap_or_else(PoisonError::into_inner).len(),
            Spool::Disk(_, len) => *len,
        }
    }

    fn read(&self, range: Range<usize>) -> Result<Vec<u8>, Error> {
        match self {
            Spool::Memory(all) => {
                Ok(all.read().unwrap_or_else(PoisonError::into_inner)[range].into())
            }
            Spool::Disk(scratch, _) => {
                let mut wishes = vec![0; range.len()];
                scratch
                    .read(range.start as u64, &mut wishes)
                    .map(|()| wishes)
            }
        }
    }
}
