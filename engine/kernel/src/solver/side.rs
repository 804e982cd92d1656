//! What the solver knows so far about the positions with one side to move.

use fourmen_machine::simd::{Lanes, Task};
use fourmen_rules::Error;

use super::Solver;
use super::exits::{Batch, Exits};
use super::frontier::Frontier;
use super::graph::{Graph, Moves};
use super::journal::Journal;
use super::nodes::LiveNodes;
use super::span::{Span, State};
use super::sparse::{Sets, Words};
use crate::layout::{DRAW, Executor, Index, Spares};

pub(super) struct Side {
    pub live: LiveNodes,
    pub moves: Moves,
    pub exits: Exits,
    pub state: State,
    /// In place of the state's codes and deep cells.
    pub journal: Option<Journal>,
}

impl Side {
    /// It is to be [opened](Side::open) next.
    pub fn new(
        Graph { live, moves, exits }: Graph,
        spares: &Spares,
        solver: &Solver,
    ) -> Result<Side, Error> {
        let (nodes, usual) = (live.len() + exits.len(), solver.executor.stage_blocks);
        let folder = solver.scratch.filter(|_| live.blocks.len() > 4 * usual);
        let journal = |folder| Journal::new(folder, live.len(), (usual / 2).max(40));
        let painted = if folder.is_some() { 0 } else { live.len() };
        let state = State {
            codes: spares.any(painted)?,
            deep: vec![Vec::new(); painted],
            open: spares.any(nodes)?,
            any_open: vec![false; nodes],
            frontier: Frontier::empty(nodes),
        };
        Ok(Side {
            journal: folder.map(journal).transpose()?,
            live,
            moves,
            exits,
            state,
        })
    }

    /// Opens the valid cells and no others, and the `first` time marks them as drawn. Returns how
    /// many positions of the table that is.
    pub fn open(&mut self, first: bool, index: &Index, executor: &Executor) -> u64 {
        self.open_exits(Batch::valid, executor);
        let live = &self.live;
        let span = Span::new(&mut self.state, &mut []).split_off(0..live.len());
        let task = Open { first, index, live };
        executor
            .map(&task, span.into_jobs(executor))
            .into_iter()
            .sum()
    }

    /// Opens the given cells of the exits, and no others there.
    pub fn open_exits(&mut self, cells: fn(&Batch) -> Option<Sets>, executor: &Executor) {
        let (mut rest, live) = (Span::new(&mut self.state, &mut []), self.live.len());
        let batches = self.exits.0.iter();
        let jobs = batches.filter_map(|it| Some((rest.split_off(it.nodes(live)), cells(it)?)));
        executor.map(&OpenExits, jobs);
    }
}

struct Open<'a> {
    first: bool,
    index: &'a Index,
    live: &'a LiveNodes,
}

impl Task<Span<'_>> for Open<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Lanes>(&self, span: Span) -> u64 {
        let mut positions = 0;
        for (i, node) in span.nodes().enumerate() {
            let cells = (self.index).valid_cells::<V>(self.live.turn, self.live.block(node));
            (span.open[i], span.any_open[i]) = (cells.store(), !cells.is_empty());
            if self.first
                && let Some(codes) = span.codes.get_mut(i)
            {
                codes.fill::<V>(&span.open[i], DRAW);
            }
            positions += span.open[i].count() * self.live.weight(node, self.index);
        }
        positions
    }
}

struct OpenExits;

impl Task<(Span<'_>, Sets<'_>)> for OpenExits {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(&self, (span, mut sets): (Span, Sets)) {
        let mut words = Words::default();
        while let Some(i) = sets.peek() {
            sets.take::<V>(&mut words);
            (span.open[i], span.any_open[i]) = (words.to_set(), words.len() > 0);
        }
    }
}
