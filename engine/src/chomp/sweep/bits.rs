//! Bit sets as plain words, moved a line at a time.
//!
//! Every set is followed by [`SLACK`] words that may be read and overwritten, and the bits past
//! its end mean nothing. So no loop needs a special last step.

use super::vector::{LINE_BITS, Line, Vector, WORDS};

const SLACK: usize = 2 * WORDS;

/// Room for a set of `bits` bits.
pub fn allocate(bits: usize) -> Vec<u64> {
    vec![0; bits / 64 + SLACK]
}

#[inline(always)]
pub fn set(words: &mut [u64], bit: usize) {
    words[bit / 64] |= 1 << (bit % 64);
}

/// The line that starts at any `bit`.
#[inline(always)]
pub fn line_at(vector: impl Vector, words: &[u64], bit: usize) -> Line {
    let words = words[bit / 64..].first_chunk().expect("a set has slack");
    vector.shifted(words, bit % 64)
}

/// Makes `union` the first `count` bits of `aligned`, joined with as many from `shifted` at `bit`.
#[inline(always)]
pub fn join(
    vector: impl Vector,
    union: &mut [u64],
    aligned: &[u64],
    (shifted, bit): (&[u64], usize),
    count: usize,
) {
    let lines = count.div_ceil(LINE_BITS);
    let union = &mut union.as_chunks_mut().0[..lines];
    let aligned = &aligned.as_chunks().0[..lines];
    for (index, (union, &aligned)) in union.iter_mut().zip(aligned).enumerate() {
        *union = vector.or(aligned, line_at(vector, &shifted[index * WORDS..], bit));
    }
}

/// Copies `count` bits from `from` to `to`, which is past them and is the end of the set.
#[inline(always)]
pub fn append(vector: impl Vector, words: &mut [u64], from: usize, to: usize, count: usize) {
    let (first, kept) = (to / 64, to % 64);
    let pair = u128::from(words[from / 64 + 1]) << 64 | u128::from(words[from / 64]);
    words[first] = words[first] & ((1 << kept) - 1) | ((pair >> (from % 64)) as u64) << kept;
    let done = 64 - kept;
    for index in 0..count.saturating_sub(done).div_ceil(LINE_BITS) {
        let line = line_at(vector, &words[index * WORDS..], from + done);
        words[first + 1 + index * WORDS..][..WORDS].copy_from_slice(&line);
    }
}

/// The first clear bit among the first `count`.
#[inline(always)]
pub fn first_clear(words: &[u64], count: usize) -> Option<usize> {
    let index = (words[..count.div_ceil(64)].iter()).position(|&word| word != u64::MAX)?;
    Some(index * 64 + words[index].trailing_ones() as usize).filter(|&bit| bit < count)
}
