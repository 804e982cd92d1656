//! The right answers, in the terms in which a program is judged.

use std::sync::Arc;

use anyhow::Result;
use fourmen_console::oracle::Oracle;
use fourmen_engine::chess::{Metric, Move, Position, Rule, Table, TableKey, Value};

use crate::claim::Claim;

/// What an answer is meant to say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terms {
    /// That of the table which has the right values.
    pub metric: Metric,
    pub has_distance: bool,
    /// Whether a cursed win and a blessed loss are draws.
    pub obeys_rule: bool,
}

impl Terms {
    pub fn distances(metric: Metric) -> Terms {
        Terms {
            metric,
            has_distance: true,
            obeys_rule: false,
        }
    }

    pub fn rule(self) -> Rule {
        self.metric.rule().unwrap_or_default()
    }

    /// The right answer for a position of this value.
    pub fn claim(self, value: Value) -> Claim {
        if self.obeys_rule && !self.rule().allows_mate(0, value) {
            Claim::DRAW
        } else if self.has_distance {
            Claim::of(value)
        } else {
            Claim::of(value).without_distance()
        }
    }
}

/// Here a [`Value`] is a result with a distance in either metric.
#[derive(Clone, Copy)]
pub struct Truth<'a> {
    pub oracle: &'a Oracle,
    /// With the colours as the user gave them.
    pub ending: TableKey,
    pub terms: Terms,
}

impl Truth<'_> {
    /// White is its stronger side.
    pub fn table(&self) -> Result<Arc<Table>> {
        let TableKey {
            material,
            board,
            metric,
        } = self.ending;
        (self.oracle).with(|tablebase| tablebase.table_in(material, board, metric))
    }

    /// Whether a position has the men and the board of the ending.
    pub fn holds(&self, position: &Position) -> bool {
        (position.material(), position.board()) == (self.ending.material, self.ending.board)
    }

    pub fn value(&self, position: &Position) -> Result<Value> {
        (self.oracle).with(|tablebase| tablebase.probe_in(position, self.terms.metric))
    }

    pub fn claim(&self, position: &Position) -> Result<Claim> {
        Ok(self.terms.claim(self.value(position)?))
    }

    /// What a legal move is worth to its player.
    pub fn worth(&self, position: &Position, mv: Move) -> Result<Value> {
        let after = self.value(&position.play(mv))?;
        Ok(self.terms.metric.back_up(after, position.is_zeroing(mv)))
    }
}
