//! The general solver: any shape in any number of dimensions, with any kind of value.
//!
//! A bite always leaves an earlier position, so one pass in order gives each position its value
//! from the values of those it can reach. A variant is only that one step.
//!
//! It also takes thin shapes such as a long hook, whose surrounding bar would be far too large for
//! the sweep.

mod census;
mod numbering;

use std::fmt;

use fourmen_machine::workers::Workers;

use self::numbering::Numbering;
use super::fingerprint::fingerprint;
use super::frame::{Bite, Frame};
use super::{Cell, Error, Game, Options, Position};

/// Bites times lines between two reports of progress.
const REPORT_EVERY: u64 = 1 << 21;

/// The value of every position of a game.
pub struct Table<V> {
    pub frame: Frame,
    pub numbering: Numbering,
    values: Vec<V>,
    /// The order of the fingerprint, if it is not that of the values.
    order: Option<(Frame, Numbering)>,
    workers: Workers,
}

/// A safe bite, and the value of the position it leaves.
pub struct Move<'a, V> {
    pub bite: Bite,
    pub leaves: &'a V,
}

impl<V> Table<V> {
    /// An empty table, if the game fits in memory with values of `value_bytes` each.
    pub fn reserve(
        game: &Game,
        frame: Frame,
        value_bytes: u128,
        options: &Options,
    ) -> Result<Self, Error> {
        let (least, exact) = census::least_positions(&frame);
        options.admit_bound(
            least.saturating_mul(value_bytes),
            !exact || least == u128::MAX,
        )?;
        let numbering = Numbering::new(&frame, value_bytes, options)?;
        let numbered = |other| Numbering::new(&other, value_bytes, options).map(|it| (other, it));
        let order = frame.of_fingerprint(game).map(numbered).transpose()?;
        options.tell_forecast(core_nanos(&frame, numbering.count(), value_bytes));
        Ok(Self {
            order,
            values: Vec::with_capacity(numbering.count() as usize),
            frame,
            numbering,
            workers: options.standby_workers()?,
        })
    }

    /// Gives every position the value that `evaluate` makes of its moves.
    pub fn fill(
        mut self,
        options: &Options,
        mut evaluate: impl FnMut(&[Move<V>]) -> V,
    ) -> Result<Self, Error> {
        let (count, mut work) = (self.numbering.count(), REPORT_EVERY);
        for number in 0..count {
            if work >= REPORT_EVERY {
                work = 0;
                options.check_cancelled()?;
                (options.progress)(number, count);
            }
            let lines = self.numbering.lines(number);
            let mut moves = Vec::with_capacity(self.frame.bite_count(&lines) as usize);
            self.frame.for_each_bite(&lines, |bite, rest| {
                let leaves = self.at(rest);
                moves.push(Move { bite, leaves });
            });
            work += (moves.len() * lines.len()) as u64;
            let value = evaluate(&moves);
            self.values.push(value);
        }
        (options.progress)(count, count);
        Ok(self)
    }

    pub fn at(&self, lines: &[u32]) -> &V {
        &self.values[self.numbering.number(lines) as usize]
    }

    /// The value of the position that has this number in the order of the fingerprint.
    pub fn nth(&self, number: u64) -> &V {
        match &self.order {
            Some((other, numbering)) => {
                self.at(&self.frame.lines_from(other, &numbering.lines(number)))
            }
            None => &self.values[number as usize],
        }
    }

    /// That position.
    pub fn nth_position(&self, number: u64) -> Position {
        match &self.order {
            Some((other, numbering)) => other.position(&numbering.lines(number)),
            None => self.frame.position(&self.numbering.lines(number)),
        }
    }

    /// Every position with its value, in the order of the fingerprint.
    pub fn entries(&self) -> impl Iterator<Item = (Position, &V)> {
        (0..self.numbering.count()).map(|number| (self.nth_position(number), self.nth(number)))
    }

    /// How many values pass `test`.
    pub fn count(&self, test: impl Fn(&V) -> bool) -> u64 {
        self.values.iter().filter(|value| test(value)).count() as u64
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

/// On average a position has about half the bites of the start, and each is a pass over the lines
/// and over the value that it leaves.
fn core_nanos(frame: &Frame, positions: u64, value_bytes: u128) -> u128 {
    let lines = frame.floors.len() as u128;
    let bites = u128::from(positions) * u128::from(frame.bite_count(frame.shape.rows())) / 2;
    bites.saturating_mul(4 + 3 * lines + value_bytes / 8)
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
                entry(number, self.nth(number), bytes);
            }
        })
    }
}
