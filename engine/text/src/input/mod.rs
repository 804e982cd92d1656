//! Positions and games as people bring them: FEN, EPD, addresses, spreadsheets and PGN.
//!
//! The parser of [`Position`](fourmen_rules::Position) is strict; all the forgiving happens here.
//! `docs/positions.md` lists what is accepted.
//!
//! ```
//! use fourmen_engine::chess::input::Entry;
//!
//! let entry: Entry = "https://lichess.org/analysis/8/k1P5/8/1K6/8/8/8/8_w_-_-_3_61".parse()?;
//! assert_eq!((entry.position().material().to_string(), entry.game().counters().clock), ("KPvK".into(), 3));
//! # Ok::<(), fourmen_engine::chess::input::InputError>(())
//! ```

#[cfg(feature = "readers")]
mod encoding;
mod entry;
mod error;
mod letters;
#[cfg(feature = "readers")]
mod lines;
mod operations;
#[cfg(feature = "readers")]
mod pgn;
#[cfg(feature = "readers")]
mod position_file;
#[cfg(feature = "readers")]
mod puzzle;
#[cfg(feature = "readers")]
mod spreadsheet;
mod text;
mod url;

pub use entry::Entry;
pub use error::InputError;
pub(crate) use letters::letters_in;
pub use letters::{Letters, explained};
pub use operations::Operations;
#[cfg(feature = "readers")]
pub use {
    encoding::Encoding,
    lines::{Line, Lines},
    pgn::{PgnFile, PgnGame, Token},
    position_file::{PositionFile, Record},
};

/// How a file is written, as far as the caller knows. The readers work out the rest, or say that they cannot.
#[cfg(feature = "readers")]
#[derive(Clone, Copy, Debug, Default)]
pub struct Dialect {
    /// Of its text.
    pub encoding: Option<Encoding>,
    /// Of the men in its moves.
    pub letters: Option<Letters>,
}
