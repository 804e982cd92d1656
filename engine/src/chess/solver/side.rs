//! What the solver knows so far about the positions with one side to move.

use super::exits::Exits;
use super::graph::{Graph, Moves};
use super::nodes::LiveNodes;
use super::span::Span;
use crate::chess::error::Error;
use crate::chess::layout::{Block, CellSet, DRAW, DeepCell, Executor, Index, Pages, VectorSet};
use crate::simd::{Lanes, Task};

pub(super) struct Side {
    pub live: LiveNodes,
    pub moves: Moves,
    pub exits: Exits,
    pub state: State,
}

/// All that the rounds change.
pub(super) struct State {
    /// By live node. An undecided cell reads as a draw, which it is if it stays so.
    pub codes: Pages<Block>,
    /// By live node, in the order of finding.
    pub deep: Vec<Vec<DeepCell>>,
    /// By node: the cells that the present pass has not decided.
    pub open: Pages<CellSet>,
    /// By node: whether any cell is open.
    pub any_open: Vec<bool>,
    /// By node: whether the side's last round decided any cell.
    pub changed: Vec<bool>,
}

impl State {
    /// What the last round changed. The next starts afresh.
    pub fn take_changed(&mut self) -> Vec<bool> {
        std::mem::replace(&mut self.changed, vec![false; self.open.len()])
    }
}

/// Which cells [`Side::open`] opens.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum WhichCells {
    /// The valid ones, which it also marks as drawn.
    First,
    Valid,
    Drawn,
}

impl Side {
    pub fn new(Graph { live, moves, exits }: Graph) -> Result<Side, Error> {
        let nodes = live.len() + exits.len();
        let state = State {
            codes: Pages::zeroed(live.len())?,
            deep: vec![Vec::new(); live.len()],
            open: Pages::zeroed(nodes)?,
            any_open: vec![false; nodes],
            changed: vec![false; nodes],
        };
        Ok(Side {
            live,
            moves,
            exits,
            state,
        })
    }

    /// Opens the given cells and no others. Returns how many positions of the table that is.
    pub fn open(&mut self, which: WhichCells, index: &Index, executor: &Executor) -> u64 {
        let Side {
            live, exits, state, ..
        } = self;
        let mut exit_span = Span::new(state, &mut []);
        let live_span = exit_span.split_off(0..live.len());
        let jobs = exits.0.iter().filter_map(|batch| {
            let sets = match which {
                WhichCells::Drawn => batch.drawn(),
                _ => batch.valid(),
            };
            Some((exit_span.split_off(batch.nodes(live.len())), sets?))
        });
        executor.workers.map(jobs, |(span, sets)| {
            for (i, cells) in sets {
                cells.write_to(&mut span.open[i]);
                span.any_open[i] = !cells.is_empty();
            }
        });
        let task = Open { which, index, live };
        executor
            .map(&task, live_span.into_jobs(executor))
            .into_iter()
            .sum()
    }

    /// Which live nodes have a move into a node of the opponent that has `changed`.
    pub fn due(&self, changed: &[bool]) -> Vec<bool> {
        let mut due = self.state.any_open[..self.live.len()].to_vec();
        // When many have changed, following their links costs more than it saves.
        if changed.iter().filter(|&&changed| changed).count() <= changed.len() / 4 {
            for (node, due) in due.iter_mut().enumerate() {
                *due = changed[self.moves.twin(node)];
            }
            for target in (0..changed.len()).filter(|&target| changed[target]) {
                self.moves
                    .linked_from(target)
                    .iter()
                    .for_each(|&node| due[node as usize] = true);
            }
            due.iter_mut()
                .zip(&self.state.any_open)
                .for_each(|(due, open)| *due &= open);
        }
        due
    }
}

struct Open<'a> {
    which: WhichCells,
    index: &'a Index,
    live: &'a LiveNodes,
}

impl Task<Span<'_>> for Open<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Lanes>(&self, span: Span) -> u64 {
        let mut positions = 0;
        for (i, node) in span.nodes().enumerate() {
            let cells: VectorSet<V> = match self.which {
                WhichCells::Drawn => span.codes[i].find(DRAW),
                _ => self
                    .index
                    .valid_cells(self.live.turn, self.live.block(node)),
            };
            (span.open[i], span.any_open[i]) = (cells.store(), !cells.is_empty());
            if self.which == WhichCells::First {
                span.codes[i].paint(cells, DRAW);
            }
            positions += span.open[i].count() * self.live.weight(node, self.index);
        }
        positions
    }
}
