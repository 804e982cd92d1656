//! A range of one side's nodes, lent to one job.

use std::ops::Range;

use super::side::State;
use crate::chess::layout::{Block, CellSet, DeepCell, Executor, VectorSet};
use crate::simd::Lanes;

/// Slices of a [`State`], indexed from the span's first node.
pub(super) struct Span<'a> {
    first: usize,
    pub open: &'a mut [CellSet],
    pub any_open: &'a mut [bool],
    changed: &'a mut [bool],
    /// These two are empty at the exits, and where there is a journal.
    pub codes: &'a mut [Block],
    pub deep: &'a mut [Vec<DeepCell>],
    /// Where the next round looks for the cells just lost. Empty in a round that seeks wins.
    lost: &'a mut [CellSet],
}

impl<'a> Span<'a> {
    /// All the nodes.
    pub fn new(state: &'a mut State, lost: &'a mut [CellSet]) -> Span<'a> {
        let State {
            codes,
            deep,
            open,
            any_open,
            changed,
        } = state;
        Span {
            first: 0,
            open,
            any_open,
            changed,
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

    /// [`Span::close`] for an exit, which touches no more than the next round will read.
    #[inline(always)]
    pub fn replay<V: Lanes>(&mut self, i: usize, cells: VectorSet<V>) {
        match self.lost.get_mut(i) {
            Some(lost) => *lost = cells.store(),
            None => self.open[i] = (self.open[i].load() - cells).store(),
        }
        self.changed[i] = true;
    }

    /// Takes `nodes` out, and keeps only what lies after them.
    pub fn split_off(&mut self, nodes: Range<usize>) -> Span<'a> {
        fn take<'a, T>(rest: &mut &'a mut [T], part: &Range<usize>) -> &'a mut [T] {
            rest.split_off_mut(..part.end)
                .map_or(&mut [], |front| &mut front[part.start..])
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
