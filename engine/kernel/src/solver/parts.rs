//! Hands a solved stage over: whole if its distances are in memory, and else a few buckets at a time.

use std::mem;
use std::ops::Range;

use fourmen_machine::stopwatch::Stopwatch;
use fourmen_rules::{ByColor, Error};

use super::counts::Counts;
use super::journal::Restore;
use super::passants::Passants;
use super::side::Side;
use super::{Solver, census};
use crate::layout::{Block, DeepCell, DeepCells, Executor, Index, Pages, Part, Sink, Spares};

/// The most buckets in a part. There is one for each thread, and at least two.
const PART_BUCKETS: usize = 16;

pub(super) struct Solved {
    pub sides: ByColor<Side>,
    pub longest_wins: ByColor<Option<u16>>,
}

/// The blocks of some nodes, and the deep cells of each.
type Painted = (Pages<Block>, Vec<Vec<DeepCell>>);

impl Solved {
    /// Gives the stage's blocks to `sink`, and leaves its en passant copies with `passants`.
    pub fn hand_over(
        mut self,
        solver: &Solver,
        sink: &mut dyn Sink,
        passants: &mut Passants,
        spares: &Spares,
        counts: &mut Counts,
    ) -> Result<(), Error> {
        let (executor, [white, black]) = (solver.executor, &self.sides.0);
        let nodes = white.live.len().max(black.live.len());
        let buckets = executor.workers.threads().clamp(2, PART_BUCKETS);
        let step = (white.journal.as_ref()).map_or(nodes, |it| buckets * it.bucket_nodes);
        for first in (0..nodes).step_by(step) {
            if step < nodes {
                executor.check_cancelled()?;
            }
            let (index, mut deep) = (sink.index(), DeepCells::default());
            let ranges = ranges(&self.sides.0[0].live.blocks, first..first + step);
            let blocks = ByColor::try_from_fn(|turn| {
                let side = &mut self.sides[turn];
                let nodes = side.live.len().min(first)..side.live.len().min(first + step);
                let (blocks, cells) = paint(side, nodes.clone(), index, spares, executor)?;
                if solver.with_census {
                    let stopwatch = Stopwatch::start();
                    census::note_draws(side, nodes.clone(), &blocks, executor);
                    counts.census_micros += stopwatch.micros();
                }
                for ((node, codes), cells) in nodes.zip(blocks.iter()).zip(cells) {
                    match side.live.number(node) {
                        number if number >= index.len() => {
                            passants.keep(turn, number, codes, cells)
                        }
                        number => deep.set(turn, number, cells),
                    }
                }
                Ok::<_, Error>(blocks)
            })?;
            sink.accept(Part {
                ranges,
                blocks,
                deep,
                longest_wins: self.longest_wins,
            })?;
        }
        if solver.with_census {
            let (stopwatch, index) = (Stopwatch::start(), sink.index());
            counts.unique_defence_draws +=
                census::unique_defence_draws(index, &mut self.sides, executor);
            counts.bishop_split = census::bishop_split(index, &self.sides);
            counts.census_micros += stopwatch.micros();
        }
        Ok(())
    }
}

fn paint(
    side: &mut Side,
    nodes: Range<usize>,
    index: &Index,
    spares: &Spares,
    executor: &Executor,
) -> Result<Painted, Error> {
    let Some(journal) = &side.journal else {
        return Ok((
            mem::take(&mut side.state.codes),
            mem::take(&mut side.state.deep),
        ));
    };
    let (mut blocks, mut deep) = (spares.any(nodes.len())?, vec![Vec::new(); nodes.len()]);
    let (size, live) = (journal.bucket_nodes, &side.live);
    let buckets = blocks.chunks_mut(size).zip(deep.chunks_mut(size));
    let jobs = nodes.step_by(size).zip(buckets);
    let jobs = jobs.map(|(first, (blocks, deep))| (first, blocks, deep));
    let restored = executor.map(
        &Restore {
            journal,
            index,
            live,
        },
        jobs,
    );
    restored.into_iter().collect::<Result<(), _>>()?;
    Ok((blocks, deep))
}

/// The numbers of those of the `nodes` that are `blocks`.
fn ranges(blocks: &[usize], nodes: Range<usize>) -> Vec<Range<usize>> {
    let blocks = &blocks[blocks.len().min(nodes.start)..blocks.len().min(nodes.end)];
    let runs = blocks.chunk_by(|a, b| a + 1 == *b);
    runs.map(|run| run[0]..run[0] + run.len()).collect()
}
