//! The hash tree of `docs/chomp-fingerprint.md`.

use std::ops::Range;

use rayon::prelude::*;
use sha2::{Digest, Sha256};

const LEAF_POSITIONS: u64 = 1 << 16;
/// Leaves are hashed in parallel, this many at a time, so that few digests wait in memory.
const BATCH_LEAVES: u64 = 1 << 14;

/// Hashes `count` positions. `entries` appends the bytes of those with the given numbers.
pub fn fingerprint(count: u64, entries: impl Fn(Range<u64>, &mut Vec<u8>) + Sync) -> String {
    let hash_leaf = |bytes: &mut Vec<u8>, leaf: u64| {
        let first = leaf * LEAF_POSITIONS;
        bytes.clear();
        entries(first..count.min(first + LEAF_POSITIONS), bytes);
        Sha256::digest(bytes)
    };
    let mut root = Sha256::new_with_prefix(count.to_le_bytes());
    let leaves = count.div_ceil(LEAF_POSITIONS);
    for first in (0..leaves).step_by(BATCH_LEAVES as usize) {
        let batch = (first..leaves.min(first + BATCH_LEAVES)).into_par_iter();
        let digests: Vec<_> = batch.map_init(Vec::new, hash_leaf).collect();
        digests.iter().for_each(|digest| root.update(digest));
    }
    format!("{:x}", root.finalize())
}

/// The entry of the P-position with this number: its offset in its leaf.
pub fn p_entry(number: u64) -> [u8; 2] {
    ((number % LEAF_POSITIONS) as u16).to_le_bytes()
}
