//! The right answers, in the terms in which a program is judged.

use std::cmp::Ordering;
use std::sync::Arc;

use anyhow::Result;
use fourmen_console::lookup::USUAL_MEN;
use fourmen_console::oracle::Oracle;
use fourmen_engine::chess::{
    Board, Error, MAX_MEN, Metric, Move, Plies, Position, Rule, SyzygyKind, Table, TableKey, Value,
    Wdl,
};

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
    /// Whether the values come from Syzygy's files, in place of a table that would have to be solved.
    pub is_syzygy: bool,
}

impl<'a> Truth<'a> {
    pub fn new(oracle: &'a Oracle, ending: TableKey, terms: Terms) -> Result<Self> {
        let TableKey {
            material,
            board,
            metric,
        } = ending;
        let is_syzygy = oracle.with(|tablebase| {
            let has_files = (board, metric) == (Board::STANDARD, Metric::Dtz(Rule::FIFTY_MOVES))
                && tablebase.has_syzygy(material, SyzygyKind::Wdl)
                && (!terms.has_distance || tablebase.has_syzygy(material, SyzygyKind::Dtz));
            let is_missing = || {
                Ok::<_, Error>(
                    !tablebase
                        .plan_in(material, board, metric)?
                        .steps()
                        .is_empty(),
                )
            };
            Ok(has_files
                && material.men() >= USUAL_MEN
                && (material.men() > MAX_MEN || is_missing()?))
        })?;
        Ok(Truth {
            oracle,
            ending,
            terms,
            is_syzygy,
        })
    }

    /// White is its stronger side. There is none if the values are Syzygy's.
    pub fn table(&self) -> Result<Option<Arc<Table>>> {
        let TableKey {
            material,
            board,
            metric,
        } = self.ending;
        let table = || (self.oracle).with(|tablebase| tablebase.table_in(material, board, metric));
        (!self.is_syzygy).then(table).transpose()
    }

    /// Whether a position has the men and the board of the ending.
    pub fn holds(&self, position: &Position) -> bool {
        (position.material(), position.board()) == (self.ending.material, self.ending.board)
    }

    /// Where only the result is judged, Syzygy's distances are not looked up: the nearest stands in.
    pub fn value(&self, position: &Position) -> Result<Value> {
        if self.terms.has_distance || !self.is_syzygy {
            return (self.oracle).with(|tablebase| tablebase.probe_in(position, self.terms.metric));
        }
        let result = (self.oracle).with(|tablebase| tablebase.probe_wdl(position))?;
        let plies = Plies(if result == result.result() {
            1
        } else {
            self.terms.rule().plies() + 1
        });
        Ok(match result.cmp(&Wdl::Draw) {
            Ordering::Greater => Value::Win(plies),
            Ordering::Equal => Value::Draw,
            Ordering::Less => Value::Loss(plies),
        })
    }

    /// For a search through many positions: one that spares Syzygy's exact distances, which take long.
    pub fn quick(mut self) -> Self {
        self.terms.has_distance &= !self.is_syzygy;
        self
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
