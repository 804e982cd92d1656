//! What can go wrong in Chomp.

use bytesize::ByteSize;

use super::position::{MAX_DIMENSIONS, MAX_SIDE, MAX_SOLID_ROWS};
use super::{Cell, Position};

/// Why a position, a set of rules or a question was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is neither a bar nor a list of row lengths.
    #[error("cannot read {0:?} as a bar such as 8x10, or as row lengths such as 5,3,2 or 2,2/2,1")]
    UnreadablePosition(String),

    /// The text is not a list of coordinates.
    #[error("cannot read {0:?} as a cell: give its row and column, counted from 1, such as 2,3")]
    UnreadableCell(String),

    /// The text is not a number from 0 to 1.
    #[error("cannot read {0:?} as a probability: give a fraction from 0 to 1, such as 1/4")]
    UnreadableProbability(String),

    /// A side or the first row has length 0.
    #[error("the bar is empty: every side must be at least 1, to hold the poison")]
    Empty,

    /// A row is longer than the one before it.
    #[error("rows must not grow, but row {row} has {length} cells after a row of {previous}")]
    RowsGrow {
        /// The longer row, counted from 1.
        row: usize,
        /// Its length.
        length: u32,
        /// The length of the row before it.
        previous: u32,
    },

    /// The bar is beyond what a [`Position`] can describe.
    #[error(
        "the bar is too large for any memory: a side may have {MAX_SIDE} cells, \
         and a bar in three or more dimensions {MAX_SOLID_ROWS} rows in all"
    )]
    Oversized,

    /// The poison is not a cell of the start.
    #[error("the poison {0} is off the bar {1}")]
    PoisonOffBar(Cell, Position),

    /// The bitten cell is not, or no longer, part of the position.
    #[error("there is no cell {0} in {1}")]
    NoSuchCell(Cell, Position),

    /// The bite would remove the poison.
    #[error("a bite at {0} would eat the poison")]
    EatsPoison(Cell),

    /// The position was not solved with this game.
    #[error("{0} is not a position of this game: it must fit inside the start and hold the poison")]
    OutsideGame(Position),

    /// The rules contradict each other, or the question has no meaning under them.
    #[error("{0}")]
    Incompatible(&'static str),

    /// The tables would pass [`Options::memory_limit`](super::Options::memory_limit).
    #[error("too large to solve: it needs {} of memory, and the limit is {}", estimate(*.needed, *.at_least), size(u128::from(*.limit)))]
    #[non_exhaustive]
    TooLarge {
        /// The estimate in bytes.
        needed: u128,
        /// Whether the estimate is only a lower bound.
        at_least: bool,
        /// The limit in bytes.
        limit: u64,
    },

    /// The system would not start the threads that were asked for.
    #[error("cannot start {threads} threads: {reason}; ask for fewer")]
    #[non_exhaustive]
    Threads {
        /// How many.
        threads: usize,
        /// The system's reason, or the memory that they need.
        reason: String,
    },

    /// The [flag](super::Options::cancel_flag) was raised.
    #[error("the solve was cancelled")]
    Cancelled,

    /// The bar has this many dimensions, which is more than a [`Position`] can have.
    #[error("the bar has {0} dimensions, and the limit is {MAX_DIMENSIONS}")]
    TooManyDimensions(usize),
}

fn estimate(bytes: u128, at_least: bool) -> String {
    let hedge = if at_least { "at least" } else { "about" };
    format!("{hedge} {}", size(bytes))
}

fn size(bytes: u128) -> String {
    match u64::try_from(bytes) {
        Ok(bytes) => ByteSize(bytes).display().si().to_string(),
        Err(_) => format!("10^{} bytes", bytes.ilog10()),
    }
}

#[cfg(test)]
mod tests {
    use super::size;

    #[test]
    fn sizes_take_a_fitting_unit() {
        assert_eq!(
            [0, 999, 1_000, 13_440_000_000, u128::MAX].map(size),
            ["0 B", "999 B", "1.0 kB", "13.4 GB", "10^38 bytes"]
        );
    }
}
