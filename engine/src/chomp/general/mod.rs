//! The general solver: any shape in any number of dimensions, with any kind of value.
//!
//! A bite always leaves an earlier position, so one pass in order gives each position its value
//! from the values of those it can reach. A variant is only that one step.

mod census;
mod numbering;

use std::fmt;

use self::numbering::Numbering;
use super::fingerprint::fingerprint;
use super::frame::{Bite, Frame};
use super::{Cell, Error, Options, Position};
use crate::workers::Workers;

/// Positions between two reports of progress.
const REPORT_EVERY: usize = 1 << 12;

/// The value of every position of a game.
pub struct Table<V> {
    pub frame: Frame,
    pub numbering: Numbering,
    pub values: Vec<V>,
    workers: Workers,
}

/// A safe bite, and the value of the position it leaves.
pub struct Move<'a, V> {
    pub bite: Bite,
    pub leaves: &'a V,
}

impl<V> Table<V> {
    /// An empty table, if the game fits in memory with values of `value_bytes` each.
    pub fn reserve(frame: Frame, value_bytes: u128, options: &Options) -> Result<Self, Error> {
        let (least, exact) = census::least_positions(&frame);
        options.admit_bound(
            least.saturating_mul(value_bytes),
            !exact || least == u128::MAX,
        )?;
        let numbering = Numbering::new(&frame, value_bytes, options)?;
        Ok(Self {
            values: Vec::with_capacity(numbering.count() as usize),
            frame,
            numbering,
            workers: options.workers()?,
        })
    }

    /// Gives every position the value that `evaluate` makes of its moves.
    pub fn fill(
        mut self,
        options: &Options,
        mut evaluate: impl FnMut(&[Move<V>]) -> V,
    ) -> Result<Self, Error> {
        let count = self.numbering.count();
        for number in 0..count {
            if self.values.len().is_multiple_of(REPORT_EVERY) {
                options.check_cancelled()?;
                (options.progress)(number, count);
            }
            let lines = self.numbering.lines(number);
            let mut moves = Vec::with_capacity(self.frame.bite_count(&lines) as usize);
            self.frame.for_each_bite(&lines, |bite, rest| {
                let leaves = self.at(rest);
                moves.push(Move { bite, leaves });
            });
            let value = evaluate(&moves);
            self.values.push(value);
        }
        (options.progress)(count, count);
        Ok(self)
    }

    pub fn at(&self, lines: &[u32]) -> &V {
        &self.values[self.numbering.number(lines) as usize]
    }

    pub fn value(&self, position: &Position) -> Result<&V, Error> {
        Ok(self.at(&self.frame.lines(position)?))
    }

    /// The safe bites of `position` that leave a value which passes `test`.
    pub fn bites_to(
        &self,
        position: &Position,
        test: impl Fn(&V) -> bool,
    ) -> Result<Vec<Cell>, Error> {
        let lines = self.frame.lines(position)?;
        Ok(self
            .frame
            .bites_where(&lines, |_, rest| test(self.at(rest))))
    }
}

impl<V> fmt::Debug for Table<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} positions", self.values.len())
    }
}

impl<V: Sync> Table<V> {
    /// `entry` appends the bytes of one position, given its number and value.
    pub fn fingerprint(&self, entry: impl Fn(u64, &V, &mut Vec<u8>) + Sync) -> String {
        fingerprint(&self.workers, self.numbering.count(), |numbers, bytes| {
            for number in numbers {
                entry(number, &self.values[number as usize], bytes);
            }
        })
    }
}
