//! What a position or a move is worth, and which of two a player prefers.

use crate::chess::Value;

/// A value, and how the run of plies that it counts comes to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// For the side to move.
    pub value: Value,
    /// Whether the run ends in mate with the clock still running, rather than in a zeroing move.
    /// The true rule treats both alike; this lets a control tell them apart.
    pub ends_in_mate: bool,
}

impl Outcome {
    /// The outcome where the game is over: mate or a draw.
    pub(in crate::chess) fn game_over(value: Value) -> Outcome {
        Outcome {
            value,
            ends_in_mate: value == Value::Loss(0),
        }
    }

    /// What a quiet move into this outcome is worth to the mover.
    pub fn by_quiet_move(self) -> Outcome {
        let value = self.for_the_mover(self.value.plies().unwrap_or(0) + 1);
        Outcome { value, ..self }
    }

    /// What a zeroing move into this outcome is worth to the mover, at a given cost.
    pub fn by_zeroing_move(self, cost: u16) -> Outcome {
        Outcome {
            value: self.for_the_mover(cost),
            ends_in_mate: false,
        }
    }

    fn for_the_mover(self, cost: u16) -> Value {
        match self.value {
            Value::Loss(_) => Value::Win(cost),
            Value::Win(_) => Value::Loss(cost),
            Value::Draw | Value::Invalid => Value::Draw,
        }
    }

    /// The cheapest win, or else a draw, or else the dearest loss. `None` if there is no move.
    pub(in crate::chess) fn best(moves: impl Iterator<Item = Outcome>) -> Option<Outcome> {
        moves.max_by_key(|outcome| {
            // A tie goes the way it would if mate took a moment longer than a zeroing move.
            let length = |plies| 2 * i32::from(plies) + i32::from(outcome.ends_in_mate);
            match outcome.value {
                Value::Win(plies) => (1, -length(plies)),
                Value::Draw | Value::Invalid => (0, 0),
                Value::Loss(plies) => (-1, length(plies)),
            }
        })
    }
}
