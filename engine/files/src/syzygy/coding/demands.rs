//! The *demands* among some wishes: those that not every value meets. The rest are most,
//! and a sieve need not look at them.

use fourmen_machine::simd::Lanes;

use super::LONGEST;
use super::wish::{ANY, Alphabet};

/// The demands that are applied before looking whether any phrase is left.
pub(super) const STEP: usize = 8;

/// The most places at which phrases start, for one list.
pub(super) const WINDOW: usize = 4096;

const LINES: usize = (WINDOW + LONGEST) / 64;
const ROOM: usize = 64 * (LINES + 1);

pub(super) struct Demands {
    alphabet: Alphabet,
    /// Each as the [`Demands::origin`] of its place, plus its wish. The end follows the last.
    entries: [u32; ROOM],
    wishes: [u8; ROOM],
    /// For every 64 places: how many demands come before, and a bit for each of their own.
    lines: [(usize, u64); LINES],
}

impl Demands {
    #[inline(always)]
    pub fn new(alphabet: Alphabet) -> Demands {
        Demands {
            alphabet,
            entries: [0; _],
            wishes: [0; _],
            lines: [(0, 0); _],
        }
    }

    /// Becomes the list for these wishes.
    #[inline(always)]
    pub fn list<V: Lanes>(&mut self, wishes: &[u8]) {
        let (end, width, mut count) = (self.alphabet.end(), self.origin(1), 0);
        let (whole, rest) = wishes.as_chunks::<64>();
        let mut last = [ANY; 64];
        last[..rest.len()].copy_from_slice(rest);
        let (open, all_places) = (self.alphabet.also_open(), std::array::from_fn(|i| i as u8));
        for (i, line) in whole.iter().chain([&last]).take(LINES).enumerate() {
            let bits = !(V::find(line, ANY) | V::find(line, open));
            let (wishes, places) = (V::gather(line, bits), V::gather(&all_places, bits));
            let (first, entries) = (self.origin(64 * i), &mut self.entries[count..][..64]);
            for j in 0..64 {
                entries[j] = first + u32::from(places[j]) * width + u32::from(wishes[j]);
            }
            self.wishes[count..][..64].copy_from_slice(&wishes);
            self.lines[i] = (count, bits);
            count += bits.count_ones() as usize;
        }
        let past = self.origin(wishes.len()) + u32::from(end);
        self.entries[count..][..2 * STEP].fill(past);
        self.wishes[count..][..2 * STEP].fill(end);
    }

    #[inline(always)]
    pub fn origin(&self, place: usize) -> u32 {
        place as u32 * (u32::from(self.alphabet.end()) + 1)
    }

    /// The number of the first demand at `place` or later.
    #[inline(always)]
    pub fn first_from(&self, place: usize) -> usize {
        let (before, bits) = self.lines[place / 64];
        before + (bits & !(u64::MAX << (place % 64))).count_ones() as usize
    }

    /// The entries from the `first` on, and that for the end at the place of the next.
    #[inline(always)]
    pub fn step(&self, first: usize) -> (&[u32], u32) {
        let entries = &self.entries[first..][..STEP + 1];
        let to_end = self.alphabet.end() - self.wishes[first + STEP];
        (&entries[..STEP], entries[STEP] + u32::from(to_end))
    }
}
