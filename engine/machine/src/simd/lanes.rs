//! What the solvers need of a vector.

use super::Kernel;

/// An 8 x 8 matrix of bits is transposed when the off-diagonal quarters of all its squares of side
/// 2, 4 and 8 are swapped. For each side: how far apart they are, and the lower of each pair.
const TRANSPOSITION: [(u32, u64); 3] = [
    (7, 0x00aa_00aa_00aa_00aa),
    (14, 0x0000_cccc_0000_cccc),
    (28, 0x0000_0000_f0f0_f0f0),
];

/// What [`Lanes::bytewise`] does. Sums and differences wrap round, and equal bytes give 255.
#[derive(Clone, Copy)]
pub enum ByteOp {
    Add,
    Subtract,
    Min,
    Max,
    Equal,
}

/// Eight 64-bit words, the *lanes*, worked on together; or else a line of 64 bytes.
pub trait Lanes: Copy {
    const KERNEL: Kernel;

    fn from_words(words: [u64; 8]) -> Self;

    fn to_words(self) -> [u64; 8];

    /// `word` in every lane.
    fn splat(word: u64) -> Self;

    fn and(self, other: Self) -> Self;

    fn and_not(self, other: Self) -> Self;

    fn or(self, other: Self) -> Self;

    fn xor(self, other: Self) -> Self;

    /// Each lane shifted by fewer than 64 `bits`.
    fn shl(self, bits: u32) -> Self;

    fn shr(self, bits: u32) -> Self;

    /// All ones in the lanes whose bit is set in `lanes`, and zero in the others.
    #[inline(always)]
    fn spread(lanes: u8) -> Self {
        Self::from_words(SPREAD.0[usize::from(lanes)])
    }

    /// Keeps the lanes whose bit is set in byte `rank` of `squares`.
    #[inline(always)]
    fn within(self, squares: u64, rank: usize) -> Self {
        self.and(Self::spread(squares.to_le_bytes()[rank]))
    }

    /// A bit for each lane that is not zero.
    fn occupied(self) -> u8;

    /// The lanes moved up by one, joined with the lanes moved down by one.
    fn neighbours(self) -> Self;

    /// The lanes in reverse order.
    fn reversed(self) -> Self;

    /// Lane `i` of vector `j` swapped with lane `j` of vector `i`.
    fn transposed(vectors: [Self; 8]) -> [Self; 8];

    /// The bytes of each lane in reverse order.
    fn swap_bytes(self) -> Self;

    /// The bits of each byte in reverse order.
    fn mirror_bytes(self) -> Self;

    /// In each lane, bit `i` of byte `j` swapped with bit `j` of byte `i`.
    #[inline(always)]
    fn transpose_bits(mut self) -> Self {
        for (distance, quarters) in TRANSPOSITION {
            let differing = self.xor(self.shr(distance)).and(Self::splat(quarters));
            self = self.xor(differing).xor(differing.shl(distance));
        }
        self
    }

    /// Writes `code` into the bytes whose bit is set in `cells`.
    fn paint(line: &mut [u8; 64], cells: u64, code: u8);

    /// A bit for each byte that equals `code`.
    fn find(line: &[u8; 64], code: u8) -> u64;

    /// A bit for each place in which the two lines have the same byte.
    #[inline(always)]
    fn equal(line: &[u8; 64], other: &[u8; 64]) -> u64 {
        let [line, other] = [*line, *other].map(bytemuck::cast);
        let differing = Self::from_words(line).xor(Self::from_words(other));
        Self::find(&bytemuck::cast(differing.to_words()), 0)
    }

    /// The bytes whose bit is set in `cells`, and then zeros.
    #[inline(always)]
    fn gather(line: &[u8; 64], mut cells: u64) -> [u8; 64] {
        let mut bytes = [0; 64];
        for byte in &mut bytes[..cells.count_ones() as usize] {
            *byte = line[cells.trailing_zeros() as usize % 64];
            cells &= cells - 1;
        }
        bytes
    }

    /// Writes the first `bytes`, in order, into the places whose bit is set in `cells`.
    #[inline(always)]
    fn scatter(line: &mut [u8; 64], mut cells: u64, bytes: &[u8; 64]) {
        for &byte in &bytes[..cells.count_ones() as usize] {
            line[cells.trailing_zeros() as usize % 64] = byte;
            cells &= cells - 1;
        }
    }

    /// The bytes of `line` in the given order, whose entries are below 64.
    fn permute(line: &[u8; 64], order: &[u8; 64]) -> [u8; 64];

    /// Each byte with the one in its place in `other`.
    fn bytewise(self, operation: ByteOp, other: Self) -> Self;

    /// The bytes of `then` where this has 255, and those of `otherwise` where it has 0.
    #[inline(always)]
    fn select(self, then: Self, otherwise: Self) -> Self {
        then.and(self).or(otherwise.and_not(self))
    }

    /// The bits of `word` in the `places`, moved together at the low end.
    #[inline(always)]
    fn extract(word: u64, places: u64) -> u64 {
        let (mut left, mut bits) = (word & places, 0);
        while left != 0 {
            bits |= 1 << (places & (left - 1) & !left).count_ones();
            left &= left - 1;
        }
        bits
    }

    /// The way back from [`Lanes::extract`].
    #[inline(always)]
    fn deposit(mut bits: u64, mut places: u64) -> u64 {
        let mut word = 0;
        bits &= !u64::MAX.unbounded_shl(places.count_ones());
        while bits != 0 {
            word |= places & places.wrapping_neg() & (bits % 2).wrapping_neg();
            (bits, places) = (bits / 2, places & (places - 1));
        }
        word
    }
}

#[repr(align(64))]
struct Spread([[u64; 8]; 256]);

static SPREAD: Spread = {
    let mut spread = [[0; 8]; 256];
    let mut i = 0;
    while i < 256 * 8 {
        spread[i / 8][i % 8] = ((i as u64 / 8) >> (i % 8) & 1).wrapping_neg();
        i += 1;
    }
    Spread(spread)
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{Kernel, Simd, Task};

    /// Gathers the cells of the line 1, 2, 3 …, and scatters them over a line of 99.
    struct ThereAndBack;

    impl Task<u64> for ThereAndBack {
        type Output = [[u8; 64]; 2];

        #[inline(always)]
        fn run<V: Lanes>(&self, cells: u64) -> Self::Output {
            let gathered = V::gather(&std::array::from_fn(|i| i as u8 + 1), cells);
            let mut scattered = [99; 64];
            V::scatter(&mut scattered, cells, &gathered);
            [gathered, scattered]
        }
    }

    #[test]
    fn every_kernel_gathers_and_scatters_every_pattern_of_eight_cells_in_every_place() {
        let patterns = (0..256).flat_map(|bits: u64| (0..8).map(move |place| bits << (8 * place)));
        for cells in patterns.flat_map(|cells| [cells, !cells]) {
            let byte = |i: usize| (cells >> i & 1 == 1).then_some(i as u8 + 1);
            let mut gathered = Vec::from_iter((0..64).filter_map(byte));
            gathered.resize(64, 0);
            let scattered = Vec::from_iter((0..64).map(|i| byte(i).unwrap_or(99)));
            for kernel in Kernel::available() {
                let found = Simd::new(kernel).unwrap().run(&ThereAndBack, cells);
                assert_eq!(found, [&gathered[..], &scattered], "{kernel:?} {cells:x}");
            }
        }
    }
}
