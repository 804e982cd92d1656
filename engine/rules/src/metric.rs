//! What a table measures, and what tells one table from another.

use std::fmt;

use super::board::Board;
use super::material::Material;
use super::position::Position;
use super::value::Value;
use super::zeroing::{Dtz, Rule};

/// What the distances of a table count. It displays as its usual short name, such as `dtm`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Metric {
    /// The plies to mate, with no fifty-move rule.
    #[default]
    Dtm,
    /// The [distance to zeroing](Dtz), under a rule of this length.
    Dtz(Rule),
}

impl Metric {
    /// The rule that the distances were found for, if any.
    pub fn rule(self) -> Option<Rule> {
        match self {
            Metric::Dtm => None,
            Metric::Dtz(rule) => Some(rule),
        }
    }

    /// What a move into a position of `value` is worth to the side that makes it.
    #[inline]
    pub fn back_up(self, value: Value, is_zeroing: bool) -> Value {
        match self {
            Metric::Dtm => value.back_up(),
            Metric::Dtz(rule) => Dtz::of(value).back_up(rule, is_zeroing).distance(),
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Metric::Dtm => "dtm",
            Metric::Dtz(_) => "dtz",
        })
    }
}

/// All that a table is known by. It displays as in `KQvKR 6x6` and `KQvKR 6x6 dtz 100`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TableKey {
    /// The men.
    pub material: Material,
    /// The board.
    pub board: Board,
    /// What its distances count.
    pub metric: Metric,
}

impl TableKey {
    /// With the colours as they are given.
    pub fn new(material: Material, board: Board, metric: Metric) -> TableKey {
        TableKey {
            material,
            board,
            metric,
        }
    }

    /// The table that answers for a position.
    pub fn of(position: &Position, metric: Metric) -> TableKey {
        TableKey::new(position.material().canonical(), position.board(), metric)
    }

    /// The table that answers for other men, on the same board and in the same metric.
    pub fn for_material(self, material: Material) -> TableKey {
        TableKey::new(material.canonical(), self.board, self.metric)
    }

    /// How many positions it has, invalid ones included.
    pub fn positions(self) -> u64 {
        self.material.positions(self.board)
    }

    /// With White as the stronger side, as tables are kept.
    pub fn canonical(self) -> TableKey {
        self.for_material(self.material)
    }
}

impl fmt::Display for TableKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rule = self.metric.rule().map(|rule| format!(" dtz {rule}"));
        f.pad(&format!(
            "{} {}{}",
            self.material,
            self.board,
            rule.unwrap_or_default()
        ))
    }
}
