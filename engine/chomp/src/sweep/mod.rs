//! The tuned solver for the ordinary game. `docs/contributing/methods.md` has the idea.
//!
//! A *block* of `rows` × `width` is all the skylines inside that bar, one bit each, in order of
//! rank. A position is *won* if a bite turns it into a P-position, so the first one in order that
//! is not yet known to be won is the next P-position. Three layers find them:
//!
//! - [`schedule`] fixes the top rows, which cuts the bar into *chunks* for the threads, and marks
//!   what is won by a bite in those rows from the P-positions of earlier chunks in the [`store`];
//! - [`kernel`] walks down the other rows with whole bit sets;
//! - [`leaf`] finishes blocks small enough for vector registers, with a table look-up for each
//!   P-position.

mod bits;
mod block;
mod kernel;
mod leaf;
mod plan;
mod schedule;
mod store;

use std::ops::Range;

use fourmen_machine::workers::Workers;

use self::plan::Plan;
use self::store::Store;
use super::cell::reaches;
use super::fingerprint::{fingerprint, p_entry};
use super::options::start;
use super::ranking::{Ranking, count_inside};
use super::{Error, Options, Position};

/// The P-positions inside a flat shape.
pub struct Sweep {
    store: Store,
    /// The ranks of the store: those of the smallest bar around the shape.
    in_bar: Ranking,
    /// For a shape that is not a bar: its rows, and the ranks inside it.
    in_shape: Option<(Vec<u32>, Ranking)>,
    workers: Workers,
}

/// Whether the sweep, which spends time and memory on the whole bar around `shape`, is a better
/// choice for it than the general solver.
pub fn suits(shape: &Position, options: &Options) -> bool {
    /// Roughly the positions that the sweep passes while the general solver tries one bite.
    const LEAD: u128 = 16;
    let plan = Plan::new(shape.rows(), 1, options);
    let inside = count_inside(shape.rows());
    let bites = inside.saturating_mul(shape.cell_count().into());
    let only_general_fits = options.admit(plan.bytes).is_err() && inside < plan.bytes;
    shape.is_bar() || (plan.positions / LEAD <= bites && !only_general_fits)
}

impl Sweep {
    pub fn solve(shape: &[u32], options: &Options) -> Result<Self, Error> {
        let workers = options.workers();
        let most = workers.most_threads();
        let mut plan = Plan::new(shape, most, options);
        start(&workers, plan.bytes)?;
        if workers.threads() != most {
            plan = Plan::new(shape, workers.threads(), options);
        }
        options.admit(plan.bytes)?;
        options.tell_forecast(plan.core_nanos);
        let bar = vec![shape[0]; shape.len()];
        let in_bar = Ranking::new(&bar);
        Ok(Self {
            store: workers
                .enter(|| schedule::solve(shape, plan.top_rows, &in_bar, &workers, options))?,
            in_bar,
            in_shape: (shape != bar).then(|| (shape.to_vec(), Ranking::new(shape))),
            workers,
        })
    }

    pub fn is_p(&self, rows: &[u32]) -> bool {
        let rank = self.in_bar.rank(rows);
        self.store.ranks(rank..rank + 1).next().is_some()
    }

    pub fn position_count(&self) -> u64 {
        let ranking = self.in_shape.as_ref().map(|(_, ranking)| ranking);
        ranking.unwrap_or(&self.in_bar).count() - 1
    }

    pub fn p_position_count(&self) -> u64 {
        match self.in_shape {
            None => self.store.count(),
            Some(_) => self.p_positions().count() as u64,
        }
    }

    pub fn p_positions(&self) -> impl Iterator<Item = Vec<u32>> + '_ {
        self.p_positions_in(0..self.in_bar.count())
    }

    /// A position's number is one less than its rank, since the empty bar is no position.
    pub fn fingerprint(&self) -> String {
        fingerprint(&self.workers, self.position_count(), |numbers, bytes| {
            let mut add = |rank: u64| bytes.extend(p_entry(rank - 1));
            let Some((_, in_shape)) = &self.in_shape else {
                return (self.store.ranks(numbers.start + 1..numbers.end + 1)).for_each(add);
            };
            let in_bar = |rank| self.in_bar.rank(&in_shape.unrank(rank));
            let ranks = in_bar(numbers.start + 1)..in_bar(numbers.end) + 1;
            (self.p_positions_in(ranks)).for_each(|rows| add(in_shape.rank(&rows)));
        })
    }

    /// The store also holds skylines outside the shape, which mean nothing and are left out.
    fn p_positions_in(&self, ranks: Range<u64>) -> impl Iterator<Item = Vec<u32>> + '_ {
        (self.store.ranks(ranks))
            .map(|rank| self.in_bar.unrank(rank))
            .filter(|rows| (self.in_shape.as_ref()).is_none_or(|(shape, _)| reaches(rows, shape)))
    }
}
