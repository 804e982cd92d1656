//! [`Lanes`] as one 512-bit vector.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{ByteOp, Kernel, Lanes, Task, start};

/// As a matrix of bits it mirrors a byte; multiplied by a matrix it transposes that.
const DIAGONAL: u64 = 0x8040_2010_0804_0201;

pub(super) fn is_detected() -> bool {
    super::avx2::is_detected()
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("avx512vpopcntdq")
        && is_x86_feature_detected!("gfni")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
#[target_feature(enable = "avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vbmi2,avx512vpopcntdq,gfni")]
pub(super) fn run<Job, T: Task<Job>>(task: &T, job: Job) -> T::Output {
    start::<Avx512, _, _>(task, job)
}

/// Keeps a load apart from the instruction that uses it. An expansion straight from memory is several
/// times as slow where its bytes are not in the cache.
#[target_feature(enable = "avx512f")]
#[inline]
fn loaded(bytes: &[u8; 64]) -> __m512i {
    let mut vector: __m512i = cast(*bytes);
    // SAFETY: it holds no instruction.
    unsafe {
        std::arch::asm!("/* {0} */", inout(zmm_reg) vector, options(pure, nomem, nostack, preserves_flags))
    };
    vector
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

// SAFETY, for every block below: the instructions take no pointers, so they need only a processor
// that has them. The type is private, and is named to other code only by `run`, which needs one too.
#[allow(clippy::undocumented_unsafe_blocks)]
impl Lanes for Avx512 {
    const KERNEL: Kernel = Kernel::Avx512;

    #[inline(always)]
    fn from_words(words: [u64; 8]) -> Self {
        Avx512(cast(words))
    }

    #[inline(always)]
    fn to_words(self) -> [u64; 8] {
        cast(self.0)
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        unsafe { Avx512(_mm512_set1_epi64(word as i64)) }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        unsafe { Avx512(_mm512_and_si512(self.0, other.0)) }
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        unsafe { Avx512(_mm512_andnot_si512(other.0, self.0)) }
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        unsafe { Avx512(_mm512_or_si512(self.0, other.0)) }
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        unsafe { Avx512(_mm512_xor_si512(self.0, other.0)) }
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        unsafe { Avx512(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        unsafe { Avx512(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
    }

    #[inline(always)]
    fn spread(lanes: u8) -> Self {
        unsafe { Avx512(_mm512_movm_epi64(lanes)) }
    }

    #[inline(always)]
    fn within(self, squares: u64, rank: usize) -> Self {
        let bits = Self::from_words([1, 2, 4, 8, 16, 32, 64, 128]).shl(8 * rank as u32);
        unsafe {
            let lanes = _mm512_test_epi64_mask(Self::splat(squares).0, bits.0);
            Avx512(_mm512_maskz_mov_epi64(lanes, self.0))
        }
    }

    #[inline(always)]
    fn occupied(self) -> u8 {
        unsafe { _mm512_test_epi64_mask(self.0, self.0) }
    }

    #[inline(always)]
    fn neighbours(self) -> Self {
        unsafe {
            let zero = _mm512_setzero_si512();
            Avx512(_mm512_alignr_epi64::<7>(self.0, zero))
                .or(Avx512(_mm512_alignr_epi64::<1>(zero, self.0)))
        }
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        unsafe {
            Avx512(_mm512_permutexvar_epi64(
                cast([7_u64, 6, 5, 4, 3, 2, 1, 0]),
                self.0,
            ))
        }
    }

    #[inline(always)]
    fn transposed(mut vectors: [Self; 8]) -> [Self; 8] {
        unsafe {
            // Three perfect shuffles of 64 things swap the two octal digits of their numbers.
            let low = cast([0_u64, 8, 1, 9, 2, 10, 3, 11]);
            let high = cast([4_u64, 12, 5, 13, 6, 14, 7, 15]);
            for _ in 0..3 {
                let dealt = vectors;
                for i in 0..4 {
                    vectors[2 * i] =
                        Avx512(_mm512_permutex2var_epi64(dealt[i].0, low, dealt[i + 4].0));
                    vectors[2 * i + 1] =
                        Avx512(_mm512_permutex2var_epi64(dealt[i].0, high, dealt[i + 4].0));
                }
            }
            vectors
        }
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        unsafe {
            let order = cast([[0x0001_0203_0405_0607_u64, 0x0809_0a0b_0c0d_0e0f]; 4]);
            Avx512(_mm512_shuffle_epi8(self.0, order))
        }
    }

    #[inline(always)]
    fn mirror_bytes(self) -> Self {
        unsafe {
            Avx512(_mm512_gf2p8affine_epi64_epi8::<0>(
                self.0,
                Self::splat(DIAGONAL).0,
            ))
        }
    }

    #[inline(always)]
    fn transpose_bits(self) -> Self {
        unsafe {
            Avx512(_mm512_gf2p8affine_epi64_epi8::<0>(
                Self::splat(DIAGONAL).0,
                self.swap_bytes().0,
            ))
        }
    }

    #[inline(always)]
    fn paint(line: &mut [u8; 64], cells: u64, code: u8) {
        unsafe { *line = cast(_mm512_mask_set1_epi8(cast(*line), cells, code as i8)) }
    }

    #[inline(always)]
    fn find(line: &[u8; 64], code: u8) -> u64 {
        unsafe { _mm512_cmpeq_epi8_mask(cast(*line), _mm512_set1_epi8(code as i8)) }
    }

    #[inline(always)]
    fn gather(line: &[u8; 64], cells: u64) -> [u8; 64] {
        unsafe { cast(_mm512_maskz_compress_epi8(cells, cast(*line))) }
    }

    #[inline(always)]
    fn scatter(line: &mut [u8; 64], cells: u64, bytes: &[u8; 64]) {
        unsafe { *line = cast(_mm512_mask_expand_epi8(cast(*line), cells, loaded(bytes))) }
    }

    #[inline(always)]
    fn bytewise(self, operation: ByteOp, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        Avx512(unsafe {
            match operation {
                ByteOp::Add => _mm512_add_epi8(a, b),
                ByteOp::Subtract => _mm512_sub_epi8(a, b),
                ByteOp::Min => _mm512_min_epu8(a, b),
                ByteOp::Max => _mm512_max_epu8(a, b),
                ByteOp::Equal => _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(a, b)),
            }
        })
    }

    #[inline(always)]
    fn select(self, then: Self, otherwise: Self) -> Self {
        unsafe {
            Avx512(_mm512_mask_blend_epi8(
                _mm512_movepi8_mask(self.0),
                otherwise.0,
                then.0,
            ))
        }
    }

    #[inline(always)]
    fn extract(word: u64, places: u64) -> u64 {
        unsafe { _pext_u64(word, places) }
    }

    #[inline(always)]
    fn deposit(bits: u64, places: u64) -> u64 {
        unsafe { _pdep_u64(bits, places) }
    }

    #[inline(always)]
    fn permute(line: &[u8; 64], order: &[u8; 64]) -> [u8; 64] {
        unsafe { cast(_mm512_permutexvar_epi8(cast(*order), cast(*line))) }
    }
}
