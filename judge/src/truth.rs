//! The right answers, in the terms in which a program is judged.

use std::fmt;
use std::sync::Arc;

use anyhow::Result;
use fourmen::shared::Oracle;
use fourmen_engine::chess::{Board, Dtz, Material, Metric, Move, Position, Rule, Table, Value};

use crate::claim::Claim;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    pub material: Material,
    pub board: Board,
}

impl Ending {
    pub fn of(position: &Position) -> Ending {
        Ending {
            material: position.material(),
            board: position.board(),
        }
    }

    pub fn positions(self) -> u64 {
        self.material.positions(self.board)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", self.material, self.board))
    }
}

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

    /// What `mv` is worth to its player, if it leads to a position of the value `after`.
    pub fn worth(self, position: &Position, mv: Move, after: Value) -> Value {
        match self.metric.rule() {
            None => after.back_up(),
            Some(rule) => distance(zeroing(after).back_up(rule, position.is_zeroing(mv))),
        }
    }
}

/// Here a [`Value`] is a result with a distance in either metric.
#[derive(Clone, Copy)]
pub struct Truth<'a> {
    pub oracle: &'a Oracle,
    pub ending: Ending,
    pub terms: Terms,
}

impl Truth<'_> {
    /// It has the colours of [`Material::canonical`].
    pub fn table(&self) -> Result<Arc<Table>> {
        let Ending { material, board } = self.ending;
        (self.oracle).with(|tablebase| tablebase.table_in(material, board, self.terms.metric))
    }

    pub fn value(&self, position: &Position) -> Result<Value> {
        self.oracle
            .with(|tablebase| match self.terms.metric.rule() {
                None => tablebase.probe(position),
                Some(rule) => tablebase.probe_dtz(position, rule).map(distance),
            })
    }

    pub fn claim(&self, position: &Position) -> Result<Claim> {
        Ok(self.terms.claim(self.value(position)?))
    }

    /// What a legal move is worth to its player.
    pub fn worth(&self, position: &Position, mv: Move) -> Result<Value> {
        let after = self.value(&position.play(mv))?;
        Ok(self.terms.worth(position, mv, after))
    }
}

pub fn distance(dtz: Dtz) -> Value {
    match dtz {
        Dtz::Win(plies) => Value::Win(plies),
        Dtz::Draw => Value::Draw,
        Dtz::Loss(plies) => Value::Loss(plies),
    }
}

fn zeroing(distance: Value) -> Dtz {
    match distance {
        Value::Win(plies) => Dtz::Win(plies),
        Value::Draw => Dtz::Draw,
        Value::Loss(plies) => Dtz::Loss(plies),
    }
}
