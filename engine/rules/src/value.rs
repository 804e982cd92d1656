//! What a position is worth.

use std::cmp::Ordering;
use std::fmt;
use std::hint::select_unpredictable;

use super::piece::Color;
use super::zeroing::Wdl;

/// A distance in plies, the moves of both sides counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Plies(pub u16);

impl Plies {
    /// The distance in the winner's moves, as in "mate in 3".
    pub fn moves(self) -> u16 {
        self.0.div_ceil(2)
    }
}

/// What a table holds: the result for the side to move without the fifty-move rule, and a distance.
/// That is the distance to mate, unless a call names another [`Metric`](super::Metric).
///
/// Better values compare greater: a quick win, a slow win, a draw, a slow loss, a quick loss.
///
/// ```
/// # use fourmen_engine::chess::{Plies, Value};
/// assert!(Value::Win(Plies(1)) > Value::Win(Plies(3)));
/// assert_eq!(Value::Loss(Plies(2)).back_up(), Value::Win(Plies(3)));
/// assert_eq!(Value::Loss(Plies(2)).dtm(), -2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The side to move mates in this many plies, an odd number.
    Win(Plies),
    /// Neither side can force mate.
    Draw,
    /// The side to move is mated in this many plies, an even number; 0 if it is mated now.
    Loss(Plies),
}

impl Value {
    /// The result without its distance.
    pub fn category(self) -> Wdl {
        match self {
            Value::Win(_) => Wdl::Win,
            Value::Draw => Wdl::Draw,
            Value::Loss(_) => Wdl::Loss,
        }
    }

    /// The side that forces mate, if `turn` is to move.
    pub fn winner(self, turn: Color) -> Option<Color> {
        self.category().winner(turn)
    }

    /// The moves to mate as engines count them: negative for the side that is mated.
    pub fn mate_score(self) -> Option<i32> {
        let moves = i32::from(self.plies()?.moves());
        Some(if self < Value::Draw { -moves } else { moves })
    }

    /// The distance to mate, unless the position is drawn.
    pub fn plies(self) -> Option<Plies> {
        match self {
            Value::Win(plies) | Value::Loss(plies) => Some(plies),
            Value::Draw => None,
        }
    }

    /// The distance to mate in plies: negative when losing, 0 when drawn or already mated.
    pub fn dtm(self) -> i32 {
        match self {
            Value::Win(plies) => i32::from(plies.0),
            Value::Draw => 0,
            Value::Loss(plies) => -i32::from(plies.0),
        }
    }

    /// What a move into a position of this value is worth to the side that makes it.
    #[must_use]
    pub fn back_up(self) -> Value {
        match self {
            Value::Win(plies) => Value::Loss(Plies(plies.0.saturating_add(1))),
            Value::Draw => Value::Draw,
            Value::Loss(plies) => Value::Win(Plies(plies.0.saturating_add(1))),
        }
    }

    /// The same result at another distance.
    #[doc(hidden)]
    #[must_use]
    pub fn map(self, distance: impl FnOnce(Plies) -> Plies) -> Value {
        match self {
            Value::Win(plies) => Value::Win(distance(plies)),
            Value::Draw => Value::Draw,
            Value::Loss(plies) => Value::Loss(distance(plies)),
        }
    }

    /// The value with mate so many plies away: a win if that is odd, and otherwise a loss.
    #[inline]
    pub fn decided_in(plies: u16) -> Value {
        select_unpredictable(
            plies % 2 == 1,
            Value::Win(Plies(plies)),
            Value::Loss(Plies(plies)),
        )
    }
}

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Value) -> Ordering {
        let merit = |value: Value| match value {
            Value::Win(_) => (2, -value.dtm()),
            Value::Draw => (1, 0),
            Value::Loss(_) => (0, -value.dtm()),
        };
        merit(*self).cmp(&merit(*other))
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Value::Win(Plies(1)) => "win in 1 ply".to_owned(),
            Value::Win(Plies(plies)) => format!("win in {plies} plies"),
            Value::Draw => "draw".to_owned(),
            Value::Loss(Plies(plies)) => format!("loss in {plies} plies"),
        })
    }
}
