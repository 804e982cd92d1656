//! Two messages in step through the SHA instructions, so that each fills the other's waits.

use std::arch::x86_64::*;
use std::array::from_fn;

use bytemuck::cast;

use super::{BLOCK, Blocks, ROUND_CONSTANTS, State};

#[target_feature(enable = "sha,ssse3")]
pub(super) fn compress(states: &mut [State; 2], blocks: &[Blocks; 2]) {
    let big_endian: __m128i = cast(from_fn::<u8, 16, _>(|i| i as u8 ^ 3));
    let constants: [__m128i; 16] = cast(ROUND_CONSTANTS);
    let mut kept: [[__m128i; 2]; 2] =
        states.map(|[a, b, c, d, e, f, g, h]| cast([f, e, b, a, h, g, d, c]));
    for number in 0..blocks[0].len().max(blocks[1].len()) {
        let (mut halves, mut words) = (kept, [[_mm_setzero_si128(); 4]; 2]);
        for (words, blocks) in words.iter_mut().zip(blocks) {
            *words = cast(*blocks.get(number).unwrap_or(&[0; BLOCK]));
            for four in words {
                *four = _mm_shuffle_epi8(*four, big_endian);
            }
        }
        sixteen_times!(|step| {
            for ([first, second], words) in halves.iter_mut().zip(&mut words) {
                let [w, x, y, z] = *words;
                let four = _mm_add_epi32(w, constants[step]);
                *second = _mm_sha256rnds2_epu32(*second, *first, four);
                *first = _mm_sha256rnds2_epu32(*first, *second, _mm_shuffle_epi32::<0x0e>(four));
                let far = _mm_add_epi32(_mm_sha256msg1_epu32(w, x), _mm_alignr_epi8::<4>(z, y));
                *words = [
                    x,
                    y,
                    z,
                    if step < 12 {
                        _mm_sha256msg2_epu32(far, z)
                    } else {
                        w
                    },
                ];
            }
        });
        for ((kept, gains), blocks) in kept.iter_mut().zip(halves).zip(blocks) {
            if number < blocks.len() {
                *kept = [
                    _mm_add_epi32(kept[0], gains[0]),
                    _mm_add_epi32(kept[1], gains[1]),
                ];
            }
        }
    }
    *states = kept
        .map(cast)
        .map(|[f, e, b, a, h, g, d, c]: State| [a, b, c, d, e, f, g, h]);
}
