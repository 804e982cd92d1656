//! [`Lanes`] as two 256-bit vectors.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{ByteOp, Kernel, Lanes, Task, start};

pub(super) fn is_detected() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn run<Job, T: Task<Job>>(task: &T, job: Job) -> T::Output {
    start::<Avx2, _, _>(task, job)
}

#[derive(Clone, Copy)]
struct Avx2(__m256i, __m256i);

// SAFETY, for every block below: the instructions take no pointers, so they need only a processor
// that has them. The type is private, and is named to other code only by `run`, which needs one too.
#[allow(clippy::undocumented_unsafe_blocks)]
impl Lanes for Avx2 {
    const KERNEL: Kernel = Kernel::Avx2;

    #[inline(always)]
    fn from_words(words: [u64; 8]) -> Self {
        let [low, high] = cast(words);
        Avx2(low, high)
    }

    #[inline(always)]
    fn to_words(self) -> [u64; 8] {
        cast([self.0, self.1])
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        unsafe {
            Avx2(
                _mm256_set1_epi64x(word as i64),
                _mm256_set1_epi64x(word as i64),
            )
        }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        unsafe {
            Avx2(
                _mm256_and_si256(self.0, other.0),
                _mm256_and_si256(self.1, other.1),
            )
        }
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        unsafe {
            Avx2(
                _mm256_andnot_si256(other.0, self.0),
                _mm256_andnot_si256(other.1, self.1),
            )
        }
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        unsafe {
            Avx2(
                _mm256_or_si256(self.0, other.0),
                _mm256_or_si256(self.1, other.1),
            )
        }
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        unsafe {
            Avx2(
                _mm256_xor_si256(self.0, other.0),
                _mm256_xor_si256(self.1, other.1),
            )
        }
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        unsafe {
            let bits = _mm_cvtsi32_si128(bits as i32);
            Avx2(
                _mm256_sll_epi64(self.0, bits),
                _mm256_sll_epi64(self.1, bits),
            )
        }
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        unsafe {
            let bits = _mm_cvtsi32_si128(bits as i32);
            Avx2(
                _mm256_srl_epi64(self.0, bits),
                _mm256_srl_epi64(self.1, bits),
            )
        }
    }

