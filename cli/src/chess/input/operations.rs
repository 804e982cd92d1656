//! EPD operations, such as `bm Qg7#; dm 1; id "study 4";`.

/// The opcodes of the EPD standard that can be told from a mistyped FEN field.
const OPCODES: [&str; 17] = [
    "acd", "acn", "acs", "am", "bm", "ce", "dm", "eco", "fmvn", "hmvc", "id", "nic", "noop", "pm",
    "pv", "rc", "sm",
];

/// Opcodes in lower case, each with the text of its operands.
#[derive(Clone, Debug, Default)]
pub struct Operations(Vec<(String, String)>);

impl Operations {
    pub fn parse(text: &str) -> Self {
        let mut in_string = false;
        let ends_operation = |character| {
            in_string ^= character == '"';
            character == ';' && !in_string
        };
        let mut operations = Self::default();
        for operation in text.split(ends_operation).map(str::trim) {
            if let Some((opcode, operands)) = operation.split_once(char::is_whitespace) {
                operations.add(opcode, operands);
            }
        }
        operations
    }

    /// Whether `word` is a standard opcode, the comments `c0` to `c9` among them.
    pub fn is_opcode(word: &str) -> bool {
        let word = word.to_ascii_lowercase();
        OPCODES.contains(&word.as_str()) || matches!(word.as_bytes(), [b'c', b'0'..=b'9'])
    }

    pub fn add(&mut self, opcode: &str, operands: &str) {
        let operands = operands.trim().trim_matches('"');
        if !operands.is_empty() {
            self.0
                .push((opcode.to_ascii_lowercase(), operands.to_owned()));
        }
    }

    pub fn get(&self, opcode: &str) -> Option<&str> {
        self.iter()
            .find_map(|(name, operands)| (name == opcode).then_some(operands))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0
            .iter()
            .map(|(opcode, operands)| (opcode.as_str(), operands.as_str()))
    }
}
