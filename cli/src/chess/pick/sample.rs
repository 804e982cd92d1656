//! A uniform sample, without repeats, from a stream of indices.
//!
//! The seed gives each index a lot, and the lowest lots win. So the sample does not depend on the
//! order of the stream, a larger one extends a smaller one, and most indices are turned away
//! before any costly test.

use std::collections::BinaryHeap;

pub struct Sample {
    size: usize,
    key: u64,
    /// Lots with their indices, the highest on top.
    kept: BinaryHeap<(u64, u64)>,
}

impl Sample {
    pub fn new(size: usize, seed: u64) -> Self {
        Self {
            size,
            key: mix(seed),
            kept: BinaryHeap::new(),
        }
    }

    pub fn has_room_for(&self, index: u64) -> bool {
        let beats = |&(highest, _): &(u64, u64)| self.lot(index) < highest;
        self.kept.len() < self.size || self.kept.peek().is_some_and(beats)
    }

    pub fn add(&mut self, index: u64) {
        self.kept.push((self.lot(index), index));
        if self.kept.len() > self.size {
            self.kept.pop();
        }
    }

    pub fn into_indices(self) -> impl Iterator<Item = u64> {
        self.kept
            .into_sorted_vec()
            .into_iter()
            .map(|(_, index)| index)
    }

    fn lot(&self, index: u64) -> u64 {
        mix(self.key ^ index)
    }
}

/// One step of SplitMix64. It is spelled out so that no upgrade changes what a seed draws.
fn mix(number: u64) -> u64 {
    let bits = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draw(size: usize, seed: u64) -> Vec<u64> {
        let mut sample = Sample::new(size, seed);
        for index in 0..10 {
            if sample.has_room_for(index) {
                sample.add(index);
            }
        }
        sample.into_indices().collect()
    }

    #[test]
    fn a_larger_sample_extends_a_smaller_one() {
        assert_eq!(draw(3, 7), draw(8, 7)[..3]);
        assert_eq!(draw(99, 7).len(), 10);
    }

    #[test]
    fn every_index_is_drawn_about_equally_often() {
        let mut times = [0; 10];
        for seed in 0..10_000 {
            times[draw(1, seed)[0] as usize] += 1;
        }
        assert!(times.iter().all(|n| (900..1100).contains(n)), "{times:?}");
    }
}
