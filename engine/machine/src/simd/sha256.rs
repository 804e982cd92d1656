//! SHA-256 (FIPS 180-4) of eight messages at once, one in each lane of a vector.
//!
//! It is for x86-64 processors without SHA instructions, such as Intel's before Ice Lake, where the
//! `sha2` crate would take most of a solve's time.

use std::arch::x86_64::*;
use std::array::from_fn;

use bytemuck::cast;

use super::{Kernel, Simd};

const LANES: usize = 8;
const BLOCK: usize = 64;

/// A message waits until it has so many bytes, so that the others can catch up.
const BACKLOG: usize = 2048;

const START: [u32; 8] = fractions_of_roots(2);
const ROUND_CONSTANTS: [u32; 64] = fractions_of_roots(3);

/// It exists only where AVX2 was detected.
pub struct Sha256x8 {
    /// By word, then by message.
    state: [[u32; LANES]; 8],
    waiting: [Vec<u8>; LANES],
    lengths: [u64; LANES],
    /// AVX-512's rotations and three-way logic halve the work.
    has_avx512: bool,
}

impl Sha256x8 {
    /// `None` where one message after another is quicker, or these are too many.
    pub fn where_it_pays(simd: Simd, messages: usize) -> Option<Sha256x8> {
        let pays = super::lacks_sha_instructions() && (2..=LANES).contains(&messages);
        Sha256x8::new(simd).filter(|_| pays)
    }

    fn new(simd: Simd) -> Option<Sha256x8> {
        (simd.0 != Kernel::Portable && super::avx2::is_detected()).then(|| Sha256x8 {
            state: START.map(|word| [word; LANES]),
            waiting: Default::default(),
            lengths: [0; LANES],
            has_avx512: is_x86_feature_detected!("avx512vl"),
        })
    }

    /// Quickest if the messages take turns and grow alike.
    pub fn update(&mut self, message: usize, bytes: &[u8]) {
        if self.waiting[message].len() >= BACKLOG {
            self.take_whole_blocks();
        }
        self.waiting[message].extend_from_slice(bytes);
        self.lengths[message] += bytes.len() as u64;
    }

    pub fn finish(mut self) -> [[u8; 32]; LANES] {
        for (bytes, length) in self.waiting.iter_mut().zip(self.lengths) {
            bytes.push(0x80);
            bytes.resize((bytes.len() + 8).next_multiple_of(BLOCK) - 8, 0);
            bytes.extend((8 * length).to_be_bytes());
        }
        self.take_whole_blocks();
        from_fn(|message| cast(self.state.map(|words| words[message].to_be_bytes())))
    }

    fn take_whole_blocks(&mut self) {
        let blocks = from_fn(|message| self.waiting[message].as_chunks().0);
        // SAFETY: `new` detected AVX2, and whether there is AVX-512.
        unsafe {
            match self.has_avx512 {
                true => compress_with_avx512(&mut self.state, blocks),
                false => compress_with_avx2(&mut self.state, blocks),
            }
        }
        for bytes in &mut self.waiting {
            bytes.drain(..bytes.len() / BLOCK * BLOCK);
        }
    }
}

type Blocks<'a> = [&'a [[u8; BLOCK]]; LANES];

