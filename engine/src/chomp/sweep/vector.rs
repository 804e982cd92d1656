//! The three operations on a line of bits, in portable code and in AVX2. Both give the same bits.
//! AVX-512 was no faster: the sweep waits on branches, not on width.

use std::array;

/// The words in a [`Line`].
pub const WORDS: usize = 8;
/// The bits in a [`Line`].
pub const LINE_BITS: usize = 64 * WORDS;
/// The bits moved in one step: a cache line.
pub type Line = [u64; WORDS];

/// A value of this type is the proof that the processor has its instructions.
pub trait Vector: Copy {
    fn or(self, a: Line, b: Line) -> Line;
    /// The line that starts `shift` bits, fewer than 64, into `words`.
    fn shifted(self, words: &[u64; WORDS + 1], shift: usize) -> Line;
    /// One bit for each word, set if the word is all ones.
    fn full_words(self, line: Line) -> u32;
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Vector for Portable {
    #[inline(always)]
    fn or(self, a: Line, b: Line) -> Line {
        array::from_fn(|i| a[i] | b[i])
    }

    #[inline(always)]
    fn shifted(self, words: &[u64; WORDS + 1], shift: usize) -> Line {
        let mut line = [0; WORDS];
        for (i, word) in line.iter_mut().enumerate() {
            // Two shifts to the left, because one of 64 is not defined.
            *word = words[i] >> shift | words[i + 1] << 1 << (63 - shift);
        }
        line
    }

    #[inline(always)]
    fn full_words(self, line: Line) -> u32 {
        (0..WORDS).fold(0, |full, i| full | u32::from(line[i] == u64::MAX) << i)
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
pub mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Line, Vector, WORDS};

    #[derive(Clone, Copy)]
    pub struct Avx2(());

    impl Avx2 {
        /// Also asks for the bit instructions that came with it.
        pub fn detect() -> Option<Self> {
            let bmi = is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2");
            (bmi && is_x86_feature_detected!("avx2")).then_some(Self(()))
        }
    }

    impl Vector for Avx2 {
        #[inline(always)]
        fn or(self, a: Line, b: Line) -> Line {
            // SAFETY: `self` proves AVX2, and any 64 bytes are both a line and two vectors.
            unsafe {
                let [a, b] = transmute::<[Line; 2], [[__m256i; 2]; 2]>([a, b]);
                transmute([_mm256_or_si256(a[0], b[0]), _mm256_or_si256(a[1], b[1])])
            }
        }

        #[inline(always)]
        fn shifted(self, words: &[u64; WORDS + 1], shift: usize) -> Line {
            // SAFETY: as in `or`, and the four loads read words 0 to 8.
            unsafe {
                let right = _mm256_set1_epi64x(shift as i64);
                let left = _mm256_set1_epi64x(64 - shift as i64);
                let mut halves = [_mm256_setzero_si256(); 2];
                for (half, at) in halves.iter_mut().zip([0, 4]) {
                    let low = _mm256_loadu_si256(words[at..].as_ptr().cast());
                    let high = _mm256_loadu_si256(words[at + 1..].as_ptr().cast());
                    *half = _mm256_or_si256(
                        _mm256_srlv_epi64(low, right),
                        _mm256_sllv_epi64(high, left),
                    );
                }
                transmute(halves)
            }
        }

        #[inline(always)]
        fn full_words(self, line: Line) -> u32 {
            // SAFETY: as in `or`.
            unsafe {
                let [low, high] = transmute::<Line, [__m256i; 2]>(line);
                let ones = _mm256_set1_epi64x(-1);
                let low = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(low, ones)));
                let high = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(high, ones)));
                (low | high << 4) as u32
            }
        }
    }
}
