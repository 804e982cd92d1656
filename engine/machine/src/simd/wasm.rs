//! [`Lanes`] in WebAssembly's 128-bit vectors. Left to itself, the compiler keeps a block in 64 scalars.

use std::arch::wasm32::{
    i8x16_shuffle, i64x2_bitmask, i64x2_shuffle, u8x16_add, u8x16_eq, u8x16_max, u8x16_min,
    u8x16_sub, u64x2_ne, u64x2_shl, u64x2_shr, u64x2_splat, v128, v128_and, v128_andnot, v128_or,
    v128_xor,
};

use super::{ByteOp, Kernel, Lanes, Portable};

macro_rules! four {
    (|$i:ident| $value:expr) => {
        four!($i, $value, 0 1 2 3)
    };
    ($i:ident, $value:expr, $($each:literal)*) => {
        Wasm([$({ let $i: usize = $each; $value }),*])
    };
}

#[derive(Clone, Copy)]
pub struct Wasm([v128; 4]);

impl Lanes for Wasm {
    const KERNEL: Kernel = Kernel::Portable;

    #[inline(always)]
    fn from_words(words: [u64; 8]) -> Self {
        Wasm(bytemuck::cast(words))
    }

    #[inline(always)]
    fn to_words(self) -> [u64; 8] {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Wasm([u64x2_splat(word); 4])
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        four!(|i| v128_and(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        four!(|i| v128_andnot(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        four!(|i| v128_or(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        four!(|i| v128_xor(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        four!(|i| u64x2_shl(self.0[i], bits))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        four!(|i| u64x2_shr(self.0[i], bits))
    }

    #[inline(always)]
    fn occupied(self) -> u8 {
        let pair = |i: usize| i64x2_bitmask(u64x2_ne(self.0[i], u64x2_splat(0))) << (2 * i);
        pair(0) | pair(1) | pair(2) | pair(3)
    }

    #[inline(always)]
    fn neighbours(self) -> Self {
        let ([a, b, c, d], zero) = (self.0, u64x2_splat(0));
        let seam = |low, high| i64x2_shuffle::<1, 2>(low, high);
        let seams = [
            seam(zero, a),
            seam(a, b),
            seam(b, c),
            seam(c, d),
            seam(d, zero),
        ];
        four!(|i| v128_or(seams[i], seams[i + 1]))
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        four!(|i| i64x2_shuffle::<1, 0>(self.0[3 - i], self.0[3 - i]))
    }

    #[inline(always)]
    fn transposed(vectors: [Self; 8]) -> [Self; 8] {
        let portable = Portable::transposed(vectors.map(|it| Portable::from_words(it.to_words())));
        portable.map(|it| Wasm::from_words(it.to_words()))
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        four!(
            |i| i8x16_shuffle::<7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8>(
                self.0[i], self.0[i]
            )
        )
    }

    #[inline(always)]
    fn mirror_bytes(self) -> Self {
        let swap = |lanes: Self, bits: u32, lower: u8| {
            let lower = Wasm::splat(u64::from_ne_bytes([lower; 8]));
            (lanes.shr(bits).and(lower)).or(lanes.and(lower).shl(bits))
        };
        swap(swap(swap(self, 4, 0x0f), 2, 0x33), 1, 0x55)
    }

    #[inline(always)]
    fn paint(line: &mut [u8; 64], cells: u64, code: u8) {
        Portable::paint(line, cells, code);
    }

    #[inline(always)]
    fn find(line: &[u8; 64], code: u8) -> u64 {
        Portable::find(line, code)
    }

    #[inline(always)]
    fn bytewise(self, operation: ByteOp, other: Self) -> Self {
        match operation {
            ByteOp::Add => four!(|i| u8x16_add(self.0[i], other.0[i])),
            ByteOp::Subtract => four!(|i| u8x16_sub(self.0[i], other.0[i])),
            ByteOp::Min => four!(|i| u8x16_min(self.0[i], other.0[i])),
            ByteOp::Max => four!(|i| u8x16_max(self.0[i], other.0[i])),
            ByteOp::Equal => four!(|i| u8x16_eq(self.0[i], other.0[i])),
        }
    }

    #[inline(always)]
    fn permute(line: &[u8; 64], order: &[u8; 64]) -> [u8; 64] {
        Portable::permute(line, order)
    }
}
