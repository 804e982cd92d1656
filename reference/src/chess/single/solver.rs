//! The answer for one FEN, with its clock counted.

use super::search::Search;
use crate::chess::zeroing::{self, Rules as _, category, check_length};
use crate::chess::{self, Error, Value, fen};

/// Values positions one at a time, and keeps all it learns until it is dropped.
pub struct Solver {
    search: Search,
}

/// The answer for one position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Probe {
    /// The distance to zeroing. The clock does not change it.
    pub value: Value,
    /// `win`, `cursed-win`, `draw`, `blessed-loss` or `loss`, with the clock counted.
    pub category: &'static str,
}

impl Solver {
    /// A solver for a rule of 2 to 250 plies that holds at most `cap` positions.
    pub fn new(rule_plies: u16, cap: usize) -> Result<Solver, Error> {
        check_length(rule_plies)?;
        let search = Search::new(rule_plies, cap);
        Ok(Solver { search })
    }

    /// Values a valid position, honouring its en passant right and clock, but no right to castle.
    ///
    /// `None` if that would pass the cap. What earlier questions left behind counts towards it,
    /// answered or not, so a new solver may succeed where a used one does not.
    pub fn probe(&mut self, fen: &str) -> Result<Option<Probe>, Error> {
        let position = fen::parse_valid(fen, &chess::Standard)?;
        let limit = self.search.rule_plies;
        Ok(self.search.outcome(&position).map(|outcome| {
            let in_time = zeroing::Standard.is_in_time(limit, fen::clock(fen), outcome);
            Probe {
                value: outcome.value,
                category: category(outcome.value, in_time),
            }
        }))
    }

    /// How many positions it has valued.
    pub fn held(&self) -> usize {
        self.search.held()
    }
}
