//! What a table measures, and what tells one table from another.

use std::fmt;

use super::board::Board;
use super::material::Material;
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
    #[doc(hidden)]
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

/// All that a table is known by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct TableKey {
    pub material: Material,
    pub board: Board,
    pub metric: Metric,
}

impl TableKey {
    pub fn new(material: Material, board: Board, metric: Metric) -> TableKey {
        TableKey {
            material,
            board,
            metric,
        }
    }

    /// The table that answers for other men, on the same board and in the same metric.
    pub fn for_material(self, material: Material) -> TableKey {
        TableKey {
            material: material.canonical(),
            ..self
        }
    }

    pub fn canonical(self) -> TableKey {
        self.for_material(self.material)
    }
}
