//! Why a game cannot be solved.

use std::fmt;

use super::Cell;

/// A start or a variant that the reference refuses.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The text is neither a bar nor row lengths.
    Unreadable(String),
    /// There are no lengths, or one of them is zero.
    Empty,
    /// A row is longer than the one before it.
    GrowingRows,
    /// The start has more cells than this limit.
    TooManyCells(usize),
    /// More positions than this limit fit inside the start.
    TooManyPositions(usize),
    /// The poison is not a cell of the start.
    PoisonOutside(Cell),
    /// The slip is not a probability.
    SlipOutOfRange,
    /// The diagonal split was asked for in other than two dimensions.
    NoDiagonal,
    /// The game is both partisan and stochastic, so "the mover's chance" has no single value.
    PartisanSlip,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(text) => {
                write!(f, "{text:?} is neither a bar (3x5) nor row lengths (5,3,2)")
            }
            Self::Empty => write!(f, "a start needs one or more lengths, each at least 1"),
            Self::GrowingRows => write!(f, "a row is longer than the one before it"),
            Self::TooManyCells(limit) => write!(f, "the reference takes at most {limit} cells"),
            Self::TooManyPositions(limit) => {
                write!(f, "the reference solves at most {limit} positions")
            }
            Self::PoisonOutside(cell) => write!(f, "the poison {cell:?} is outside the start"),
            Self::SlipOutOfRange => write!(f, "the slip must be from 0 to 1"),
            Self::NoDiagonal => write!(f, "the diagonal split needs exactly two dimensions"),
            Self::PartisanSlip => write!(f, "a game cannot be both partisan and stochastic"),
        }
    }
}

impl std::error::Error for Error {}
