//! A table's positions in a seeded random order, in bounded memory.
//!
//! The seed gives each position of the value stream a *lot*, and the lowest lots come first. One
//! scan of the table finds the next batch of them, so the order depends on nothing but the seed.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use fourmen_machine::simd::{Lanes, Task};
use fourmen_rules::{
    ByColor, Color, Dtz, Error, Metric, Placements, Position, Rule, Square, Value,
};

use super::Table;
use super::storage::must;
use super::stream::{Leaves, Stream};
use crate::layout::{DEEP, INVALID, value_of};

const FIRST_BATCH: usize = 1 << 12;
/// A batch and the room to collect it take 16 bytes a position.
const LARGEST_BATCH: usize = 1 << 19;

/// What [`Table::sample`] tells its filter of a position: a [`Value`], or a [`Dtz`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Candidate<V = Value> {
    /// The side to move.
    pub turn: Color,
    /// The value for that side.
    pub value: V,
    /// The value for the other side if it were to move instead, where that is legal.
    pub value_after_pass: Option<V>,
}

impl<V> Candidate<V> {
    #[doc(hidden)]
    pub fn new(turn: Color, value: V, value_after_pass: Option<V>) -> Self {
        Candidate {
            turn,
            value,
            value_after_pass,
        }
    }
}

impl Candidate {
    /// Whether each side would get a better result if the other had to move.
    #[inline]
    pub fn is_mutual_zugzwang(&self) -> bool {
        let is_better = |passed: Value| passed.back_up().category() > self.value.category();
        self.value_after_pass.is_some_and(is_better)
    }
}

impl Candidate<Dtz> {
    /// Whether each side would get a better result under the `rule` if the other had to move.
    #[inline]
    pub fn is_mutual_zugzwang(&self, rule: Rule) -> bool {
        let is_better =
            |passed: Dtz| (-passed.wdl(rule, 0)).result() > self.value.wdl(rule, 0).result();
        self.value_after_pass.is_some_and(is_better)
    }
}

impl Table {
    /// Every position that is `wanted`, once, in an order that is random but for the `seed`, and
    /// the same in every release. The work is done in batches, as the positions are taken.
    /// A table of distances to zeroing gives none.
    ///
    /// ```
    /// # use fourmen_engine::chess::{Board, Plies, Tablebase, Value};
    /// let table = Tablebase::default().table("KRK".parse()?, Board::STANDARD)?;
    /// let longest = table.sample(7, |candidate| candidate.value == Value::Win(Plies(31)));
    /// assert_eq!(longest.count(), 916);
    /// # Ok::<(), fourmen_engine::chess::Error>(())
    /// ```
    pub fn sample(
        &self,
        seed: u64,
        wanted: impl Fn(&Candidate) -> bool,
    ) -> impl Iterator<Item = Position> {
        let sample = (self.metric == Metric::Dtm).then(|| self.sample_by(seed, wanted));
        sample.into_iter().flatten()
    }

    /// [`Table::sample`] for a table of distances to zeroing, in the same order. Any other gives none.
    pub fn sample_dtz(
        &self,
        seed: u64,
        wanted: impl Fn(&Candidate<Dtz>) -> bool,
    ) -> impl Iterator<Item = Position> {
        let wanted = move |candidate: &Candidate| {
            wanted(&Candidate {
                turn: candidate.turn,
                value: Dtz::of(candidate.value),
                value_after_pass: candidate.value_after_pass.map(Dtz::of),
            })
        };
        let sample = self.metric.rule().map(|_| self.sample_by(seed, wanted));
        sample.into_iter().flatten()
    }

    fn sample_by(
        &self,
        seed: u64,
        wanted: impl Fn(&Candidate) -> bool,
    ) -> impl Iterator<Item = Position> {
        let mut batches = Batches::new(self, seed, &wanted);
        let placements = Placements::of_table(self.material(), self.board());
        // Long distances pass the scan unseen, so each position is held to the filter again.
        let is_wanted = move |position: &Position| {
            self.distance(position).is_some_and(|value| {
                wanted(&Candidate {
                    turn: position.turn(),
                    value,
                    value_after_pass: position.passed().and_then(|it| self.distance(&it)),
                })
            })
        };
        let indices = std::iter::from_fn(move || batches.next_batch()).flatten();
        indices.filter_map(move |index| placements.position(index).filter(&is_wanted))
    }
}

struct Batches<'a> {
    table: &'a Table,
    stream: Stream<'a>,
    key: u64,
    /// By side to move, by its code, and by the other side's.
    may_be_wanted: ByColor<Vec<[bool; 256]>>,
    size: usize,
    /// The lowest lot of the next batch; `None` once all are out.
    floor: Option<u64>,
    /// During a scan: the indices found, and the lot above which none can join the batch.
    found: Mutex<Vec<u64>>,
    ceiling: AtomicU64,
}

