//! What the readers share about raw text: typographic characters and escapes.

/// Undoes what word processors and web pages do to plain text.
pub fn plain_text(text: &str) -> String {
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
pub fn is_invisible(symbol: char) -> bool {
    matches!(
        symbol,
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{1a}'
    )
}

/// Whether a backslash stands before the quote at `at`, and not just an escaped one.
pub fn is_escaped(text: &str, at: usize) -> bool {
    (at - text[..at].trim_end_matches('\\').len()) % 2 == 1
}

/// The inside of a PGN or EPD string as it is meant.
pub fn unescaped(text: &str) -> String {
    let parts = text.split(r"\\").map(|part| part.replace("\\\"", "\""));
    Vec::from_iter(parts).join("\\")
}
