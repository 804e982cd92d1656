//! The mirrorings of a board.

use std::hint::select_unpredictable;

use super::board::{Board, Square};
use super::material::Material;

/// A reflection in the a1-h8 diagonal, then of the ranks, then of the files, each optional.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub struct Symmetry(u8);

impl Symmetry {
    pub const FILES: Symmetry = Symmetry(1);
    pub const RANKS: Symmetry = Symmetry(2);
    pub const DIAGONAL: Symmetry = Symmetry(4);

    /// The symmetries that keep every value of a table, the identity first.
    pub fn group(material: Material, board: Board) -> impl ExactSizeIterator<Item = Symmetry> {
        let order = match (material.has_pawns(), board.width() == board.height()) {
            (true, _) => 2,
            (false, false) => 4,
            (false, true) => 8,
        };
        (0..order).map(Symmetry)
    }

    #[inline(always)]
    pub fn from_bits(bits: u32) -> Symmetry {
        Symmetry(bits as u8 % 8)
    }

    #[inline(always)]
    pub fn bits(self) -> u32 {
        u32::from(self.0)
    }

    #[inline(always)]
    pub fn has(self, reflection: Symmetry) -> bool {
        self.0 & reflection.0 != 0
    }

    /// The symmetry that undoes this one.
    #[inline(always)]
    pub fn inverse(self) -> Symmetry {
        // The two quarter turns undo each other; the other six undo themselves.
        Symmetry([0, 1, 2, 3, 4, 6, 5, 7][usize::from(self.0 % 8)])
    }

    /// Mirroring the ranks, and then this.
    pub fn after_mirroring_ranks(self) -> Symmetry {
        let axis = if self.has(Symmetry::DIAGONAL) {
            Symmetry::FILES
        } else {
            Symmetry::RANKS
        };
        Symmetry(self.0 ^ axis.0)
    }

    #[inline(always)]
    pub fn apply(self, board: Board, square: Square) -> Square {
        // Successive calls have unrelated symmetries, so branches here would be mispredicted.
        let (file, rank) = (square.file(), square.rank());
        let (file, rank) =
            select_unpredictable(self.has(Symmetry::DIAGONAL), (rank, file), (file, rank));
        let rank = select_unpredictable(self.has(Symmetry::RANKS), board.height() - 1 - rank, rank);
        let file = select_unpredictable(self.has(Symmetry::FILES), board.width() - 1 - file, file);
        Square::from_index(usize::from(rank * 8 + file))
    }

    /// The image of a set of squares of the board.
    #[inline(always)]
    pub fn apply_to_set(self, board: Board, mut set: u64) -> u64 {
        if self.has(Symmetry::DIAGONAL) {
            set = transpose(set);
        }
        if self.has(Symmetry::RANKS) {
            set = set.swap_bytes() >> (8 * (8 - board.height()));
        }
        if self.has(Symmetry::FILES) {
            set = set.reverse_bits().swap_bytes() >> (8 - board.width());
        }
        set
    }

    /// By symmetry: the image of a set. Those that the board does not have mean nothing.
    #[inline(always)]
    pub fn all_images(board: Board, set: u64) -> [u64; 8] {
        let [files, ranks] =
            [Symmetry::FILES, Symmetry::RANKS].map(|it| move |set| it.apply_to_set(board, set));
        let [a, e] = [set, transpose(set)];
        let [b, f] = [a, e].map(files);
        [a, b, ranks(a), ranks(b), e, f, ranks(e), ranks(f)]
    }
}

/// Swaps the off-diagonal quarters of every square of side 2, 4 and 8.
#[inline(always)]
fn transpose(mut set: u64) -> u64 {
    for (distance, quarters) in [
        (7, 0x00aa_00aa_00aa_00aa),
        (14, 0x0000_cccc_0000_cccc),
        (28, 0x0000_0000_f0f0_f0f0),
    ] {
        let differing = (set ^ (set >> distance)) & quarters;
        set ^= differing ^ (differing << distance);
    }
    set
}
