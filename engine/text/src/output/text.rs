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

/// `a`, `a or b`, `a, b or c`; of a longer list, the first `named` and `or 5 more`.
pub fn alternatives(items: &[impl ToString], named: usize) -> String {
    let mut items = Vec::from_iter(items.iter().map(ToString::to_string));
    if items.len() > named + 1 {
        let rest = items.drain(named..).len();
        items.push(format!("{rest} more"));
    }
    match &items[..] {
        [first @ .., last] if !first.is_empty() => format!("{} or {last}", first.join(", ")),
        _ => items.concat(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_list_is_cut_but_never_to_one_more() {
        let lists = [0, 1, 2, 3, 4].map(|length| super::alternatives(&[1, 2, 3, 4][..length], 2));
        assert_eq!(lists, ["", "1", "1 or 2", "1, 2 or 3", "1, 2 or 2 more"]);
    }
}
