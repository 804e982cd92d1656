//! A set of cells of one block, and what moves do to such a set.
//!
//! Everything here is a fixed-length loop, inlined into its caller, which the compiler turns into
//! the vector instructions of the caller's [`Kernel`](super::Kernel).

use std::array::from_fn;
use std::ops::{BitAnd, BitOrAssign, Not};

use bytemuck::{Pod, Zeroable};

use crate::chess::attacks::{NOT_FILE_A, NOT_FILE_H};
use crate::chess::board::squares_of;
use crate::chess::symmetry::{self, Symmetry};
use crate::chess::{Board, Color, Square};

/// One word for each square of the white king, one bit for each square of the black king.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Grid(pub [u64; 64]);

#[repr(align(64))]
struct Spread([[u64; 8]; 256]);

/// Each bit of a byte spread over a whole word.
static SPREAD: Spread = {
    let mut spread = [[0; 8]; 256];
    let mut i = 0;
    while i < 256 * 8 {
        spread[i / 8][i % 8] = ((i as u64 / 8) >> (i % 8) & 1).wrapping_neg();
        i += 1;
    }
    Spread(spread)
};

impl Grid {
    pub const EMPTY: Grid = Grid([0; 64]);

    #[inline(always)]
    pub fn from_fn(mut word: impl FnMut(usize) -> u64) -> Grid {
        let mut grid = Grid::EMPTY;
        for white in 0..64 {
            grid.0[white] = word(white);
        }
        grid
    }

    /// The cells with the white king in one set of squares and the black king in another.
    #[inline(always)]
    pub fn product(white: u64, black: u64) -> Grid {
        let mut grid = Grid::EMPTY;
        for rank in 0..8 {
            let wanted = &SPREAD.0[usize::from((white >> (8 * rank)) as u8)];
            for (file, wanted) in wanted.iter().enumerate() {
                grid.0[8 * rank + file] = wanted & black;
            }
        }
        grid
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn count(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The kings' squares in each cell.
    pub fn cells(&self) -> impl Iterator<Item = [Square; 2]> {
        let row = |white: Square| squares_of(self.0[white.index()]).map(move |at| [white, at]);
        squares_of(u64::MAX).flat_map(row)
    }

    /// Adds the cells of `source` in which neither king stands on the `path`.
    #[inline(always)]
    pub fn add_unblocked(&mut self, source: &Grid, path: u64) {
        for rank in 0..8 {
            let clear = &SPREAD.0[usize::from((!path >> (8 * rank)) as u8)];
            for (file, clear) in clear.iter().enumerate() {
                self.0[8 * rank + file] |= source.0[8 * rank + file] & clear & !path;
            }
        }
    }

    /// The cells from which one step of a king leads into this set.
    #[inline(always)]
    pub fn king_steps(&self, king: Color) -> Grid {
        match king {
            Color::White => {
                let mut sideways = self.white_king_shifted(1, 0);
                sideways |= self.white_king_shifted(-1, 0);
                let mut same_rank = sideways;
                same_rank |= *self;
                sideways |= same_rank.white_king_shifted(0, 1);
                sideways |= same_rank.white_king_shifted(0, -1);
                sideways
            }
            Color::Black => Grid::from_fn(|white| {
                let word = self.0[white];
                let sideways = (word << 1 & NOT_FILE_A) | (word >> 1 & NOT_FILE_H);
                sideways | (sideways | word) << 8 | (sideways | word) >> 8
            }),
        }
    }

    /// This set with the black king moved by at most one file and one rank.
    #[inline(always)]
    pub fn black_king_shifted(&self, files: i32, ranks: i32) -> Grid {
        let distance = files + 8 * ranks;
        Grid::from_fn(|white| match distance {
            0.. => self.0[white] << distance & landing_files(files),
            _ => self.0[white] >> -distance & landing_files(files),
        })
    }

    #[inline(always)]
    fn white_king_shifted(&self, files: i32, ranks: i32) -> Grid {
        let mut shifted = Grid::EMPTY;
        let distance = (files + 8 * ranks).unsigned_abs() as usize;
        if files + 8 * ranks > 0 {
            shifted.0[distance..].copy_from_slice(&self.0[..64 - distance]);
        } else {
            shifted.0[..64 - distance].copy_from_slice(&self.0[distance..]);
        }
        Grid::from_fn(|white| shifted.0[white] & (landing_files(files) >> white & 1).wrapping_neg())
    }

    /// The squares of the other king in the cells where `king` stands on `square`.
    #[inline(always)]
    pub fn with_king_on(&self, king: Color, square: Square) -> u64 {
        match king {
            Color::White => self.0[square.index()],
            Color::Black => {
                let words = self.0.iter().enumerate();
                words.fold(0, |set, (white, word)| {
                    set | (word >> square.index() & 1) << white
                })
            }
        }
    }

    /// The cells that `symmetry` takes into this set, its diagonal reflection aside.
    #[inline(always)]
    pub fn unmirror(&mut self, board: Board, symmetry: Symmetry) {
        if symmetry.has(Symmetry::FILES) {
            *self = Grid::from_fn(|white| symmetry::mirror_files(board, self.0[white ^ 7]));
            self.shift_down(usize::from(8 - board.width()));
        }
        if symmetry.has(Symmetry::RANKS) {
            *self = Grid::from_fn(|white| symmetry::mirror_ranks(board, self.0[white ^ 56]));
            self.shift_down(usize::from(8 - board.height()) * 8);
        }
    }

    /// This set reflected in the a1-h8 diagonal.
    #[inline(always)]
    pub fn transposed(&self) -> Grid {
        let words: [u64; 64] = from_fn(|white| self.0[white % 8 * 8 + white / 8]);
        Grid::from_fn(|white| symmetry::transpose(words[white]))
    }

    /// Brings a small board, mirrored as if it were 8x8, back to the corner a1.
    #[inline(always)]
    fn shift_down(&mut self, words: usize) {
        if words > 0 {
            self.0.rotate_left(words);
        }
    }
}

/// The files that a sideways step can end on without wrapping round the edge.
#[inline(always)]
fn landing_files(files: i32) -> u64 {
    match files {
        1 => NOT_FILE_A,
        -1 => NOT_FILE_H,
        _ => u64::MAX,
    }
}

impl BitAnd for Grid {
    type Output = Grid;

    #[inline(always)]
    fn bitand(self, other: Grid) -> Grid {
        Grid::from_fn(|white| self.0[white] & other.0[white])
    }
}

impl BitOrAssign for Grid {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Grid) {
        for white in 0..64 {
            self.0[white] |= other.0[white];
        }
    }
}

impl Not for Grid {
    type Output = Grid;

    #[inline(always)]
    fn not(self) -> Grid {
        Grid::from_fn(|white| !self.0[white])
    }
}
