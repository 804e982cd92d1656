//! Bit sets as plain words, moved a vector's worth at a time.
//!
//! Every set is followed by [`SLACK`] words that may be read and overwritten, and the bits past
//! its end mean nothing. So no loop needs a special last step.

use std::array;

/// The words moved in one step.
const STEP: usize = 8;
pub const SLACK: usize = 40;

/// Room for a set of `bits` bits.
pub fn allocate(bits: usize) -> Vec<u64> {
    vec![0; bits / 64 + SLACK]
}

#[inline(always)]
pub fn set(words: &mut [u64], bit: usize) {
    words[bit / 64] |= 1 << (bit % 64);
}

/// The `N` words that start at any `bit`.
#[inline(always)]
pub fn window<const N: usize>(words: &[u64], bit: usize) -> [u64; N] {
    let (words, shift) = (&words[bit / 64..][..=N], bit % 64);
    // Two shifts, because one of 64 is not defined.
    array::from_fn(|i| words[i] >> shift | words[i + 1] << 1 << (63 - shift))
}

#[inline(always)]
pub fn or<const N: usize>(a: [u64; N], b: &[u64; N]) -> [u64; N] {
    array::from_fn(|i| a[i] | b[i])
}

/// Makes `union` the first `count` bits of `aligned`, joined with as many from `shifted` at `bit`.
#[inline(always)]
pub fn join(union: &mut [u64], aligned: &[u64], shifted: &[u64], bit: usize, count: usize) {
    let steps = count.div_ceil(64 * STEP);
    let union = &mut union.as_chunks_mut::<STEP>().0[..steps];
    let aligned = &aligned.as_chunks::<STEP>().0[..steps];
    for (step, (union, aligned)) in union.iter_mut().zip(aligned).enumerate() {
        *union = or(
            window(&shifted[bit / 64 + step * STEP..], bit % 64),
            aligned,
        );
    }
}

/// Copies `count` bits from `from` to `to`, which is past them and is the end of the set.
#[inline(always)]
pub fn append(words: &mut [u64], from: usize, to: usize, count: usize) {
    let (first, kept) = (to / 64, to % 64);
    let [head] = window(words, from);
    words[first] = words[first] & ((1 << kept) - 1) | head << kept;
    let done = 64 - kept;
    for step in 0..count.saturating_sub(done).div_ceil(64 * STEP) {
        let moved: [u64; STEP] = window(&words[step * STEP..], from + done);
        words[first + 1 + step * STEP..][..STEP].copy_from_slice(&moved);
    }
}

/// The first clear bit among the first `count`.
#[inline(always)]
pub fn first_clear(words: &[u64], count: usize) -> Option<usize> {
    let index = (words[..count.div_ceil(64)].iter()).position(|&word| word != u64::MAX)?;
    Some(index * 64 + words[index].trailing_ones() as usize).filter(|&bit| bit < count)
}
