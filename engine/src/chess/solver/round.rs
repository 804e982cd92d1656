//! One round: find every position of one side that has one value.
//!
//! A position is won if some move reaches a position that was found lost at the distance before.
//! It is lost if no move reaches a position that is still open. A round reads only the opponent's
//! sets and writes only the mover's, so its nodes are independent.

use super::exits::Exits;
use super::graph::Moves;
use super::journal::Journal;
use super::nodes::LiveNodes;
use super::painter::Painter;
use super::reach::Goal;
use super::segments::segments;
use super::side::State;
use super::span::Span;
use super::sparse::Sets;
use crate::chess::layout::{CellSet, DEEP, DeepCell, Executor, Index, VectorSet, byte_of};
use crate::chess::rules::{Plies, Value};
use crate::simd::{Lanes, Task, prefetch};

pub(super) struct Round<'a> {
    pub index: &'a Index,
    pub live: &'a LiveNodes,
    pub moves: &'a Moves,
    pub exits: &'a Exits,
    /// Takes the cells that are found, if the state has no room for their codes.
    pub journal: Option<&'a Journal>,
    /// A win or a loss, and its code.
    pub value: Value,
    pub code: u16,
    /// For a win the cells just lost; for a loss, those still open.
    pub goal: Goal<'a>,
    /// By live node: whether this round can decide anything there.
    pub due: Vec<bool>,
}

/// What a round, or a part of it, has done.
#[derive(Default)]
pub(super) struct Tally {
    /// Positions decided, mirror images included.
    pub positions: u64,
    pub sets_read: u64,
}

impl Round<'_> {
    /// Plays the round over all of the mover's nodes.
    pub fn play(&self, state: &mut State, lost: &mut [CellSet], executor: &Executor) -> Tally {
        let mut tally = Tally::default();
        // A segment writes only its own cells, and sees the others' work only in the next round.
        for segment in segments(self.live.len(), executor.segments) {
            for (nodes, share) in segment
                .into_iter()
                .filter(|(_, share)| !executor.drops(share))
            {
                let jobs = Span::new(state, lost).split_off(nodes).into_jobs(executor);
                let jobs = jobs.filter(|span| self.due[span.nodes()].contains(&true));
                let parts = executor.map(self, jobs.map(|span| (span, &share)));
                parts.into_iter().for_each(|part| tally.add(part));
            }
        }
        let mut rest = Span::new(state, lost);
        let replays = self.exits.0.iter().filter_map(|batch| {
            let sets = batch.with(self.value)?;
            Some((rest.split_off(batch.nodes(self.live.len())), sets))
        });
        executor.map(&Replay, replays);
        tally
    }

    /// The cells of `open`, within the `share`, that are decided at this distance. Closes stalemates.
    #[inline(always)]
    fn find<V: Lanes>(
        &self,
        node: usize,
        open: &mut CellSet,
        share: &CellSet,
        tally: &mut Tally,
    ) -> VectorSet<V> {
        let (twin, links) = (self.moves.twin(node), self.moves.links(node));
        let read = &mut tally.sets_read;
        let mut unreached =
            (open.load() & share.load()) - self.goal.reached_by_king(twin, links, read);
        if !unreached.is_empty() {
            unreached = unreached - self.goal.reached_by_men(links, read);
        }
        match self.value {
            Value::Win(_) => (open.load() & share.load()) - unreached,
            Value::Loss(Plies(0)) => {
                // With no move at all, it is stalemate where the opponent could legally be to move.
                let stalemates = unreached & self.goal.cells[twin].load();
                *open = (open.load() - stalemates).store();
                unreached - stalemates
            }
            _ => unreached,
        }
    }

    /// Asks for the sets that the nodes after the span's node `i` will be the first to read.
    /// Where the sets outgrow the cache, that takes in all that the last man's moves lead to.
    #[inline(always)]
    fn look_ahead(&self, span: &Span, i: usize) {
        let node = span.nodes().start + i;
        if i + 2 < span.open.len() && self.due[node + 2] {
            prefetch(&span.open[i + 2]);
        }
        let ahead = node + if self.index.axes().len() > 2 { 64 } else { 2 };
        if self.due.get(ahead) == Some(&true) {
            let twin = self.moves.twin(ahead);
            if self.goal.present[twin] {
                prefetch(&self.goal.cells[twin]);
            }
        }
    }

    #[cold]
    fn record_deep(&self, found: &CellSet, deep: &mut Vec<DeepCell>) {
        let code = self.code;
        deep.extend(found.cells().map(|kings| DeepCell { kings, code }));
    }
}

/// Advances the given share of the cells of each node.
impl Task<(Span<'_>, &CellSet)> for Round<'_> {
    type Output = Tally;

    #[inline(always)]
    fn run<V: Lanes>(&self, (mut span, share): (Span, &CellSet)) -> Tally {
        let mut tally = Tally::default();
        let mut painter = Painter::new(byte_of(self.code));
        let mut scribe = self.journal.map(|journal| journal.scribe(self.code));
        for (i, node) in span.nodes().enumerate() {
            self.look_ahead(&span, i);
            if !self.due[node] {
                continue;
            }
            let found = self.find::<V>(node, &mut span.open[i], share, &mut tally);
            if !found.is_empty() {
                span.close(i, found);
                let cells = found.store();
                tally.positions += cells.count() * self.live.weight(node, self.index);
                if let Some(scribe) = &mut scribe {
                    scribe.note::<V>(node, &cells);
                    continue;
                }
                painter.paint_soon(span.codes, i, found);
                if byte_of(self.code) == DEEP {
                    self.record_deep(&cells, &mut span.deep[i]);
                }
            }
        }
        painter.finish::<V>(span.codes);
        scribe.iter_mut().for_each(|scribe| scribe.finish());
        tally
    }
}

/// The round's work on the exits.
struct Replay;

impl Task<(Span<'_>, Sets<'_>)> for Replay {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(&self, (mut span, mut sets): (Span, Sets)) {
        while let Some(i) = sets.peek() {
            span.replay::<V>(i, sets.take::<V>().load());
        }
    }
}

impl Tally {
    fn add(&mut self, part: Tally) {
        self.positions += part.positions;
        self.sets_read += part.sets_read;
    }
}
