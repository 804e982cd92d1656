//! EPD operations, such as `bm Qg7#; dm 1; id "study 4";`.

/// The opcodes that can be told from a mistyped FEN field: the EPD standard's, `dtz` and `wdl`.
const OPCODES: [&str; 19] = [
    "acd", "acn", "acs", "am", "bm", "ce", "dm", "dtz", "eco", "fmvn", "hmvc", "id", "nic", "noop",
    "pm", "pv", "rc", "sm", "wdl",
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
                operations.add(opcode, operands);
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
        let operands = operands.trim().trim_matches('"');
        if !operands.is_empty() {
            self.0
                .push((opcode.to_ascii_lowercase(), operands.to_owned()));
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

/// Cuts `text` at each `;` and ends it at a comment, but neither inside a string.
fn split(text: &str) -> Vec<&str> {
    let (mut operations, mut start, mut in_string) = (Vec::new(), 0, false);
    for (at, symbol) in text.char_indices() {
        let starts_word = at == start || text[..at].ends_with(char::is_whitespace);
        match symbol {
            // A quote that is never closed opens no string, or it would hide the claims after it.
            '"' => in_string = !in_string && text[at + 1..].contains('"'),
            _ if in_string => {}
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

/// `#5` and `#-5` are distances to mate.
fn is_comment(text: &str) -> bool {
    match text.as_bytes() {
        [b'#', b'0'..=b'9' | b'-' | b'+', ..] => false,
        [b'#', ..] | [b'/', b'/', ..] => true,
        _ => false,
    }
}
