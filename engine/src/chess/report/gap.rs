//! The moves of a game or a study that could not be judged, and why.

use fourmen_rules::{Error, TableKey};
use serde::Serialize;

/// The moves that could not be judged.
#[derive(Debug, Default, Serialize)]
pub struct Gaps(pub Vec<Gap>);

/// A run of moves with one reason.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Gap {
    /// The first move's number.
    pub number: String,
    /// How many.
    pub moves: u64,
    /// In words.
    pub reason: String,
    /// The table that they need, if that is the reason.
    #[serde(skip)]
    pub missing: Option<TableKey>,
}

impl Gap {
    /// Of one move.
    pub(crate) fn new(number: String, cause: &Error) -> Gap {
        Gap {
            number,
            moves: 1,
            reason: cause.to_string(),
            missing: cause.missing_table(),
        }
    }
}

impl Gaps {
    /// How many there are in all.
    pub fn moves(&self) -> u64 {
        self.0.iter().map(|gap| gap.moves).sum()
    }

    pub(crate) fn add(&mut self, number: String, cause: &Error) {
        let gap = Gap::new(number, cause);
        match self.0.last_mut() {
            Some(last) if last.reason == gap.reason => last.moves += 1,
            _ => self.0.push(gap),
        }
    }
}
