//! The digest of a table's values.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};

use fourmen_machine::sort;
use fourmen_rules::{Color, Error};
use sha2::{Digest, Sha256};

use super::Table;
use super::leaf_hashes::LeafHashes;
use super::storage::must;
use super::stream::{Leaves, Stream};
use crate::layout::Tick;

/// The pieces of the stream that are hashed between two ticks.
const TICK: usize = 1 << 18;

/// The SHA-256 digest that identifies a table's values. It displays as lower-case hex.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint(pub [u8; 32]);

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.map(|byte| format!("{byte:02x}")).concat())
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Table {
    /// The digest of the [value stream](Table::write_stream): the SHA-256 of the SHA-256s of its
    /// parts, one for each side to move and square of the white king.
    pub fn fingerprint(&self) -> Fingerprint {
        must(self.try_fingerprint(&|_, _| Ok(())))
    }

    #[doc(hidden)]
    pub fn try_fingerprint(&self, tick: Tick) -> Result<Fingerprint, Error> {
        let known = self.fingerprint.get().copied();
        let fingerprint = known.map_or_else(|| self.hash_stream(tick), Ok)?;
        Ok(*self.fingerprint.get_or_init(|| fingerprint))
    }

    fn hash_stream(&self, tick: Tick) -> Result<Fingerprint, Error> {
        let (stream, done) = (Stream::new(self), AtomicUsize::new(0));
        let total = 2 * self.board().area() * stream.batches();
        let groups = self.for_king_groups(&Color::ALL, |kings, turn| {
            tick(done.load(Ordering::Relaxed), total)?;
            let (mut hashes, mut pieces) = (LeafHashes::new(self.executor.simd, kings.len()), 0);
            Leaves::new(&stream, turn, kings)?.write(&mut |i, bytes| {
                hashes.update(i, bytes);
                pieces += 1;
                match pieces % TICK {
                    0 => tick(done.fetch_add(TICK, Ordering::Relaxed), total),
                    _ => Ok(()),
                }
            })?;
            let leaves = kings.iter().zip(hashes.finish());
            Ok(Vec::from_iter(leaves.map(|(&king, it)| (turn, king, it))))
        })?;
        let mut digests = groups.concat();
        sort::ascending(&mut digests, |&(turn, king, _)| {
            64 * turn as u64 + king.index() as u64
        });
        let digests = digests.into_iter().map(|(_, _, digest)| digest);
        let digest = digests.fold(Sha256::new(), Sha256::chain_update).finalize();
        Ok(Fingerprint(digest.into()))
    }
}
