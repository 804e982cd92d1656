//! What the solver knows so far about the positions with one side to move.

use super::exits::Exits;
use super::graph::Moves;
use super::nodes::LiveNodes;
use super::span::Span;
use crate::chess::error::Error;
use crate::chess::layout::{Block, CellSet, DRAW, Executor, INVALID, Index, Pages, VectorSet};
use crate::chess::rules::Color;
use crate::simd::{Lanes, Task};

pub(super) struct Side {
    pub turn: Color,
    pub live: LiveNodes,
    pub moves: Moves,
    pub exits: Exits,
    pub state: State,
}

/// All that the rounds change.
pub(super) struct State {
    /// By live node. An undecided cell reads as a draw, which it is if it stays so.
    pub codes: Pages<Block>,
    /// By node: the cells that the present pass has not decided.
    pub open: Pages<CellSet>,
    /// By node: whether any cell is open.
    pub any_open: Vec<bool>,
    /// By node: whether the side's last round decided any cell.
    pub changed: Vec<bool>,
    /// By node: the distance at which an exit is next replayed.
    pub replay_at: Vec<Option<u16>>,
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
    pub fn new(turn: Color, live: LiveNodes, moves: Moves, exits: Exits) -> Result<Side, Error> {
        let nodes = live.len() + exits.codes.len();
        let state = State {
            codes: Pages::zeroed(live.len())?,
            open: Pages::zeroed(nodes)?,
            any_open: vec![false; nodes],
            changed: vec![false; nodes],
            replay_at: vec![None; nodes],
        };
        Ok(Side {
            turn,
            live,
            moves,
            exits,
            state,
        })
    }

    /// Opens the given cells and no others. Returns how many positions of the table that is.
    pub fn open(&mut self, which: WhichCells, index: &Index, executor: &Executor) -> u64 {
        let Side {
            turn,
            live,
            exits,
            state,
            ..
        } = self;
        let mut exit_span = Span::new(state, &mut []);
        let live_span = exit_span.split_off(0..live.len());
        let jobs = live_span
            .into_jobs(executor)
            .chain(exit_span.into_jobs(executor));
        let task = Open {
            which,
            index,
            turn: *turn,
            live,
            exits,
        };
        executor.map(&task, jobs).into_iter().sum()
    }

    /// Schedules the exits for a pass in which this side's first round is at `plies`.
    pub fn schedule_exits(&mut self, plies: u16) {
        let replay_at = &mut self.state.replay_at[self.live.len()..];
        for (at, first) in replay_at.iter_mut().zip(&self.exits.shortest) {
            *at = first[usize::from(plies % 2)];
        }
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
    turn: Color,
    live: &'a LiveNodes,
    exits: &'a Exits,
}

impl Task<Span<'_>> for Open<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Lanes>(&self, span: Span) -> u64 {
        let mut positions = 0;
        for (i, node) in span.nodes().enumerate() {
            let exit = node
                .checked_sub(self.live.len())
                .map(|exit| &self.exits.codes[exit]);
            let cells: VectorSet<V> = match (self.which, exit) {
                (WhichCells::Drawn, _) => exit.unwrap_or_else(|| &span.codes[i]).find(DRAW),
                (_, Some(exit)) => VectorSet::all() - exit.find(INVALID),
                (_, None) => self.index.valid_cells(self.turn, self.live.block(node)),
            };
            (span.open[i], span.any_open[i]) = (cells.store(), !cells.is_empty());
            if self.which == WhichCells::First && exit.is_none() {
                span.codes[i].paint(cells, DRAW);
            }
            positions += span.open[i].count() * self.live.weight(node, self.index);
        }
        positions
    }
}
