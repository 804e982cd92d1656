//! One message in each lane of a vector.

use std::arch::x86_64::*;
use std::array::from_fn;

use bytemuck::cast;

use super::{BLOCK, Blocks, ROUND_CONSTANTS, State};

/// The compiler finds AVX-512's rotations and three-way logic in the same source.
macro_rules! compress {
    ($name:ident, $features:literal, $lanes:literal, $vector:ty,
     $add:ident, $and:ident, $or:ident, $xor:ident, $left:ident, $right:ident, $splat:ident) => {
        #[target_feature(enable = $features)]
        pub(super) fn $name(states: &mut [State; $lanes], blocks: &[Blocks; $lanes]) {
            let (add, xor) = (|a, b| $add(a, b), |a, b| $xor(a, b));
            let right = |x, n: i32| $right(x, $splat(n));
            let rotate = |x, n: i32| $or(right(x, n), $left(x, $splat(32 - n)));
            let big = |x, [i, j, k]: [i32; 3]| xor(xor(rotate(x, i), rotate(x, j)), rotate(x, k));
            let small = |x, [i, j, k]: [i32; 3]| xor(xor(rotate(x, i), rotate(x, j)), right(x, k));
            let choose = |x, y, z| xor($and(x, xor(y, z)), z);

            let mut state: [$vector; 8] = cast(transposed(states));
            let counts = blocks.map(|it| it.len());
            for number in 0..counts.into_iter().fold(0, usize::max) {
                let mut eighths = [[_mm256_setzero_si256(); $lanes / 8]; 16];
                for (i, blocks) in blocks.as_chunks().0.iter().enumerate() {
                    for (eighths, word) in eighths.iter_mut().zip(words_of(blocks, number)) {
                        eighths[i] = word;
                    }
                }
                let mut words: [$vector; 16] = cast(eighths);
                let [mut a, mut b, mut c, mut d, mut e, mut f, mut g, mut h] = state;
                for constants in ROUND_CONSTANTS.as_chunks::<16>().0 {
                    let mut terms = words;
                    sixteen_times!(|t| {
                        terms[t] = add(words[t], $splat(constants[t] as i32));
                    });
                    sixteen_times!(|t| {
                        let early = add(h, terms[t]);
                        let first = add(add(early, choose(e, f, g)), big(e, [6, 11, 25]));
                        let second = add(big(a, [2, 13, 22]), choose(xor(a, b), c, b));
                        [e, f, g, h] = [add(first, d), e, f, g];
                        [a, b, c, d] = [add(first, second), a, b, c];
                        // The next words fill the waits of the rounds, even if none follow.
                        let later = |by: usize| words[(t + by) % 16];
                        let far = add(words[t], small(later(1), [7, 18, 3]));
                        words[t] = add(far, add(later(9), small(later(14), [17, 19, 10])));
                    });
                }
                // A message that has no such block keeps its state.
                let takes_part: $vector = cast(counts.map(|count| -i32::from(number < count)));
                for (word, gain) in state.iter_mut().zip([a, b, c, d, e, f, g, h]) {
                    *word = add(*word, $and(gain, takes_part));
                }
            }
            *states = transposed(&cast::<_, [[u32; $lanes]; 8]>(state));
        }
    };
}

compress! {
    compress_eight, "avx2", 8, __m256i, _mm256_add_epi32, _mm256_and_si256, _mm256_or_si256,
    _mm256_xor_si256, _mm256_sllv_epi32, _mm256_srlv_epi32, _mm256_set1_epi32
}

compress! {
    compress_sixteen, "avx2,avx512f", 16, __m512i, _mm512_add_epi32, _mm512_and_si512, _mm512_or_si512,
    _mm512_xor_si512, _mm512_sllv_epi32, _mm512_srlv_epi32, _mm512_set1_epi32
}

#[inline(always)]
fn transposed<const M: usize, const N: usize>(rows: &[[u32; N]; M]) -> [[u32; M]; N] {
    from_fn(|column| from_fn(|row| rows[row][column]))
}

/// The 16 words of one block of each message, or zeros where it has none.
#[target_feature(enable = "avx2")]
#[inline]
fn words_of(blocks: &[Blocks; 8], number: usize) -> [__m256i; 16] {
    let mut rows = [[_mm256_setzero_si256(); 2]; 8];
    for (row, blocks) in rows.iter_mut().zip(blocks) {
        *row = cast(*blocks.get(number).unwrap_or(&[0; BLOCK]));
    }
    let big_endian: __m256i = cast(from_fn::<u8, 32, _>(|i| i as u8 ^ 3));
    let mut words = [_mm256_setzero_si256(); 16];
    for half in 0..2 {
        let mut fours = [[_mm256_setzero_si256(); 4]; 2];
        for (four, rows) in fours.iter_mut().zip(rows.as_chunks::<4>().0) {
            let [p, q, r, s] = [rows[0][half], rows[1][half], rows[2][half], rows[3][half]];
            let low = [_mm256_unpacklo_epi32(p, q), _mm256_unpacklo_epi32(r, s)];
            let high = [_mm256_unpackhi_epi32(p, q), _mm256_unpackhi_epi32(r, s)];
            *four = [
                _mm256_unpacklo_epi64(low[0], low[1]),
                _mm256_unpackhi_epi64(low[0], low[1]),
                _mm256_unpacklo_epi64(high[0], high[1]),
                _mm256_unpackhi_epi64(high[0], high[1]),
            ];
        }
        for i in 0..4 {
            let low = _mm256_permute2x128_si256::<0x20>(fours[0][i], fours[1][i]);
            let high = _mm256_permute2x128_si256::<0x31>(fours[0][i], fours[1][i]);
            words[8 * half + i] = _mm256_shuffle_epi8(low, big_endian);
            words[8 * half + 4 + i] = _mm256_shuffle_epi8(high, big_endian);
        }
    }
    words
}
