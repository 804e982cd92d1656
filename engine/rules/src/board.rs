//! Boards and their squares.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// A board of 3 to 8 files by 3 to 8 ranks.
///
/// ```
/// # use fourmen_engine::chess::Board;
/// let board: Board = "5x4".parse()?;
/// assert_eq!((board.width(), board.height()), (5, 4));
/// assert!("9x9".parse::<Board>().is_err());
/// # Ok::<(), fourmen_engine::chess::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    width: u8,
    height: u8,
}

impl Board {
    /// The 8x8 board.
    pub const STANDARD: Board = Board {
        width: 8,
        height: 8,
    };

    /// The board of `width` files and `height` ranks.
    pub fn new(width: u8, height: u8) -> Result<Board, Error> {
        if (3..=8).contains(&width) && (3..=8).contains(&height) {
            Ok(Board { width, height })
        } else {
            Err(Error::BoardSize(format!("{width}x{height}")))
        }
    }

    /// All 36 boards, from 3x3, 3x4, ... to 8x8.
    pub fn all() -> impl Iterator<Item = Board> + Clone {
        (3..=8).flat_map(|width| (3..=8).map(move |height| Board { width, height }))
    }

    /// The number of files.
    pub fn width(self) -> u8 {
        self.width
    }

    /// The number of ranks.
    pub fn height(self) -> u8 {
        self.height
    }

    /// The number of squares.
    pub fn area(self) -> usize {
        usize::from(self.width * self.height)
    }

    /// The squares in order: a1, b1, ..., then the second rank.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        squares_of(self.mask())
    }

    /// Whether the square lies on this board.
    pub fn contains(self, square: Square) -> bool {
        square.file() < self.width && square.rank() < self.height
    }

    /// The squares as a set. Sets use eight bits a rank on every board.
    #[doc(hidden)]
    pub fn mask(self) -> u64 {
        let rank = (1 << self.width) - 1;
        (rank * 0x0101_0101_0101_0101_u64) >> (8 * (8 - self.height))
    }

    /// The squares on which a pawn can stand.
    #[doc(hidden)]
    pub fn pawn_mask(self) -> u64 {
        (self.mask() >> 8) & !0xff
    }

    /// The square's place in [`Board::squares`].
    #[doc(hidden)]
    pub fn number(self, square: Square) -> usize {
        usize::from(square.rank() * self.width + square.file())
    }

    #[doc(hidden)]
    pub fn square(self, number: usize) -> Square {
        let width = usize::from(self.width);
        Square::from_index(number / width * 8 + number % width)
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Board, Error> {
        let is_number = |side: &str| !side.is_empty() && side.bytes().all(|b| b.is_ascii_digit());
        let (width, height) = text
            .split_once(['x', 'X', '×'])
            .map(|(width, height)| (width.trim(), height.trim()))
            .filter(|&(width, height)| is_number(width) && is_number(height))
            .ok_or_else(|| Error::BoardSyntax(text.to_owned()))?;
        match (width.parse(), height.parse()) {
            (Ok(width), Ok(height)) => Board::new(width, height),
            _ => Err(Error::BoardSize(format!("{width}x{height}"))),
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}x{}", self.width, self.height))
    }
}

/// A square from a1 to h8. Squares order by rank, then by file.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on a file and rank counted from 0, if both are below 8.
    pub fn new(file: u8, rank: u8) -> Option<Square> {
        (file < 8 && rank < 8).then(|| Square(rank * 8 + file))
    }

    /// The file, from 0 for the a-file.
    pub fn file(self) -> u8 {
        self.0 % 8
    }

    /// The rank, from 0 for the first.
    pub fn rank(self) -> u8 {
        self.0 / 8
    }

    #[doc(hidden)]
    pub fn from_index(index: usize) -> Square {
        Square(index as u8 % 64)
    }

    /// The lowest square of a set that is not empty.
    #[doc(hidden)]
    pub fn first_of(set: u64) -> Square {
        Square::from_index(set.trailing_zeros() as usize)
    }

    #[doc(hidden)]
    pub fn index(self) -> usize {
        usize::from(self.0 % 64)
    }

    #[doc(hidden)]
    pub fn bit(self) -> u64 {
        1 << self.index()
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Square, Error> {
        match *text.as_bytes() {
            [file, rank] => Square::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'1')),
            _ => None,
        }
        .ok_or_else(|| Error::SquareSyntax(text.to_owned()))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank() + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The squares of a set, ascending.
#[inline(always)]
#[doc(hidden)]
pub fn squares_of(mut set: u64) -> impl Iterator<Item = Square> + Clone {
    std::iter::from_fn(move || {
        (set != 0).then(|| {
            let square = Square::first_of(set);
            set &= set - 1;
            square
        })
    })
}
