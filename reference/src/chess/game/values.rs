//! Both distances of a position, and what they make a move worth.

use std::cmp::max_by_key;

use crate::chess::{self, Position, Rules as _, Value};

/// For the side to move. Each metric has its own best play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Values {
    pub dtm: Value,
    pub dtz: Value,
}

impl Values {
    pub const DRAW: Values = Values::both(Value::Draw);

    pub const fn both(value: Value) -> Values {
        Values {
            dtm: value,
            dtz: value,
        }
    }

    /// Mate or stalemate.
    pub fn without_moves(position: &Position) -> Values {
        Values::both(chess::Standard.value_without_moves(position))
    }

    /// What a move into these values is worth to the mover.
    pub fn by_move(self, zeroing: bool, rule_plies: u16) -> Values {
        let dtz_cost = |plies| match zeroing {
            false => plies + 1,
            true if plies <= rule_plies => 1,
            true => rule_plies + 1,
        };
        Values {
            dtm: for_the_mover(self.dtm, |plies| plies + 1),
            dtz: for_the_mover(self.dtz, dtz_cost),
        }
    }

    /// In each metric the cheaper win, or else a draw, or else the dearer loss.
    pub fn best(self, other: Values) -> Values {
        let merit = |value: &Value| match *value {
            Value::Win(plies) => i32::MAX - i32::from(plies),
            Value::Draw | Value::Invalid => 0,
            Value::Loss(plies) => i32::MIN + i32::from(plies),
        };
        Values {
            dtm: max_by_key(self.dtm, other.dtm, merit),
            dtz: max_by_key(self.dtz, other.dtz, merit),
        }
    }
}

fn for_the_mover(after: Value, cost: impl Fn(u16) -> u16) -> Value {
    match after {
        Value::Loss(plies) => Value::Win(cost(plies)),
        Value::Win(plies) => Value::Loss(cost(plies)),
        Value::Draw | Value::Invalid => Value::Draw,
    }
}
