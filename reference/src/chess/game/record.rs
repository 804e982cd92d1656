//! A game so far: read from a FEN, played on, and written as one.

use super::Rules;
use super::state::{State, Step};
use crate::chess::position::MAX_MEN;
use crate::chess::{Color, Error, fen};

/// A legal move and where it leads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameMove {
    /// The move. Castling is `e1g1` from the ordinary squares, and otherwise king takes rook.
    pub uci: String,
    /// The position after it: rights as file letters, en passant only if the capture is legal.
    pub fen: String,
    /// Whether it resets the clock.
    pub zeroing: bool,
}

/// The legal moves of a valid position, even a dead one, sorted by `uci`.
pub fn moves(rules: &dyn Rules, fen: &str) -> Result<Vec<GameMove>, Error> {
    let record = Record::parse(fen)?;
    let describe = |step: &Step| GameMove {
        uci: step.played.to_string(),
        fen: record.after(step).fen(),
        zeroing: step.zeroing,
    };
    Ok(record.sorted_steps(rules).iter().map(describe).collect())
}

pub(super) struct Record {
    pub state: State,
    pub clock: u32,
    move_number: u32,
    /// The positions since the last irreversible move, the present one included.
    pub history: Vec<State>,
}

impl Record {
    pub fn parse(text: &str) -> Result<Record, Error> {
        let state = State::parse(text, MAX_MEN)?;
        let move_number = text.split_whitespace().nth(5);
        Ok(Record {
            state,
            clock: fen::clock(text),
            move_number: move_number.and_then(|n| n.parse().ok()).unwrap_or(1),
            history: vec![state],
        })
    }

    pub fn fen(&self) -> String {
        let State { position, rights } = &self.state;
        fen::write_with(position, &rights.to_string(), self.clock, self.move_number)
    }

    pub fn sorted_steps(&self, rules: &dyn Rules) -> Vec<Step> {
        let mut steps = self.state.steps(rules);
        steps.sort_by_cached_key(|step| step.played.to_string());
        steps
    }

    pub fn play(&self, rules: &dyn Rules, uci: &str) -> Result<Record, Error> {
        let steps = self.state.steps(rules);
        match steps.iter().find(|step| step.played.to_string() == uci) {
            Some(step) => Ok(self.after(step)),
            None => Err(Error(format!("{uci:?} is not legal in {:?}", self.fen()))),
        }
    }

    pub fn after(&self, step: &Step) -> Record {
        let earlier = if step.irreversible {
            &[]
        } else {
            &self.history[..]
        };
        let black_moved = self.state.position.to_move == Color::Black;
        Record {
            state: step.after,
            clock: if step.zeroing {
                0
            } else {
                self.clock.saturating_add(1)
            },
            move_number: self.move_number.saturating_add(black_moved.into()),
            history: [earlier, &[step.after]].concat(),
        }
    }

    pub fn occurrences(&self, state: &State) -> usize {
        let same = |earlier: &&State| earlier.key() == state.key();
        self.history.iter().filter(same).count()
    }
}
