//! The verdict on a move that was played.

use std::fmt;

use serde::Serialize;

use super::analysis::Analysis;
use crate::chess::error::Error;
use crate::chess::rules::{Move, Value};

/// The result of [`Analysis::verdict`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The value of the move to the side that plays it, the move itself counted.
    pub worth: Value,
    /// The harm that it does. A shorter defence of a lost position is none.
    pub mistake: Option<Mistake>,
}

/// What is wrong with a move. It displays as in `threw away the win`, and serialises as in `threw_win`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mistake {
    /// A win became a draw or a loss.
    ThrewWin,
    /// A draw became a loss.
    ThrewDraw,
    /// It still wins, but later.
    LengthenedMate,
}

impl Mistake {
    /// Whether the result of the game changes, and not just its length.
    pub fn changes_result(self) -> bool {
        self != Mistake::LengthenedMate
    }

    /// The mark that annotators give it: `??` or `?!`.
    pub fn glyph(self) -> &'static str {
        if self.changes_result() { "??" } else { "?!" }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Mistake::ThrewWin => "threw away the win",
            Mistake::ThrewDraw => "threw away the draw",
            Mistake::LengthenedMate => "lengthened the mate",
        })
    }
}

impl Analysis {
    /// Judges one of the analysed moves.
    ///
    /// ```
    /// # use fourmen_engine::chess::{Mistake, Position, Tablebase};
    /// let position: Position = "8/k1P5/8/1K6/8/8/8/8 w".parse()?;
    /// let verdict = Tablebase::default().analyse(&position)?.verdict(position.parse_move("c8=Q")?)?;
    /// assert_eq!(verdict.mistake, Some(Mistake::ThrewWin));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verdict(&self, mv: Move) -> Result<Verdict, Error> {
        let ranked = self.moves.iter().find(|ranked| ranked.mv == mv);
        let worth = ranked.ok_or(Error::IllegalMove(mv))?.worth();
        let mistake = match (self.value, worth) {
            (Value::Win(_), Value::Draw | Value::Loss(_)) => Some(Mistake::ThrewWin),
            (Value::Win(_), Value::Win(_)) if worth < self.value => Some(Mistake::LengthenedMate),
            (Value::Draw, Value::Loss(_)) => Some(Mistake::ThrewDraw),
            _ => None,
        };
        Ok(Verdict { worth, mistake })
    }
}
