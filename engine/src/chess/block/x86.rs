//! The byte operations of [`Simd`](super::Simd) in x86-64 vector instructions.

pub mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    pub fn is_detected() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
    }

    #[inline]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn run<T, R>(work: impl FnOnce(T) -> R, argument: T) -> R {
        work(argument)
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn paint(line: &mut [u8; 64], word: u64, code: u8) {
        const ONES: i64 = 0x0101_0101_0101_0101;
        let byte_of_cell = _mm256_setr_epi64x(0, ONES, 2 * ONES, 3 * ONES);
        let bit_of_cell = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
        let mut halves: [__m256i; 2] = cast(*line);
        for (half, bits) in halves.iter_mut().zip([word as i32, (word >> 32) as i32]) {
            let bytes = _mm256_shuffle_epi8(_mm256_set1_epi32(bits), byte_of_cell);
            let wanted = _mm256_cmpeq_epi8(_mm256_and_si256(bytes, bit_of_cell), bit_of_cell);
            *half = _mm256_blendv_epi8(*half, _mm256_set1_epi8(code as i8), wanted);
        }
        *line = cast(halves);
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn find(line: &[u8; 64], code: u8) -> u64 {
        let [low, high]: [__m256i; 2] = cast(*line);
        let code = _mm256_set1_epi8(code as i8);
        let bits = |half| u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(half, code)) as u32);
        bits(low) + (bits(high) << 32)
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn permute(line: &[u8; 64], order: &[u8; 64]) -> [u8; 64] {
        let (quarters, order): ([__m128i; 4], [__m256i; 2]) = (cast(*line), cast(*order));
        let mut halves = [_mm256_setzero_si256(); 2];
        for (first, quarter) in [0, 16, 32, 48].into_iter().zip(quarters) {
            for (half, order) in halves.iter_mut().zip(order) {
                // A shuffle reaches 16 bytes. Adding 0x70 sets the top bit, which selects zero,
                // in every index that points into another quarter.
                let near = _mm256_xor_si256(order, _mm256_set1_epi8(first));
                let near = _mm256_add_epi8(near, _mm256_set1_epi8(0x70));
                let picked = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(quarter), near);
                *half = _mm256_or_si256(*half, picked);
            }
        }
        cast(halves)
    }
}

pub mod avx512 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    pub fn is_detected() -> bool {
        super::avx2::is_detected()
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vpopcntdq")
            && is_x86_feature_detected!("gfni")
    }

    #[inline]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    #[target_feature(enable = "avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vpopcntdq,gfni")]
    pub fn run<T, R>(work: impl FnOnce(T) -> R, argument: T) -> R {
        work(argument)
    }

    #[inline]
    #[target_feature(enable = "avx512bw")]
    pub fn paint(line: &mut [u8; 64], word: u64, code: u8) {
        *line = cast(_mm512_mask_set1_epi8(cast(*line), word, code as i8));
    }

    #[inline]
    #[target_feature(enable = "avx512bw")]
    pub fn find(line: &[u8; 64], code: u8) -> u64 {
        _mm512_cmpeq_epi8_mask(cast(*line), _mm512_set1_epi8(code as i8))
    }

    #[inline]
    #[target_feature(enable = "avx512vbmi")]
    pub fn permute(line: &[u8; 64], order: &[u8; 64]) -> [u8; 64] {
        cast(_mm512_permutexvar_epi8(cast(*order), cast(*line)))
    }
}
