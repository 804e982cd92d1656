//! Positions and games as people bring them: FEN, EPD, addresses, spreadsheets and PGN.
//!
//! The parser of [`Position`](fourmen_rules::Position) is strict; all the forgiving happens here.
//! `docs/input.md` lists what is accepted.
//!
//! ```
//! use fourmen_engine::chess::input::Entry;
//!
//! let entry: Entry = "https://lichess.org/analysis/8/k1P5/8/1K6/8/8/8/8_w_-_-_3_61".parse()?;
//! assert_eq!((entry.position().material().to_string(), entry.game().counters().clock), ("KPvK".into(), 3));
//! # Ok::<(), fourmen_engine::chess::input::InputError>(())
//! ```

mod entry;
mod error;
#[cfg(feature = "readers")]
mod lines;
mod operations;
#[cfg(feature = "readers")]
mod pgn;
#[cfg(feature = "readers")]
mod position_file;
#[cfg(feature = "readers")]
mod spreadsheet;
mod text;
mod url;

pub use entry::Entry;
pub use error::InputError;
pub use operations::Operations;
#[cfg(feature = "readers")]
pub use {
    lines::{Line, Lines},
    pgn::{PgnFile, PgnGame, Token},
    position_file::{PositionFile, Record},
};
