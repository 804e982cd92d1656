//! What the rounds change on one side, and a range of its nodes that is lent to one job.

use std::mem;
use std::ops::Range;

use fourmen_machine::simd::Lanes;
use fourmen_rules::Square;

use super::frontier::Frontier;
use crate::layout::{Block, CellSet, DeepCell, Executor, Pages, VectorSet};

/// All that the rounds change.
pub(super) struct State {
    /// By live node. An undecided cell reads as a draw, which it is if it stays so.
    pub codes: Pages<Block>,
    /// By live node, in the order of finding.
    pub deep: Vec<Vec<DeepCell>>,
    /// By node: the cells that the present pass has not decided.
    pub open: Pages<CellSet>,
    /// By node: whether any cell may be open.
    pub any_open: Vec<bool>,
    /// What the side's last round decided.
    pub frontier: Frontier,
}

/// Slices of a [`State`], indexed from the span's first node.
pub(super) struct Span<'a> {
    first: usize,
    pub open: &'a mut [CellSet],
    pub any_open: &'a mut [bool],
    pub changed: &'a mut [bool],
    /// These two mean nothing at the exits, and are empty where there is a journal.
    pub codes: &'a mut [Block],
    pub deep: &'a mut [Vec<DeepCell>],
    /// Where the next round looks for the cells just lost. Cells lost earlier in the pass may stay
    /// there, since all that leads to them is decided. Empty in a round that seeks wins.
    pub lost: &'a mut [CellSet],
}

impl<'a> Span<'a> {
    /// All the nodes.
    pub fn new(state: &'a mut State, lost: &'a mut [CellSet]) -> Span<'a> {
        let State {
            codes,
            deep,
            open,
            any_open,
            frontier,
        } = state;
        Span {
            first: 0,
            open,
            any_open,
            changed: &mut frontier.changed,
            codes,
            deep,
            lost,
        }
    }

    #[inline(always)]
    pub fn nodes(&self) -> Range<usize> {
        self.first..self.first + self.open.len()
    }

    /// Closes the decided `cells` of the span's node `i`, and tells the next round.
    #[inline(always)]
    pub fn close<V: Lanes>(&mut self, i: usize, cells: VectorSet<V>) {
        let open = self.open[i].load() - cells;
        self.open[i] = open.store();
        self.any_open[i] = !open.is_empty();
        if let Some(lost) = self.lost.get_mut(i) {
            // Another segment has been here first if a cut runs through the node.
            *lost = if self.changed[i] {
                lost.load() | cells
            } else {
                cells
            }
            .store();
        }
        self.changed[i] = true;
    }

    /// The same for one word, which touches only that.
    #[inline(always)]
    pub fn close_word(&mut self, i: usize, white: Square, black: u64) {
        self.open[i].0[white.index()] &= !black;
        if let Some(lost) = self.lost.get_mut(i) {
            lost.0[white.index()] |= black;
        }
        self.changed[i] = true;
    }

    /// Takes `nodes` out, and keeps only what lies after them.
    pub fn split_off(&mut self, nodes: Range<usize>) -> Span<'a> {
        fn take<'a, T>(rest: &mut &'a mut [T], part: &Range<usize>) -> &'a mut [T] {
            let (front, back) = mem::take(rest)
                .split_at_mut_checked(part.end)
                .unwrap_or_default();
            *rest = back;
            front.get_mut(part.start..).unwrap_or_default()
        }
        let part = nodes.start - self.first..nodes.end - self.first;
        self.first = nodes.end;
        Span {
            first: nodes.start,
            open: take(&mut self.open, &part),
            any_open: take(&mut self.any_open, &part),
            changed: take(&mut self.changed, &part),
            codes: take(&mut self.codes, &part),
            deep: take(&mut self.deep, &part),
            lost: take(&mut self.lost, &part),
        }
    }

    pub fn into_jobs(mut self, executor: &Executor) -> impl Iterator<Item = Span<'a>> + use<'a> {
        executor
            .divide(self.nodes())
            .map(move |nodes| self.split_off(nodes))
    }
}
