//! A table of distances to zeroing: its values, counts and fingerprint.

use std::fmt;

use super::{Outcome, Rules};
use crate::chess::index::Index;
use crate::chess::table::{fingerprint, first_at, histogram};
use crate::chess::{Value, fen};

/// The value of every position of one material on one board under one rule, in stream order.
pub struct Table {
    pub(super) index: Index,
    pub(super) values: Vec<Value>,
    /// The other half of each position's [`Outcome`].
    ends_in_mate: Vec<bool>,
    rule_plies: u16,
    rules: &'static dyn Rules,
}

/// Everything that any correct solver reports alike about a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Such as `KBNvK`.
    pub material: String,
    /// Such as `8x8`, files first.
    pub board: String,
    /// The length of the rule.
    pub rule_plies: u16,
    /// The sum of `won`, `lost`, `draws` and `invalid`.
    pub positions: u64,
    /// Wins for the side to move, cursed ones included.
    pub won: u64,
    /// Losses for the side to move, blessed ones included.
    pub lost: u64,
    /// Wins that the rule draws even from a clock of zero.
    pub cursed_wins: u64,
    /// Losses that the rule draws even from a clock of zero.
    pub blessed_losses: u64,
    /// Positions that are drawn without the rule.
    pub draws: u64,
    /// Placements that are not chess positions.
    pub invalid: u64,
    /// The largest distance, won or lost, if anything is decided.
    pub deepest_plies: Option<u16>,
    /// The first position in stream order at that distance.
    pub deepest_fen: Option<String>,
    /// See [`Table::fingerprint`].
    pub fingerprint: String,
    /// The number of wins at each distance, without trailing zeros.
    pub win_histogram: Vec<u64>,
    /// The number of losses at each distance, without trailing zeros.
    pub loss_histogram: Vec<u64>,
}

impl Table {
    /// A table in which every position is still invalid.
    pub(super) fn blank(index: Index, rule_plies: u16, rules: &'static dyn Rules) -> Table {
        Table {
            values: vec![Value::Invalid; index.len()],
            ends_in_mate: vec![false; index.len()],
            index,
            rule_plies,
            rules,
        }
    }

    pub(super) fn outcome(&self, index: usize) -> Outcome {
        Outcome {
            value: self.values[index],
            ends_in_mate: self.ends_in_mate[index],
        }
    }

    pub(super) fn set(&mut self, index: usize, outcome: Outcome) {
        self.values[index] = outcome.value;
        self.ends_in_mate[index] = outcome.ends_in_mate;
    }

    /// All values, in stream order.
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// The FEN at an index, or `None` if two men share a square there. Panics beyond the table.
    pub fn fen(&self, index: usize) -> Option<String> {
        self.index.position(index).as_ref().map(fen::write)
    }

    /// The value stream: a byte for each position, or three from a distance of 127 on.
    pub fn stream(&self) -> Vec<u8> {
        encode(&self.values)
    }

    /// SHA-256 over the digests of the stream's leaves, one per side to move and white king square.
    pub fn fingerprint(&self) -> String {
        fingerprint(self.index.board, &self.values, encode)
    }

    /// Counts and hashes the whole table, anew on each call.
    pub fn counts(&self) -> Counts {
        let is_win = |value: &&Value| matches!(value, Value::Win(_));
        let is_loss = |value: &&Value| matches!(value, Value::Loss(_));
        let all = || self.values.iter();
        let deepest_plies = all().filter_map(|value| value.plies()).max();
        Counts {
            material: self.index.material.to_string(),
            board: self.index.board.to_string(),
            rule_plies: self.rule_plies,
            positions: all().count() as u64,
            won: all().filter(is_win).count() as u64,
            lost: all().filter(is_loss).count() as u64,
            cursed_wins: self.drawn_by_the_rule().filter(is_win).count() as u64,
            blessed_losses: self.drawn_by_the_rule().filter(is_loss).count() as u64,
            draws: all().filter(|&&value| value == Value::Draw).count() as u64,
            invalid: all().filter(|&&value| value == Value::Invalid).count() as u64,
            deepest_plies,
            deepest_fen: deepest_plies.and_then(|plies| self.fen(first_at(&self.values, plies)?)),
            fingerprint: self.fingerprint(),
            win_histogram: histogram(all().filter(is_win)),
            loss_histogram: histogram(all().filter(is_loss)),
        }
    }

    fn drawn_by_the_rule(&self) -> impl Iterator<Item = &Value> {
        let limit = self.rules.limit(self.rule_plies);
        (0..self.values.len())
            .filter(move |&index| !self.rules.is_in_time(limit, 0, self.outcome(index)))
            .map(|index| &self.values[index])
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (material, board) = (self.index.material, self.index.board);
        write!(f, "{material} on {board}, {} plies", self.rule_plies)
    }
}

pub(super) fn encode(values: &[Value]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(values.len());
    for &value in values {
        let code = match value {
            Value::Invalid => 0,
            Value::Draw => 1,
            Value::Win(plies) => 2 * plies + 1,
            Value::Loss(plies) => 2 * plies + 2,
        };
        bytes.push(code.min(255) as u8);
        if code >= 255 {
            bytes.extend(code.to_le_bytes());
        }
    }
    bytes
}
