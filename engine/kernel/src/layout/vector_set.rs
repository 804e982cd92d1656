//! A set of cells of one block, in vector registers, and what moves and mirrors do to it.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use fourmen_machine::simd::Lanes;
use fourmen_rules::{Board, Color, NOT_FILE_A, NOT_FILE_H, Square, Symmetry};

use super::cell_set::CellSet;

/// The cells with the given lanes in each rank. A function would take a closure, and a closure
/// that is not inlined loses the kernel's instructions.
macro_rules! by_rank {
    (|$rank:ident| $lanes:expr) => {{
        let mut ranks = [V::splat(0); 8];
        let mut $rank = 0;
        while $rank < 8 {
            ranks[$rank] = $lanes;
            $rank += 1;
        }
        VectorSet(ranks)
    }};
}

/// A [`CellSet`] at work: a vector for each rank of the white king, with a lane for each file.
/// `&`, `|` and `-` are intersection, union and difference.
#[derive(Clone, Copy)]
pub struct VectorSet<V>([V; 8]);

impl<V: Lanes> VectorSet<V> {
    #[inline(always)]
    pub fn empty() -> Self {
        VectorSet([V::splat(0); 8])
    }

    #[inline(always)]
    pub fn all() -> Self {
        VectorSet([V::splat(u64::MAX); 8])
    }

    /// The cells with the white king in one set of squares and the black king in another.
    #[inline(always)]
    pub fn product(white: u64, black: u64) -> Self {
        by_rank!(|rank| V::spread(white.to_le_bytes()[rank]).and(V::splat(black)))
    }

    /// Adds the ranks from `FIRST` to `END` of some sets, each cut down to the cells that have a king
    /// on the given squares: the `WHITE` one, the `BLACK` one, or both.
    #[inline(always)]
    pub(super) fn unite_ranks<
        const FIRST: usize,
        const END: usize,
        const WHITE: bool,
        const BLACK: bool,
    >(
        &mut self,
        sets: &[(&CellSet, u64)],
    ) {
        for &(set, squares) in sets {
            for rank in FIRST..END {
                let mut cells = V::from_words(set.0.as_chunks().0[rank]);
                if BLACK {
                    cells = cells.and(V::splat(squares));
                }
                if WHITE {
                    cells = cells.within(squares, rank);
                }
                self.0[rank] = self.0[rank].or(cells);
            }
        }
    }

    /// From the black king's squares for each square of the white king.
    #[inline(always)]
    pub fn load(words: &[u64; 64]) -> Self {
        by_rank!(|rank| V::from_words(words.as_chunks().0[rank]))
    }

    #[inline(always)]
    pub fn store(self) -> CellSet {
        let mut set = CellSet::EMPTY;
        for rank in 0..8 {
            set.0.as_chunks_mut().0[rank] = self.0[rank].to_words();
        }
        set
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let [a, b, c, d, e, f, g, h] = self.0;
        a.or(b).or(c.or(d)).or(e.or(f).or(g.or(h))).occupied() == 0
    }

    /// The squares on which the white king stands in some cell.
    #[inline(always)]
    pub fn white_kings(self) -> u64 {
        let mut squares = 0;
        for rank in 0..8 {
            squares |= u64::from(self.0[rank].occupied()) << (8 * rank);
        }
        squares
    }

    /// The squares of the other king in the cells where `king` stands on `square`.
    #[inline(always)]
    pub fn with_king_on(set: &CellSet, king: Color, square: Square) -> u64 {
        match king {
            Color::White => set.0[square.index()],
            Color::Black => (set.load::<V>() & Self::product(u64::MAX, square.bit())).white_kings(),
        }
    }

    /// The cells from which one step of a king leads into this set.
    #[inline(always)]
    pub fn king_steps(self, king: Color) -> Self {
        match king {
            Color::White => {
                let sideways = by_rank!(|rank| self.0[rank].neighbours());
                let VectorSet([a, b, c, d, e, f, g, h]) = sideways | self;
                sideways | VectorSet([b, a.or(c), b.or(d), c.or(e), d.or(f), e.or(g), f.or(h), g])
            }
            Color::Black => {
                let sideways = self.shift_black_king(1, 0) | self.shift_black_king(-1, 0);
                let same_rank = sideways | self;
                sideways | same_rank.shift_black_king(0, 1) | same_rank.shift_black_king(0, -1)
            }
        }
    }

    /// This set with the black king moved by at most one file and one rank.
    #[inline(always)]
    pub fn shift_black_king(self, files: i32, ranks: i32) -> Self {
        let without_wrapping = V::splat([NOT_FILE_H, u64::MAX, NOT_FILE_A][(files + 1) as usize]);
        let distance = files + 8 * ranks;
        let (up, down) = (distance.max(0) as u32, (-distance).max(0) as u32);
        by_rank!(|rank| self.0[rank].shl(up).shr(down).and(without_wrapping))
    }

    /// The cells that `symmetry` takes into this set.
    #[inline(always)]
    pub fn preimage(mut self, board: Board, symmetry: Symmetry) -> Self {
        // Mirror as if the board were 8x8, and then bring a smaller one back to the corner a1.
        let mut offset = 0;
        if symmetry.has(Symmetry::FILES) {
            self = by_rank!(|rank| self.0[rank].reversed().mirror_bytes());
            offset += 8 - board.width();
        }
        if symmetry.has(Symmetry::RANKS) {
            self = by_rank!(|rank| self.0[7 - rank].swap_bytes());
            offset += 8 * (8 - board.height());
        }
        if offset > 0 {
            let twice = [self.store().0; 2];
            let words = twice.as_flattened()[offset.into()..].as_chunks().0;
            self = by_rank!(|rank| V::from_words(words[rank]).shr(offset.into()));
        }
        if symmetry.has(Symmetry::DIAGONAL) {
            let ranks = V::transposed(self.0);
            self = by_rank!(|rank| ranks[rank].transpose_bits());
        }
        self
    }
}

impl<V: Lanes> BitAnd for VectorSet<V> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        by_rank!(|rank| self.0[rank].and(other.0[rank]))
    }
}

impl<V: Lanes> BitOr for VectorSet<V> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        by_rank!(|rank| self.0[rank].or(other.0[rank]))
    }
}

impl<V: Lanes> BitOrAssign for VectorSet<V> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<V: Lanes> Sub for VectorSet<V> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        by_rank!(|rank| self.0[rank].and_not(other.0[rank]))
    }
}
