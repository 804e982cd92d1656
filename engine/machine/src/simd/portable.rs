//! [`Lanes`] in plain Rust, for the compiler to vectorise as far as the target allows.

use super::{ByteOp, Kernel, Lanes};

/// Eight values, written out. `array::from_fn` gives the same instructions, but takes the compiler
/// several times as long to get there, and the rounds inline these by the thousand.
macro_rules! eight {
    (|$i:ident| $value:expr) => {
        eight!($i, $value, 0 1 2 3 4 5 6 7)
    };
    ($i:ident, $value:expr, $($each:literal)*) => {
        [$({ let $i: usize = $each; $value }),*]
    };
}

// In every byte: the lowest bit; all but the highest; the bit of that byte's own number.
const ONES: u64 = 0x0101_0101_0101_0101;
const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
const DIAGONAL: u64 = 0x8040_2010_0804_0201;

#[derive(Clone, Copy)]
pub struct Portable([u64; 8]);

impl Lanes for Portable {
    const KERNEL: Kernel = Kernel::Portable;

    #[inline(always)]
    fn from_words(words: [u64; 8]) -> Self {
        Portable(words)
    }

    #[inline(always)]
    fn to_words(self) -> [u64; 8] {
        self.0
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Portable([word; 8])
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Portable(eight!(|i| self.0[i] & other.0[i]))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Portable(eight!(|i| self.0[i] & !other.0[i]))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Portable(eight!(|i| self.0[i] | other.0[i]))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Portable(eight!(|i| self.0[i] ^ other.0[i]))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Portable(eight!(|i| self.0[i] << bits))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Portable(eight!(|i| self.0[i] >> bits))
    }

    #[inline(always)]
    fn occupied(self) -> u8 {
        let [a, b, c, d, e, f, g, h] = eight!(|i| u8::from(self.0[i] != 0) << i);
        a | b | c | d | e | f | g | h
    }

    #[inline(always)]
    fn neighbours(self) -> Self {
        let [a, b, c, d, e, f, g, h] = self.0;
        Portable([b, a | c, b | d, c | e, d | f, e | g, f | h, g])
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        Portable(eight!(|i| self.0[7 - i]))
    }

    #[inline(always)]
    fn transposed(vectors: [Self; 8]) -> [Self; 8] {
        eight!(|i| Portable(eight!(|j| vectors[j].0[i])))
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        Portable(eight!(|i| self.0[i].swap_bytes()))
    }

    #[inline(always)]
    fn mirror_bytes(self) -> Self {
        Portable(eight!(|i| self.0[i].reverse_bits().swap_bytes()))
    }

    #[inline(always)]
    fn paint(line: &mut [u8; 64], cells: u64, code: u8) {
        for (bytes, cells) in line.as_chunks_mut().0.iter_mut().zip(cells.to_le_bytes()) {
            // Give byte i bit i of the cells, carry that to the top of the byte, and fill the byte.
            let bits = (u64::from(cells) * ONES) & DIAGONAL;
            let wanted = (((bits + LOW_BITS) >> 7) & ONES) * 0xff;
            let old = u64::from_le_bytes(*bytes);
            *bytes = (old ^ (old ^ (u64::from(code) * ONES)) & wanted).to_le_bytes();
        }
    }

    #[inline(always)]
    fn find(line: &[u8; 64], code: u8) -> u64 {
        u64::from_le_bytes(eight!(|i| {
            let differing = u64::from_le_bytes(line.as_chunks().0[i]) ^ (u64::from(code) * ONES);
            // Mark the zero bytes in their top bit, and let one product gather the marks.
            let equal = !(((differing & LOW_BITS) + LOW_BITS) | differing | LOW_BITS);
            ((equal >> 7).wrapping_mul(DIAGONAL.swap_bytes()) >> 56) as u8
        }))
    }

    /// Not inlined: the compiler vectorises this loop by itself, but not a hundred of them in one.
    #[inline(never)]
    fn bytewise(self, operation: ByteOp, other: Self) -> Self {
        let [mut bytes, others]: [[u8; 64]; 2] = bytemuck::cast([self.0, other.0]);
        let pairs = bytes.iter_mut().zip(others);
        match operation {
            ByteOp::Add => pairs.for_each(|(a, b)| *a = a.wrapping_add(b)),
            ByteOp::Subtract => pairs.for_each(|(a, b)| *a = a.wrapping_sub(b)),
            ByteOp::Min => pairs.for_each(|(a, b)| *a = b.min(*a)),
            ByteOp::Max => pairs.for_each(|(a, b)| *a = b.max(*a)),
            ByteOp::Equal => pairs.for_each(|(a, b)| *a = u8::from(*a == b).wrapping_neg()),
        }
        Portable(bytemuck::cast(bytes))
    }

    #[inline(always)]
    fn permute(line: &[u8; 64], order: &[u8; 64]) -> [u8; 64] {
        order.map(|from| line[usize::from(from % 64)])
    }
}
