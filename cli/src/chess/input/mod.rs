//! Positions, moves and games as people bring them. The engine's parsers are strict; all the
//! forgiving happens here.

mod entry;
mod lines;
mod notation;
mod operations;
mod pgn;
mod position_file;
mod spreadsheet;
mod url;

pub use entry::{Counters, Entry, epd, side};
pub use lines::{Line, Lines};
pub use notation::WrittenMove;
pub use operations::Operations;
pub use pgn::{PgnFile, PgnGame};
pub use position_file::PositionFile;

/// The start of `text` in backticks, short enough for a one-line message.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("`{}...`", &text[..cut]),
        None => format!("`{text}`"),
    }
}

/// Undoes what word processors and web pages do to plain text.
fn plain_text(text: &str) -> String {
    let plain = |character| match character {
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{1a}' => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '“' | '”' | '„' | '«' | '»' => Some('"'),
        '‘' | '’' => Some('\''),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => Some(' '),
        other => Some(other),
    };
    text.chars().filter_map(plain).collect()
}
