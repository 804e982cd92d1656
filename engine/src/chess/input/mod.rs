//! Positions and games as people bring them: FEN, EPD, addresses, spreadsheets and PGN.
//!
//! The parser of [`Position`](super::Position) is strict; all the forgiving happens here.
//! `docs/input.md` lists what is accepted.
//!
//! ```
//! use fourmen_engine::chess::input::Entry;
//!
//! let entry: Entry = "https://lichess.org/analysis/8/k1P5/8/1K6/8/8/8/8_w_-_-_3_61".parse()?;
//! assert_eq!((entry.position.material().to_string(), entry.counters.clock), ("KPvK".into(), 3));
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

/// Undoes what word processors and web pages do to plain text.
fn plain_text(text: &str) -> String {
    let plain = |character| match character {
        _ if is_invisible(character) => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '“' | '”' | '„' | '«' | '»' => Some('"'),
        '‘' | '’' => Some('\''),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => Some(' '),
        other => Some(other),
    };
    text.chars().filter_map(plain).collect()
}

/// The marks of no width that joined files and web pages leave.
fn is_invisible(symbol: char) -> bool {
    matches!(
        symbol,
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{1a}'
    )
}

/// Whether a backslash stands before the quote at `at`, and not just an escaped one.
fn is_escaped(text: &str, at: usize) -> bool {
    (at - text[..at].trim_end_matches('\\').len()) % 2 == 1
}

/// The inside of a PGN or EPD string as it is meant.
fn unescaped(text: &str) -> String {
    let parts = text.split(r"\\").map(|part| part.replace("\\\"", "\""));
    Vec::from_iter(parts).join("\\")
}
