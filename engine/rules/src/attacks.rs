//! Which squares a man reaches, as sets with eight bits a rank.
//!
//! Attacks are those of the 8x8 board. Masking them with a smaller board is exact, because a ray
//! that has left the board never comes back.

use super::board::{Board, Square};
use super::by_color::ByColor;
use super::piece::{Color, Piece, Role};

#[doc(hidden)]
pub const NOT_FILE_A: u64 = !0x0101_0101_0101_0101;
#[doc(hidden)]
pub const NOT_FILE_H: u64 = !0x8080_8080_8080_8080;

/// (files, ranks) a step. The first four lead to higher squares.
#[doc(hidden)]
pub const DIRECTIONS: [(i8, i8); 8] = [
    (1, 0),
    (0, 1),
    (1, 1),
    (-1, 1),
    (-1, 0),
    (0, -1),
    (-1, -1),
    (1, -1),
];
const STRAIGHT: [usize; 4] = [0, 1, 4, 5];
const DIAGONAL: [usize; 4] = [2, 3, 6, 7];

#[doc(hidden)]
pub static KING: [u64; 64] = leaps(&DIRECTIONS);
static KNIGHT: [u64; 64] = leaps(&[
    (1, 2),
    (2, 1),
    (2, -1),
    (1, -2),
    (-1, -2),
    (-2, -1),
    (-2, 1),
    (-1, 2),
]);
static PAWN: ByColor<[u64; 64]> =
    ByColor::new(leaps(&[(-1, 1), (1, 1)]), leaps(&[(-1, -1), (1, -1)]));
static LINES: Lines = lines();

struct Lines {
    /// By square, then by direction: up to the edge of the board.
    rays: [[u64; 8]; 64],
    between: [[u64; 64]; 64],
    behind: [[u64; 64]; 64],
}

/// The squares that `man` attacks from `from`, up to and including the first of `occupied`.
#[inline]
#[doc(hidden)]
pub fn attacks(man: Piece, from: Square, occupied: u64) -> u64 {
    let slide = |directions: [usize; 4]| {
        directions
            .into_iter()
            .fold(0, |all, direction| all | ray(from, direction, occupied))
    };
    match man.role {
        Role::King => king_ring(from),
        Role::Queen => slide(STRAIGHT) | slide(DIAGONAL),
        Role::Rook => slide(STRAIGHT),
        Role::Bishop => slide(DIAGONAL),
        Role::Knight => KNIGHT[from.index()],
        Role::Pawn => PAWN[man.color][from.index()],
    }
}

/// The squares next to `square`.
#[inline(always)]
#[doc(hidden)]
pub fn king_ring(square: Square) -> u64 {
    KING[square.index()]
}

/// By target square: the squares strictly between `from` and it, if they share a line.
#[inline(always)]
#[doc(hidden)]
pub fn between(from: Square) -> &'static [u64; 64] {
    &LINES.between[from.index()]
}

/// By blocking square: the squares that a man there hides from `from`.
#[inline(always)]
#[doc(hidden)]
pub fn behind(from: Square) -> &'static [u64; 64] {
    &LINES.behind[from.index()]
}

/// The empty squares that a pawn on `from` advances to. The double step needs eight ranks.
#[doc(hidden)]
pub fn pawn_pushes(board: Board, color: Color, from: Square, occupied: u64) -> u64 {
    let single = forward(color, from.bit()) & !occupied;
    let home = ByColor::new(1, 6)[color];
    if board.height() == 8 && from.rank() == home {
        single | (forward(color, single) & !occupied)
    } else {
        single
    }
}

/// The set moved one rank in the direction of `color`'s pawns.
#[doc(hidden)]
pub fn forward(color: Color, set: u64) -> u64 {
    match color {
        Color::White => set << 8,
        Color::Black => set >> 8,
    }
}

#[inline]
fn ray(from: Square, direction: usize, occupied: u64) -> u64 {
    let ray = LINES.rays[from.index()][direction];
    // The corner added to the blockers has no ray onwards, so an open ray stays whole.
    let nearest = if direction < 4 {
        ((ray & occupied) | 1 << 63).trailing_zeros()
    } else {
        ((ray & occupied) | 1).ilog2()
    };
    ray & !LINES.rays[nearest as usize][direction]
}

const fn step(square: usize, (files, ranks): (i8, i8)) -> Option<usize> {
    let (file, rank) = ((square % 8) as i8 + files, (square / 8) as i8 + ranks);
    if file >= 0 && file < 8 && rank >= 0 && rank < 8 {
        Some((rank * 8 + file) as usize)
    } else {
        None
    }
}

const fn leaps(steps: &[(i8, i8)]) -> [u64; 64] {
    let mut table = [0; 64];
    let mut i = 0;
    while i < 64 * steps.len() {
        if let Some(to) = step(i % 64, steps[i / 64]) {
            table[i % 64] |= 1 << to;
        }
        i += 1;
    }
    table
}

const fn walk(mut square: usize, direction: usize) -> u64 {
    let mut ray = 0;
    while let Some(next) = step(square, DIRECTIONS[direction]) {
        ray |= 1 << next;
        square = next;
    }
    ray
}

const fn lines() -> Lines {
    let mut lines = Lines {
        rays: [[0; 8]; 64],
        between: [[0; 64]; 64],
        behind: [[0; 64]; 64],
    };
    let mut i = 0;
    while i < 64 * 8 {
        let (from, direction) = (i / 8, i % 8);
        let (mut square, mut passed) = (from, 0);
        while let Some(to) = step(square, DIRECTIONS[direction]) {
            lines.between[from][to] = passed;
            lines.behind[from][to] = walk(to, direction);
            passed |= 1 << to;
            square = to;
        }
        lines.rays[from][direction] = passed;
        i += 1;
    }
    lines
}
