//! EPD operations, such as `bm Qg7#; dm 1; id "study 4";`.

use super::Letters;
use super::text::{is_escaped, unescaped};

/// The opcodes that can be told from a mistyped FEN field: the EPD standard's, and the names of our
/// own columns.
const OPCODES: [&str; 21] = [
    "acd", "acn", "acs", "am", "bm", "ce", "dm", "dtm", "dtz", "eco", "fmvn", "hmvc", "id", "nic",
    "noop", "pm", "pv", "rc", "result", "sm", "wdl",
];

/// EPD operations: opcodes in lower case, each with the text of its operands.
#[derive(Clone, Debug, Default)]
pub struct Operations(Vec<(String, String)>);

impl Operations {
    pub(super) fn parse(text: &str) -> Self {
        let mut operations = Self::default();
        for operation in split(text) {
            // A comma or a bar may stand between the FEN and its first operation.
            let operation = operation.trim_start_matches([' ', '\t', ',', '|']);
            let ends_opcode = |symbol: char| symbol.is_whitespace() || ":=".contains(symbol);
            if let Some((opcode, operands)) = operation.split_once(ends_opcode) {
                operations.add(opcode, &unquoted(operands.trim()));
            }
        }
        operations
    }

    /// Whether `word` is a standard opcode, the comments `c0` to `c9` among them.
    pub(super) fn is_opcode(word: &str) -> bool {
        let word = word.to_ascii_lowercase();
        OPCODES.contains(&word.as_str()) || matches!(word.as_bytes(), [b'c', b'0'..=b'9'])
    }

    pub(super) fn add(&mut self, opcode: &str, operands: &str) {
        if !operands.is_empty() {
            self.0
                .push((opcode.to_ascii_lowercase(), operands.to_owned()));
        }
    }

    pub(super) fn append(&mut self, more: Operations) {
        self.0.extend(more.0);
    }

    /// Gives its moves English letters.
    pub(super) fn translate(&mut self, letters: Letters) {
        for (opcode, operands) in &mut self.0 {
            if letters != Letters::ENGLISH && ["am", "bm", "pm", "pv", "sm"].contains(&&**opcode) {
                let words = operands.split_inclusive([' ', '\t', ',', '.']);
                *operands = words.map(|it| letters.translate(it)).collect();
            }
        }
    }

    /// The operands of the first operation with this opcode.
    pub fn get(&self, opcode: &str) -> Option<&str> {
        self.iter()
            .find_map(|(name, operands)| (name == opcode).then_some(operands))
    }

    /// Each opcode with its operands, as written.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0
            .iter()
            .map(|(opcode, operands)| (opcode.as_str(), operands.as_str()))
    }
}

fn unquoted(operands: &str) -> String {
    let inner = operands
        .strip_prefix('"')
        .and_then(|it| it.strip_suffix('"'));
    inner.map_or_else(|| operands.trim_matches('"').to_owned(), unescaped)
}

/// Cuts `text` at each `;` and ends it at a comment, but neither inside a string.
fn split(text: &str) -> Vec<&str> {
    let (mut operations, mut start, mut string_end) = (Vec::new(), 0, 0);
    for (at, symbol) in text.char_indices() {
        let starts_word = at == start || text[..at].ends_with(char::is_whitespace);
        match symbol {
            _ if at < string_end => {}
            '"' if !text[..at].ends_with('\\') => {
                string_end = at + 1 + string_length(&text[at + 1..])
            }
            ';' => {
                operations.push(&text[start..at]);
                start = at + 1;
            }
            _ if starts_word && is_comment(&text[at..]) => {
                operations.push(&text[start..at]);
                return operations;
            }
            _ => {}
        }
    }
    operations.push(&text[start..]);
    operations
}

/// How much of `text` is the string that was opened before it, with its closing quote. A quote that
/// nothing closes opens no string, or it would hide the claims after it.
fn string_length(text: &str) -> usize {
    let Some(end) = (text.match_indices('"')).find(|&(at, _)| !is_escaped(text, at)) else {
        return 0;
    };
    let (inside, after) = (&text[..end.0], &text[end.0 + 1..]);
    // That quote may be the one which opens the next operation's string.
    let follows_opcode = (inside.rsplit_once(';'))
        .is_some_and(|(_, last)| last.ends_with(' ') && Operations::is_opcode(last.trim()));
    match after.starts_with(char::is_alphanumeric) || follows_opcode {
        true => 0,
        false => end.0 + 1,
    }
}

/// `#5` and `#-5` are distances to mate.
fn is_comment(text: &str) -> bool {
    match text.as_bytes() {
        [b'#', b'0'..=b'9' | b'-' | b'+', ..] => false,
        [b'#', ..] | [b'/', b'/', ..] => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_quote_hides_a_claim_or_makes_one_up() {
        for (text, id) in [
            (r#"id "a \"b; dm 9; \" c"; dm 1;"#, r#"a "b; dm 9; " c"#),
            (r#"id "5\" disk; dm 9"; dm 1;"#, r#"5" disk; dm 9"#),
            (r#"id "ends in \"one\""; dm 1;"#, r#"ends in "one""#),
            (r#"id "C:\\"; dm 1; c0 "x";"#, r"C:\"),
            (r#"id "C:\"; dm 1; c0 "x";"#, r"C:\"),
            (r#"id "a "b" c"; dm 1; c0 "x";"#, r#"a "b" c"#),
            (r#"id "open; dm 1; c0 "x";"#, "open"),
            (r#"id "open; dm 1; c0 "(x)";"#, "open"),
        ] {
            let operations = Operations::parse(text);
            let claims = operations.iter().filter(|&(opcode, _)| opcode == "dm");
            assert_eq!(Vec::from_iter(claims), [("dm", "1")], "{text}");
            assert_eq!(operations.get("id"), Some(id), "{text}");
        }
    }
}
