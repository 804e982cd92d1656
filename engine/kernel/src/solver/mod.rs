//! Retrograde analysis, 4096 positions at a time. `docs/contributing/methods.md` has the idea.
//!
//! The solver takes a table one [stage](Stage) at a time, and gives each to a [`Sink`] when done.
//!
//! 1. [`graph`] turns the moves of all men but the kings into links between the stage's [`nodes`],
//!    and [`exits`] fetches the finished blocks that links lead out to.
//! 2. A *pass* finds all that one side wins: one [`round`] the mates, the next the wins in one ply,
//!    and so on to the fixpoint. White's pass comes first, then Black's.
//! 3. What neither pass decides is drawn. The stage goes to the sink in [`parts`].
//!
//! The metric decides only how the stages are cut, and at which distance an exit is replayed.

#![allow(rustdoc::private_intra_doc_links)]

mod census;
mod counts;
mod dense;
mod exits;
mod frontier;
mod graph;
mod journal;
mod links;
mod log;
mod nodes;
mod one_ply;
mod parts;
mod passants;
mod passes;
mod play;
mod reach;
mod recorder;
mod replay;
mod round;
mod segments;
mod side;
mod sorting;
mod span;
mod sparse;
mod thin;
mod trace;

use std::path::Path;
use std::sync::Mutex;

use fourmen_rules::{ByColor, Color, Error, Metric};

pub use census::BishopSplit;
pub use counts::{Counts, Phase, Progress};
pub use exits::Conversion;
pub use one_ply::{Captures, Finishes};

use self::counts::lock;
use self::exits::Exits;
use self::graph::{Graph, Moves};
use self::links::Linker;
use self::nodes::LiveNodes;
use self::passants::{Finished, Passants};
use self::passes::Passes;
use crate::layout::{Executor, Sink, Spares, Stage, Values};

/// What the solve of one table needs.
pub struct Solver<'a> {
    pub metric: Metric,
    /// By the side that captures or promotes.
    pub conversions: ByColor<Vec<Conversion<'a>>>,
    pub executor: &'a Executor,
    /// How many stages of a group are solved side by side, at least one. With one for each thread, the
    /// threads seldom wait for each other, or read what another has just written.
    pub stages_at_once: usize,
    /// Where a large stage keeps its distances. Without it they stay in memory.
    pub scratch: Option<&'a Path>,
    /// Whether to take the counts that need one more look at every block.
    pub with_census: bool,
    pub on_round: &'a (dyn Fn(&Progress) + Sync),
}

impl Solver<'_> {
    /// Solves the table whose index the sink has.
    pub fn solve(&self, sink: &mut dyn Sink) -> Result<Counts, Error> {
        let (counts, mut passants) = (Mutex::default(), Passants::of(sink.index()));
        let (workers, spares) = (&self.executor.workers, Spares::default());
        let (most_blocks, at_once) = (self.executor.stage_blocks, self.stages_at_once);
        for group in sink.index().stages(most_blocks, self.metric, at_once) {
            let finished = Finished {
                table: sink,
                passants: &passants,
            };
            let mut graphs = self.prepare(&group, &finished, &spares)?.into_iter();
            while graphs.len() > 0 {
                let index = sink.index();
                let solve = |graph| Passes::new(self, index, graph, &spares, &counts)?.solve();
                let solved = workers.map(graphs.by_ref().take(at_once), solve);
                // What these stages had no use for would only crowd the growing table.
                spares.clear();
                for solved in solved {
                    solved?.hand_over(self, sink, &mut passants, &spares, &mut lock(&counts))?;
                }
            }
        }
        Ok(std::mem::take(&mut lock(&counts)))
    }

    /// The graph of each stage of a group. `finished` has the stages before them.
    fn prepare(
        &self,
        group: &[Stage],
        finished: &Finished,
        spares: &Spares,
    ) -> Result<Vec<ByColor<Graph>>, Error> {
        let (index, executor) = (finished.index(), self.executor);
        let live = |stage| ByColor::from_fn(|turn| LiveNodes::new(turn, stage, finished.passants));
        let live = Vec::from_iter(group.iter().map(live));
        let moves = executor.workers.map(Color::ALL, |mover| {
            let replies = finished.passants.of_side(!mover);
            let linker = Linker::new(index, mover, replies, &self.conversions[mover]);
            let link = |live| Moves::new(&linker, live, executor);
            Vec::from_iter(live.iter().map(link))
        });
        let mut exits = ByColor::try_from_fn(|turn| {
            let wanted = Vec::from_iter(moves[!turn as usize].iter().map(|it| &it.exits[..]));
            Exits::fetch(self, turn, finished, &wanted, spares).map(Vec::into_iter)
        })?;
        let mut moves = Vec::from_iter(moves.into_iter().map(Vec::into_iter));
        let mut graph = |live: LiveNodes| Graph {
            moves: moves[live.turn as usize]
                .next()
                .expect("one for each stage"),
            exits: exits[live.turn].next().expect("one for each stage"),
            live,
        };
        Ok(live.into_iter().map(|live| live.map(&mut graph)).collect())
    }
}
