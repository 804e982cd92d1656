//! The answer for one FEN, with its clock counted.

use super::Solver;
use super::rules::category;
use crate::chess::{Error, Position, Value, fen};

/// The answer for one position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Probe {
    /// The value for the side to move. The clock does not change it.
    pub value: Value,
    /// `win`, `cursed-win`, `draw`, `blessed-loss` or `loss`, with the clock counted.
    pub category: &'static str,
    /// The legal moves, sorted by `uci`.
    pub moves: Vec<ProbedMove>,
}

/// A legal move and where it leads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProbedMove {
    /// The move, such as `a7a8q`.
    pub uci: String,
    /// Whether it resets the clock.
    pub zeroing: bool,
    /// The value of the position after it, for the side that is then to move.
    pub value: Value,
    /// The category of that position, with its new clock, unless the old one had run out.
    pub category: &'static str,
}

impl Solver {
    /// Values a valid position and its moves, honouring its en passant right and halfmove clock.
    pub fn probe(&mut self, fen: &str) -> Result<Probe, Error> {
        let position = fen::parse_valid(fen, self.rules.chess())?;
        let clock = fen::clock(fen);
        let mut moves = Vec::new();
        for (played, after) in self.moves(&position) {
            let zeroing = self.rules.is_zeroing(played);
            let new_clock = if zeroing { 0 } else { clock.saturating_add(1) };
            let (value, stands) = self.judge(&after, new_clock)?;
            let is_claimable = clock >= self.limit().into();
            moves.push(ProbedMove {
                uci: played.to_string(),
                zeroing,
                value,
                category: category(value, stands && !is_claimable),
            });
        }
        moves.sort_by(|one, other| one.uci.cmp(&other.uci));
        let (value, stands) = self.judge(&position, clock)?;
        Ok(Probe {
            value,
            category: category(value, stands),
            moves,
        })
    }

    fn judge(&mut self, position: &Position, clock: u32) -> Result<(Value, bool), Error> {
        let outcome = self.outcome(position, None)?;
        let in_time = self.rules.is_in_time(self.limit(), clock, outcome);
        Ok((outcome.value, in_time))
    }
}
