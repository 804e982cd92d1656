//! Users' text, written so that it stays text.

/// Escapes control and direction characters, so that quoted input stays one line of plain text.
pub fn printable(text: &str) -> String {
    escaped(text, |symbol| symbol.escape_default().to_string())
}

/// [`printable`], for a format with escapes of its own.
pub fn escaped(text: &str, escape: fn(char) -> String) -> String {
    let mut plain = String::with_capacity(text.len());
    for symbol in text.chars() {
        let steers = matches!(symbol, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if steers || symbol.is_control() {
            plain += &escape(symbol);
        } else {
            plain.push(symbol);
        }
    }
    plain
}

/// A string of PGN or EPD, with its quotes.
pub fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        printable(text).replace('\\', "\\\\").replace('"', "\\\"")
    )
}
