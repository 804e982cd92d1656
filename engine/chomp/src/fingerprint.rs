//! The hash tree of `docs/formats.md`.

use std::ops::Range;

use fourmen_machine::workers::Workers;
use sha2::{Digest, Sha256};

const LEAF_POSITIONS: u64 = 1 << 16;
/// The leaves that a thread takes at a time.
const JOB_LEAVES: u64 = 32;
/// The leaves whose digests may wait in memory.
const BATCH_LEAVES: u64 = 1 << 15;

/// Hashes `count` positions. `entries` appends the bytes of those with the given numbers.
pub fn fingerprint(
    workers: &Workers,
    count: u64,
    entries: impl Fn(Range<u64>, &mut Vec<u8>) + Sync,
) -> String {
    let hash_leaves = |leaves: Range<u64>| {
        let (mut digests, mut bytes) = (Vec::new(), Vec::new());
        for numbers in pieces(
            leaves.start * LEAF_POSITIONS..count.min(leaves.end * LEAF_POSITIONS),
            LEAF_POSITIONS,
        ) {
            bytes.clear();
            entries(numbers, &mut bytes);
            digests.extend(Sha256::digest(&bytes));
        }
        digests
    };
    let mut root = Sha256::new_with_prefix(count.to_le_bytes());
    for batch in pieces(0..count.div_ceil(LEAF_POSITIONS), BATCH_LEAVES) {
        for digests in workers.map(pieces(batch, JOB_LEAVES), hash_leaves) {
            root.update(digests);
        }
    }
    format!("{:x}", root.finalize())
}

fn pieces(whole: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> {
    (whole.clone().step_by(size as usize)).map(move |first| first..whole.end.min(first + size))
}

/// The entry of the P-position with this number: its offset in its leaf.
pub fn p_entry(number: u64) -> [u8; 2] {
    ((number % LEAF_POSITIONS) as u16).to_le_bytes()
}
