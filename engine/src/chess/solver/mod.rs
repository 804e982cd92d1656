//! Retrograde analysis, 4096 positions at a time. `docs/engine.md` walks through it.
//!
//! The solver takes a table one [stage](Stage) at a time, and gives each to a [`Sink`] when done.
//!
//! 1. [`graph`] turns the moves of all men but the kings into links between the stage's [`nodes`],
//!    and [`exits`] fetches the finished blocks that links lead out to.
//! 2. A *pass* finds all that one side wins: [`round`] 0 the mates, round 1 the wins in one ply,
//!    and so on to the fixpoint. White's pass comes first, then Black's.
//! 3. What neither pass decides is drawn.

mod census;
mod counts;
mod exits;
mod graph;
mod links;
mod nodes;
mod painter;
mod passes;
mod reach;
mod round;
mod segments;
mod side;
mod span;

pub use census::BishopSplit;
pub(crate) use counts::Counts;
pub use counts::Progress;
pub(crate) use exits::Conversion;

use self::passes::Passes;
use crate::chess::error::Error;
use crate::chess::layout::{Executor, Sink, Stage, Values};
use crate::chess::rules::{ByColor, Metric};

/// What the solve of one table needs.
pub(crate) struct Solver<'a> {
    pub metric: Metric,
    /// By the side that captures or promotes.
    pub conversions: ByColor<Vec<Conversion<'a>>>,
    pub executor: &'a Executor,
    /// Whether to take the counts that need one more look at every block.
    pub with_census: bool,
    pub on_round: &'a (dyn Fn(&Progress) + Sync),
}

impl Solver<'_> {
    /// Solves the table whose index the sink has.
    pub fn solve(&self, sink: &mut dyn Sink) -> Result<Counts, Error> {
        let Metric::Dtm = self.metric;
        let mut counts = Counts::default();
        let stages: Vec<Stage> = sink.index().stages(self.executor.stage_blocks);
        for stage in stages {
            let finished: &dyn Values = sink;
            let part = Passes::new(self, &stage, finished, &mut counts)?.solve(stage)?;
            sink.accept(part)?;
        }
        Ok(counts)
    }
}
