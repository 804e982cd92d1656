//! The moves of a game or a study that could not be judged, and why.

use std::io::{self, Write};

use serde::Serialize;

use crate::terminal::{NOTABLE, printable};
use crate::words::counted;

pub const NO_CASTLING: &str = "the tables leave out castling";

#[derive(Default, Serialize)]
pub struct Gaps(Vec<Gap>);

/// A run of moves with one reason.
#[derive(Serialize)]
struct Gap {
    /// The first move's number.
    number: String,
    moves: u64,
    reason: String,
}

impl Gaps {
    pub fn add(&mut self, number: String, reason: &str) {
        match self.0.last_mut() {
            Some(gap) if gap.reason == reason => gap.moves += 1,
            _ => self.0.push(Gap {
                number,
                moves: 1,
                reason: reason.to_owned(),
            }),
        }
    }

    pub fn moves(&self) -> u64 {
        self.0.iter().map(|gap| gap.moves).sum()
    }

    pub fn write(&self, out: &mut impl Write, label: &str) -> io::Result<()> {
        self.0.iter().try_for_each(|gap| {
            let (number, moves) = (gap.number.trim_end_matches('.'), counted(gap.moves, "move"));
            let reason = printable(&gap.reason);
            writeln!(
                out,
                "  {NOTABLE}{label}{NOTABLE:#}: {moves} from move {number}: {reason}"
            )
        })
    }
}