/// The compiler finds AVX-512's instructions in the same source.
macro_rules! compress {
    ($name:ident, $features:literal) => {
        #[target_feature(enable = $features)]
        fn $name(stored: &mut [[u32; LANES]; 8], blocks: Blocks) {
            let (add, xor) = (|a, b| _mm256_add_epi32(a, b), |a, b| _mm256_xor_si256(a, b));
            let right = |x, n: i32| _mm256_srlv_epi32(x, _mm256_set1_epi32(n));
            let left = |x, n: i32| _mm256_sllv_epi32(x, _mm256_set1_epi32(n));
            let rotate = |x, n: i32| _mm256_or_si256(right(x, n), left(x, 32 - n));
            let big = |x, [i, j, k]: [i32; 3]| xor(xor(rotate(x, i), rotate(x, j)), rotate(x, k));
            let small = |x, [i, j, k]: [i32; 3]| xor(xor(rotate(x, i), rotate(x, j)), right(x, k));
            let choose = |x, y, z| xor(_mm256_and_si256(x, xor(y, z)), z);

            let mut state: [__m256i; 8] = cast(*stored);
            let counts = blocks.map(|it| it.len());
            for number in 0..counts.into_iter().fold(0, usize::max) {
                let mut words = [_mm256_setzero_si256(); 64];
                words[..16].copy_from_slice(&words_of(&blocks, number));
                for t in 16..64 {
                    let far = add(words[t - 16], small(words[t - 15], [7, 18, 3]));
                    words[t] = add(far, add(words[t - 7], small(words[t - 2], [17, 19, 10])));
                }
                let [mut a, mut b, mut c, mut d, mut e, mut f, mut g, mut h] = state;
                for t in (0..64).step_by(8) {
                    // Eight rounds in a row bring the names back to their registers.
                    for t in t..t + 8 {
                        let word = add(words[t], _mm256_set1_epi32(ROUND_CONSTANTS[t] as i32));
                        let first = add(add(h, word), add(big(e, [6, 11, 25]), choose(e, f, g)));
                        let second = add(big(a, [2, 13, 22]), choose(xor(a, b), c, b));
                        [e, f, g, h] = [add(first, d), e, f, g];
                        [a, b, c, d] = [add(first, second), a, b, c];
                    }
                }
                // A message that has no such block keeps its state.
                let takes_part: __m256i = cast(counts.map(|count| -i32::from(number < count)));
                for (word, gain) in state.iter_mut().zip([a, b, c, d, e, f, g, h]) {
                    *word = add(*word, _mm256_and_si256(gain, takes_part));
                }
            }
            *stored = cast(state);
        }
    };
}

compress!(compress_with_avx2, "avx2");
compress!(compress_with_avx512, "avx2,avx512vl");

/// The 16 words of one block of each message, or zeros where it has none.
#[target_feature(enable = "avx2")]
#[inline]
fn words_of(blocks: &Blocks, number: usize) -> [__m256i; 16] {
    let mut rows = [[_mm256_setzero_si256(); 2]; LANES];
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

/// The first 32 bits after the point in a root of each of the first primes.
const fn fractions_of_roots<const N: usize>(degree: u32) -> [u32; N] {
    let (mut fractions, mut found, mut number) = ([0; N], 0, 2u128);
    while found < N {
        let mut divisor = 2;
        while number % divisor != 0 {
            divisor += 1;
        }
        if divisor == number {
            let (mut root, mut bit) = (0u128, 1 << 35);
            while bit > 0 {
                if (root | bit).pow(degree) <= number << (32 * degree) {
                    root |= bit;
                }
                bit >>= 1;
            }
            fractions[found] = root as u32;
            found += 1;
        }
        number += 1;
    }
    fractions
}

#[cfg(test)]
mod tests {
    use sha2::{Digest, Sha256};

    use super::*;

    #[test]
    fn messages_of_any_lengths_have_the_digests_of_the_sha2_crate() {
        let lengths = [0, 1, 55, 56, 63, 64, 119, 120, 2048, 5000, 20_000];
        for (round, without_avx512) in (0..lengths.len()).zip([false, true].into_iter().cycle()) {
            let Some(mut hashers) = Sha256x8::new(Simd::fastest()) else {
                return assert_eq!(Kernel::available(), [Kernel::Portable]);
            };
            hashers.has_avx512 &= !without_avx512;
            let messages: [Vec<u8>; LANES] = from_fn(|lane| {
                let length = lengths[(round + lane) % lengths.len()];
                Vec::from_iter((0..length).map(|i: usize| (i * i / 7 + lane) as u8))
            });
            let mut pieces: [_; LANES] = from_fn(|lane| messages[lane].chunks(100 + 61 * lane));
            for lane in (0..LANES).cycle().take(200 * LANES) {
                hashers.update(lane, pieces[lane].next().unwrap_or_default());
            }
            let expected = messages.map(|it| <[u8; 32]>::from(Sha256::digest(it)));
            assert_eq!(hashers.finish(), expected);
        }
    }
}
