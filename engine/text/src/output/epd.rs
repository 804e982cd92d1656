//! Writing a position with its operations as a line of EPD.

use fourmen_rules::{Counters, Position};

use super::text::quoted;

/// A line being written, operation by operation. One with no operand is left out.
#[derive(Clone, Debug)]
#[must_use]
pub struct Epd {
    position: String,
    operations: Vec<String>,
}

impl Epd {
    /// With no operation yet.
    pub fn new(position: &Position) -> Epd {
        Epd {
            position: position.epd(),
            operations: Vec::new(),
        }
    }

    /// Adds moves, in ASCII order, as the standard wants them.
    pub fn moves(self, opcode: &str, mut moves: Vec<String>) -> Epd {
        moves.sort();
        self.with(opcode, (!moves.is_empty()).then(|| moves.join(" ")))
    }

    /// Adds a number.
    pub fn number(self, opcode: &str, number: Option<i32>) -> Epd {
        self.with(opcode, number.map(|it| it.to_string()))
    }

    /// Adds a string.
    pub fn text(self, opcode: &str, text: &str) -> Epd {
        self.with(opcode, Some(quoted(text)))
    }

    /// Adds `fmvn` and `hmvc`.
    pub fn counters(self, counters: Counters) -> Epd {
        self.with("fmvn", Some(counters.move_number.to_string()))
            .with("hmvc", Some(counters.clock.to_string()))
    }

    /// Puts the operations in ASCII order, as the standard advises.
    pub fn sorted(mut self) -> Epd {
        self.operations.sort();
        self
    }

    /// The text, with its line end.
    pub fn line(self) -> String {
        self.position + &self.operations.concat() + "\n"
    }

    fn with(mut self, opcode: &str, operands: Option<String>) -> Epd {
        self.operations
            .extend(operands.map(|operands| format!(" {opcode} {operands};")));
        self
    }
}
