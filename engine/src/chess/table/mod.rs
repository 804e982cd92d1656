//! A solved ending in memory.

#[cfg(feature = "faults")]
mod faults;
mod search;
mod stream;

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::chess::format::Fingerprint;
use crate::chess::layout::{Address, Block, DeepCells, Executor, Index, Pages, decode};
use crate::chess::rules::{Board, Color, Material, Plies, Position, Value};

/// The value of every position of one material on one board. Share it freely between threads.
pub struct Table {
    pub(crate) index: Index,
    /// By side to move, then by block. The solver may leave more blocks than the index has.
    codes: [Pages<Block>; 2],
    pub(crate) deep: DeepCells,
    pub(crate) longest_wins: [Option<u16>; 2],
    pub(crate) executor: Arc<Executor>,
    fingerprint: OnceLock<Fingerprint>,
}

impl Table {
    /// The ending.
    pub fn material(&self) -> Material {
        self.index.material()
    }

    /// The board.
    pub fn board(&self) -> Board {
        self.index.board()
    }

    /// The value of a position of this ending, with either side as White.
    ///
    /// `None` for another ending or board, and for a position with an en passant capture, which
    /// needs a second table. [`Tablebase::probe`](super::Tablebase::probe) answers those too.
    pub fn probe(&self, position: &Position) -> Option<Value> {
        self.value(self.index.find(position)?)
    }

    /// The longest win with `turn` to move, if that side wins anywhere.
    pub fn longest_win(&self, turn: Color) -> Option<Plies> {
        self.longest_wins[turn as usize].map(Plies)
    }

    /// The digest of the [value stream](Table::write_stream): the SHA-256 of the SHA-256s of its
    /// parts, one for each side to move and square of the white king.
    pub fn fingerprint(&self) -> Fingerprint {
        *self.fingerprint.get_or_init(|| self.hash_stream())
    }

    pub(crate) fn new(
        index: Index,
        codes: [Pages<Block>; 2],
        deep: DeepCells,
        longest_wins: [Option<u16>; 2],
        executor: Arc<Executor>,
    ) -> Table {
        Table {
            index,
            codes,
            deep,
            longest_wins,
            executor,
            fingerprint: OnceLock::new(),
        }
    }

    #[inline]
    pub(crate) fn blocks(&self, turn: Color) -> &[Block] {
        &self.codes[turn as usize][..self.index.len()]
    }

    /// Every block with each side to move.
    pub(crate) fn all_blocks(&self) -> impl Iterator<Item = (Color, usize)> {
        let with_turn = |turn| (0..self.index.len()).map(move |block| (turn, block));
        Color::ALL.into_iter().flat_map(with_turn)
    }

    /// `None` for an invalid cell.
    #[inline(always)]
    pub(crate) fn value(&self, cell: Address) -> Option<Value> {
        decode(
            self.blocks(cell.turn)[cell.block].at(cell.kings),
            cell,
            &self.deep,
        )
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({} on {})", self.material(), self.board())
    }
}
