//! Bit sets as plain words, moved a line at a time.
//!
//! Every set is followed by [`SLACK`] words that may be read and overwritten, and the bits past
//! its end mean nothing. So no loop needs a special last step.

use fourmen_machine::simd::Lanes;

/// The words in a [`Line`].
pub const WORDS: usize = 8;
/// The bits in a [`Line`].
pub const LINE_BITS: usize = 64 * WORDS;
/// The bits moved in one step: a cache line, and one vector of [`Lanes`].
pub type Line = [u64; WORDS];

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
pub fn line_at<V: Lanes>(words: &[u64], bit: usize) -> V {
    let (words, shift) = (&words[bit / 64..][..=WORDS], bit as u32 % 64);
    let (low, high) = (words.as_chunks().0[0], words[1..].as_chunks().0[0]);
    // Two shifts to the left, because one of 64 is not defined.
    let carried = V::from_words(high).shl(1).shl(63 - shift);
    V::from_words(low).shr(shift).or(carried)
}

/// Makes `union` the first `count` bits of `aligned`, joined with as many from `shifted` at `bit`.
#[inline(always)]
pub fn join<V: Lanes>(
    union: &mut [u64],
    aligned: &[u64],
    (shifted, bit): (&[u64], usize),
    count: usize,
) {
    let lines = count.div_ceil(LINE_BITS);
    let union = &mut union.as_chunks_mut().0[..lines];
    let aligned = &aligned.as_chunks().0[..lines];
    for (index, (union, &aligned)) in union.iter_mut().zip(aligned).enumerate() {
        let shifted: V = line_at(&shifted[index * WORDS..], bit);
        *union = shifted.or(V::from_words(aligned)).to_words();
    }
}

/// Copies `count` bits from `from` to `to`, which is past them and is the end of the set.
#[inline(always)]
pub fn append<V: Lanes>(words: &mut [u64], from: usize, to: usize, count: usize) {
    let (first, kept) = (to / 64, to % 64);
    let pair = u128::from(words[from / 64 + 1]) << 64 | u128::from(words[from / 64]);
    words[first] = words[first] & ((1 << kept) - 1) | ((pair >> (from % 64)) as u64) << kept;
    let done = 64 - kept;
    for index in 0..count.saturating_sub(done).div_ceil(LINE_BITS) {
        let line = line_at::<V>(&words[index * WORDS..], from + done).to_words();
        words[first + 1 + index * WORDS..][..WORDS].copy_from_slice(&line);
    }
}

/// The first clear bit among the first `count`.
#[inline(always)]
pub fn first_clear(words: &[u64], count: usize) -> Option<usize> {
    let index = (words[..count.div_ceil(64)].iter()).position(|&word| word != u64::MAX)?;
    Some(index * 64 + words[index].trailing_ones() as usize).filter(|&bit| bit < count)
}