impl<'a> Batches<'a> {
    fn new(table: &'a Table, seed: u64, wanted: &dyn Fn(&Candidate) -> bool) -> Self {
        let value_of = |code: u8| {
            (code != INVALID && code != DEEP).then(|| value_of(code.into(), table.metric))
        };
        let may_be_wanted = |turn, code: u8, other: u8| match value_of(code) {
            Some(value) if other != DEEP => wanted(&Candidate {
                turn,
                value,
                value_after_pass: value_of(other),
            }),
            _ => code != INVALID,
        };
        Batches {
            table,
            stream: Stream::new(table),
            key: mix(seed),
            may_be_wanted: ByColor::from_fn(|turn| {
                let row =
                    |code| std::array::from_fn(|other| may_be_wanted(turn, code, other as u8));
                (0..=u8::MAX).map(row).collect()
            }),
            size: FIRST_BATCH,
            floor: Some(0),
            found: Mutex::default(),
            ceiling: AtomicU64::default(),
        }
    }

    fn next_batch(&mut self) -> Option<Vec<u64>> {
        self.floor?;
        self.ceiling = u64::MAX.into();
        self.found = Vec::with_capacity(2 * self.size).into();
        must(
            self.table
                .for_king_groups(&[()], |kings, ()| self.scan(kings)),
        );
        let mut batch =
            std::mem::take(self.found.get_mut().unwrap_or_else(PoisonError::into_inner));
        batch.sort_unstable_by_key(|&index| self.lot(index));
        batch.truncate(self.size);
        let last = batch.get(self.size - 1);
        self.floor = last.and_then(|&index| self.lot(index).checked_add(1));
        self.size = LARGEST_BATCH.min(16 * self.size);
        Some(batch)
    }

    fn scan(&self, kings: &[Square]) -> Result<(), Error> {
        let (board, mut hits) = (self.table.board(), Vec::new());
        let leaf = self.table.material().positions(board) / (2 * board.area() as u64);
        let mut leaves = ByColor::try_from_fn(|turn| Leaves::new(&self.stream, turn, kings))?;
        for batch in 0..self.stream.batches() {
            leaves.0.iter_mut().for_each(|leaves| leaves.unfold(batch));
            for (i, &king) in kings.iter().enumerate() {
                for turn in Color::ALL {
                    leaves[turn].ask_for_next(i);
                    let leaves_before = turn as usize * board.area() + board.number(king);
                    let first = leaves_before as u64 * leaf + leaves[turn].offset();
                    let codes = [leaves[turn].codes(i), leaves[!turn].codes(i)];
                    (self.table.executor.simd).run(self, (turn, first, codes, &mut hits));
                }
            }
            if !hits.is_empty() {
                self.keep(&mut hits);
            }
        }
        Ok(())
    }

    fn keep(&self, hits: &mut Vec<u64>) {
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        for index in hits.drain(..) {
            if found.len() == 2 * self.size {
                let (_, last, _) =
                    found.select_nth_unstable_by_key(self.size - 1, |&it| self.lot(it));
                self.ceiling.store(self.lot(*last), Ordering::Relaxed);
                found.truncate(self.size);
            }
            found.push(index);
        }
    }

    #[inline(always)]
    fn lot(&self, index: u64) -> u64 {
        mix(self.key ^ index)
    }
}

/// Notes the hits among some codes, given the index of the first, and the other side's codes.
impl Task<(Color, u64, [&[u8]; 2], &mut Vec<u64>)> for Batches<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(&self, job: (Color, u64, [&[u8]; 2], &mut Vec<u64>)) {
        let (turn, first, [codes, others], hits) = job;
        let floor = self.floor.unwrap_or(0);
        let width = self.ceiling.load(Ordering::Relaxed) - floor;
        // Most stretches have no lot that low, and this loop is vectorised.
        let mut lowest = u64::MAX;
        for index in first..first + codes.len() as u64 {
            lowest = lowest.min(self.lot(index).wrapping_sub(floor));
        }
        if lowest > width {
            return;
        }
        let may_be_wanted = &self.may_be_wanted[turn][..256];
        for ((index, &code), &other) in (first..).zip(codes).zip(others) {
            let is_low = self.lot(index).wrapping_sub(floor) <= width;
            if is_low & may_be_wanted[usize::from(code)][usize::from(other)] {
                hits.push(index);
            }
        }
    }
}

/// One step of SplitMix64, which gives no two numbers the same result. It is spelled out so that
/// no upgrade changes what a seed draws.
#[inline(always)]
fn mix(number: u64) -> u64 {
    let bits = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lot_is_splitmix64s_first_number() {
        assert_eq!(mix(0), 0xe220_a839_7b1d_cdaf);
        assert_eq!(mix(1_234_567), 6_457_827_717_110_365_317);
    }
}
