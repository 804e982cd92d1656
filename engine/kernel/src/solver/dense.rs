//! A round that works on whole sets, in every node that the opponent's frontier may touch.

use fourmen_machine::simd::{Lanes, Task, prefetch};
use fourmen_rules::{Plies, Value};

use super::links::Link;
use super::recorder::Recorder;
use super::round::{Findings, Round};
use super::span::Span;
use crate::layout::{CellSet, VectorSet};

/// The sets of nodes that are at most this far away are likely to be in the cache.
const NEAR: usize = 512;

const LINKS_A_LINE: usize = 64 / size_of::<Link>();

pub(super) struct Dense<'a> {
    pub round: &'a Round<'a>,
    /// By node of the opponent.
    pub changed: &'a [bool],
}

impl Dense<'_> {
    /// By node of the span: whether this round can decide anything there.
    fn due(&self, span: &Span) -> Vec<bool> {
        let (moves, changed) = (self.round.moves, self.changed);
        let is_touched = |node| {
            changed[moves.twin(node)] || moves.links(node).iter().any(|it| changed[it.target()])
        };
        let nodes = span.nodes().zip(span.any_open.iter());
        nodes
            .map(|(node, &any_open)| any_open && is_touched(node))
            .collect()
    }

    /// The cells of `open` that are decided at this distance. Closes the `share`'s stalemates.
    #[inline(always)]
    fn find<V: Lanes>(
        &self,
        node: usize,
        open: &mut CellSet,
        share: &CellSet,
        read: &mut u64,
    ) -> VectorSet<V> {
        let Round {
            moves, goal, value, ..
        } = self.round;
        let (twin, links) = (moves.twin(node), moves.links(node));
        let mut reached = goal.reached_by_king(twin, links, read);
        if !(open.load() - reached).is_empty() {
            reached |= goal.reached_by_men(links, read);
        }
        match value {
            Value::Win(_) => open.load() & reached,
            Value::Loss(Plies(0)) => {
                // With no move at all, it is stalemate where the opponent could legally be to move.
                let stalemates = (open.load() - reached) & goal.cells[twin].load() & share.load();
                *open = (open.load() - stalemates).store();
                open.load() - reached
            }
            _ => open.load() - reached,
        }
    }

    /// Asks for what the nodes after the span's node `i` will read. A round mostly waits for memory.
    #[inline(always)]
    fn look_ahead(&self, span: &Span, due: &[bool], i: usize) {
        let Round {
            index,
            live,
            moves,
            goal,
            ..
        } = self.round;
        let due_after = |nodes: usize| {
            (due.get(i + nodes) == Some(&true)).then(|| span.nodes().start + i + nodes)
        };
        let fetch = |target: usize| {
            if goal.present[target] {
                prefetch(&goal.cells[target]);
            }
        };
        if due_after(2).is_some() {
            prefetch(&span.open[i + 2]);
        }
        // The sets of four men stay in the cache.
        if index.axes().len() <= 2 {
            return;
        }
        // A whole row ahead, which takes in all that the last man's moves lead to.
        let next_row = span.nodes().start + i + 64;
        if next_row < live.len() && *due.get(i + 64).unwrap_or(&due[i]) {
            fetch(moves.twin(next_row));
        }
        if let Some(node) = due_after(6) {
            moves
                .links(node)
                .iter()
                .step_by(LINKS_A_LINE)
                .for_each(prefetch);
        }
        if let Some(node) = due_after(1) {
            let targets = moves.links(node).iter().map(|link| link.target());
            targets
                .filter(|target| target.abs_diff(node) > NEAR)
                .for_each(fetch);
        }
    }
}

/// Advances the given share of the cells of each node.
impl Task<(Span<'_>, &CellSet)> for Dense<'_> {
    type Output = Findings;

    #[inline(always)]
    fn run<V: Lanes>(&self, (span, share): (Span, &CellSet)) -> Findings {
        let (nodes, due, mut sets_read) = (span.nodes(), self.due(&span), 0);
        let mut recorder = Recorder::new(self.round, span);
        for (i, node) in nodes.enumerate() {
            let span = &mut recorder.span;
            self.look_ahead(span, &due, i);
            if !due[i] {
                continue;
            }
            let found =
                self.find::<V>(node, &mut span.open[i], share, &mut sets_read) & share.load();
            let whites = found.white_kings();
            if whites != 0 {
                span.close(i, found);
                recorder.record::<V>(i, whites, &found.store());
            }
        }
        recorder.findings.words_read = 64 * sets_read;
        recorder.finish::<V>()
    }
}