    #[inline(always)]
    fn occupied(self) -> u8 {
        unsafe {
            let low = _mm256_movemask_pd(cast(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())));
            let high = _mm256_movemask_pd(cast(_mm256_cmpeq_epi64(self.1, _mm256_setzero_si256())));
            !(low + 16 * high) as u8
        }
    }

    #[inline(always)]
    fn neighbours(self) -> Self {
        unsafe {
            // The pairs of lanes that straddle the halves: (0 0 a b), (c d e f), (g h 0 0).
            let below = _mm256_permute2x128_si256::<0x08>(self.0, self.0);
            let middle = _mm256_permute2x128_si256::<0x21>(self.0, self.1);
            let above = _mm256_permute2x128_si256::<0x81>(self.1, self.1);
            let up = Avx2(
                _mm256_alignr_epi8::<8>(self.0, below),
                _mm256_alignr_epi8::<8>(self.1, middle),
            );
            up.or(Avx2(
                _mm256_alignr_epi8::<8>(middle, self.0),
                _mm256_alignr_epi8::<8>(above, self.1),
            ))
        }
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        unsafe {
            Avx2(
                _mm256_permute4x64_epi64::<0x1b>(self.1),
                _mm256_permute4x64_epi64::<0x1b>(self.0),
            )
        }
    }

    #[inline(always)]
    fn transposed(vectors: [Self; 8]) -> [Self; 8] {
        let [a, b, c, d, e, f, g, h] = vectors;
        let low = [
            transpose_quarter([a.0, b.0, c.0, d.0]),
            transpose_quarter([a.1, b.1, c.1, d.1]),
        ];
        let high = [
            transpose_quarter([e.0, f.0, g.0, h.0]),
            transpose_quarter([e.1, f.1, g.1, h.1]),
        ];
        std::array::from_fn(|i| Avx2(low[i / 4][i % 4], high[i / 4][i % 4]))
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        unsafe {
            let order = cast([
                0x0001_0203_0405_0607_u64,
                0x0809_0a0b_0c0d_0e0f,
                0x0001_0203_0405_0607,
                0x0809_0a0b_0c0d_0e0f,
            ]);
            Avx2(
                _mm256_shuffle_epi8(self.0, order),
                _mm256_shuffle_epi8(self.1, order),
            )
        }
    }

    #[inline(always)]
    fn mirror_bytes(self) -> Self {
        unsafe {
            let mirrored = cast([[0_u8, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15]; 2]);
            let nibble = Self::splat(0x0f0f_0f0f_0f0f_0f0f);
            let (low, high) = (self.and(nibble), self.shr(4).and(nibble));
            let low = Avx2(
                _mm256_shuffle_epi8(mirrored, low.0),
                _mm256_shuffle_epi8(mirrored, low.1),
            );
            low.shl(4).or(Avx2(
                _mm256_shuffle_epi8(mirrored, high.0),
                _mm256_shuffle_epi8(mirrored, high.1),
            ))
        }
    }

    #[inline(always)]
    fn paint(line: &mut [u8; 64], cells: u64, code: u8) {
        unsafe {
            let byte_of_cell = cast([[0_u8; 8], [1; 8], [2; 8], [3; 8]]);
            let bit_of_cell = cast([[1_u8, 2, 4, 8, 16, 32, 64, 128]; 4]);
            for (half, bits) in line
                .as_chunks_mut::<32>()
                .0
                .iter_mut()
                .zip([cells, cells >> 32])
            {
                let bytes = _mm256_shuffle_epi8(_mm256_set1_epi32(bits as i32), byte_of_cell);
                let wanted = _mm256_cmpeq_epi8(_mm256_and_si256(bytes, bit_of_cell), bit_of_cell);
                *half = cast(_mm256_blendv_epi8(
                    cast(*half),
                    _mm256_set1_epi8(code as i8),
                    wanted,
                ));
            }
        }
    }

    #[inline(always)]
    fn find(line: &[u8; 64], code: u8) -> u64 {
        unsafe {
            let ([low, high], code) = (cast(*line), _mm256_set1_epi8(code as i8));
            cast([
                _mm256_movemask_epi8(_mm256_cmpeq_epi8(low, code)),
                _mm256_movemask_epi8(_mm256_cmpeq_epi8(high, code)),
            ])
        }
    }

    #[inline(always)]
    fn gather(line: &[u8; 64], cells: u64) -> [u8; 64] {
        let (mut bytes, mut end) = ([0; 64], 0);
        for (&eighth, bits) in line.as_chunks::<8>().0.iter().zip(cells.to_le_bytes()) {
            let order = SHUFFLES[usize::from(bits)].gather;
            let picked = unsafe { _mm_shuffle_epi8(cast([eighth, [0; 8]]), cast([order, [0; 8]])) };
            bytes[end..][..8].copy_from_slice(&cast::<_, [[u8; 8]; 2]>(picked)[0]);
            end += bits.count_ones() as usize;
        }
        bytes
    }

    #[inline(always)]
    fn scatter(line: &mut [u8; 64], cells: u64, bytes: &[u8; 64]) {
        for (half, first) in line.as_chunks_mut::<32>().0.iter_mut().zip([0, 32]) {
            let (mut sources, mut orders) = ([[0; 8]; 4], [[0; 8]; 4]);
            for (i, (source, order)) in sources.iter_mut().zip(&mut orders).enumerate() {
                let cell = first + 8 * i;
                let start = (cells & ((1 << cell) - 1)).count_ones() as usize;
                source.copy_from_slice(&bytes[start.min(56)..][..8]);
                *order = SHUFFLES[usize::from((cells >> cell) as u8)].scatter;
            }
            unsafe {
                // A shuffle counts from the start of its 16 bytes.
                let order = _mm256_or_si256(cast(orders), cast([[[0_u8; 8], [8; 8]]; 2]));
                let placed = _mm256_shuffle_epi8(cast(sources), order);
                *half = cast(_mm256_blendv_epi8(placed, cast(*half), order));
            }
        }
    }

    #[inline(always)]
    fn bytewise(self, operation: ByteOp, other: Self) -> Self {
        let (Avx2(a, c), Avx2(b, d)) = (self, other);
        unsafe {
            match operation {
                ByteOp::Add => Avx2(_mm256_add_epi8(a, b), _mm256_add_epi8(c, d)),
                ByteOp::Subtract => Avx2(_mm256_sub_epi8(a, b), _mm256_sub_epi8(c, d)),
                ByteOp::Min => Avx2(_mm256_min_epu8(a, b), _mm256_min_epu8(c, d)),
                ByteOp::Max => Avx2(_mm256_max_epu8(a, b), _mm256_max_epu8(c, d)),
                ByteOp::Equal => Avx2(_mm256_cmpeq_epi8(a, b), _mm256_cmpeq_epi8(c, d)),
            }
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
        unsafe {
            let mut picked = Self::splat(0);
            for (first, &quarter) in [0, 16, 32, 48].into_iter().zip(line.as_chunks::<16>().0) {
                // A shuffle reaches 16 bytes. Adding 0x70 sets the top bit, which selects zero,
                // in every index that points into another quarter.
                let near = Self::from_words(cast(*order)).xor(Self::splat(cast([first as u8; 8])));
                let (quarter, offset) = (cast([quarter; 2]), _mm256_set1_epi8(0x70));
                picked = picked.or(Avx2(
                    _mm256_shuffle_epi8(quarter, _mm256_add_epi8(near.0, offset)),
                    _mm256_shuffle_epi8(quarter, _mm256_add_epi8(near.1, offset)),
                ));
            }
            cast(picked.to_words())
        }
    }
}

#[inline(always)]
fn transpose_quarter([a, b, c, d]: [__m256i; 4]) -> [__m256i; 4] {
    // SAFETY: only the methods of `Avx2` call this.
    unsafe {
        let even = [_mm256_unpacklo_epi64(a, b), _mm256_unpacklo_epi64(c, d)];
        let odd = [_mm256_unpackhi_epi64(a, b), _mm256_unpackhi_epi64(c, d)];
        [
            _mm256_permute2x128_si256::<0x20>(even[0], even[1]),
            _mm256_permute2x128_si256::<0x20>(odd[0], odd[1]),
            _mm256_permute2x128_si256::<0x31>(even[0], even[1]),
            _mm256_permute2x128_si256::<0x31>(odd[0], odd[1]),
        ]
    }
}

/// The orders that gather and scatter eight bytes. A set top bit selects none.
#[derive(Clone, Copy)]
struct Shuffles {
    gather: [u8; 8],
    scatter: [u8; 8],
}

/// By the bits of eight cells.
static SHUFFLES: [Shuffles; 256] = {
    let mut shuffles = [Shuffles {
        gather: [0x80; 8],
        scatter: [0x80; 8],
    }; 256];
    let mut i = 0;
    while i < 256 * 8 {
        let (bits, cell) = (i / 8, i % 8);
        if bits >> cell & 1 == 1 {
            let place = (bits & ((1_usize << cell) - 1)).count_ones() as usize;
            shuffles[bits].gather[place] = cell as u8;
            shuffles[bits].scatter[cell] = place as u8;
        }
        i += 1;
    }
    shuffles
};
