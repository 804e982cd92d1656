//! What the solver knows so far about the positions with one side to move.

use super::Crew;
use super::exits::Exits;
use super::graph::Moves;
use crate::chess::Color;
use crate::chess::block::{Codes, DRAW, Grid, INVALID, Index, Pages, Simd};

pub(super) struct Side {
    pub turn: Color,
    pub moves: Moves,
    pub exits: Exits,
    /// By live node. An undecided cell reads as a draw, which it is if it stays so.
    pub codes: Pages<Codes>,
    /// By node: the cells that the present sweep has not decided.
    pub open: Pages<Grid>,
    /// By node: whether any cell is open.
    pub any_open: Vec<bool>,
    /// By node: whether the side's last round decided any cell.
    pub changed: Vec<bool>,
    /// By exit: the distance at which it is next replayed.
    pub replay_at: Vec<Option<u16>>,
}

impl Side {
    pub fn new(turn: Color, moves: Moves, exits: Exits) -> Side {
        let nodes = moves.live() + exits.codes.len();
        Side {
            turn,
            codes: Pages::zeroed(moves.live()),
            open: Pages::zeroed(nodes),
            any_open: vec![false; nodes],
            changed: vec![false; nodes],
            replay_at: vec![None; exits.codes.len()],
            moves,
            exits,
        }
    }

    /// Opens every valid cell and marks it drawn. Returns the number of valid positions.
    pub fn start(&mut self, index: &Index, crew: &Crew) -> u64 {
        self.open_valid_cells(index, crew);
        let size = crew.job_size(self.codes.len());
        let jobs = self
            .codes
            .chunks_mut(size)
            .zip(self.open.chunks(size))
            .enumerate();
        let counts = crew.map(
            jobs,
            #[inline(always)]
            |simd, (job, (codes, open))| {
                let mut valid = 0;
                for (node, (codes, open)) in (job * size..).zip(codes.iter_mut().zip(open)) {
                    simd.paint(codes, open, DRAW);
                    valid += open.count() * index.weight(node);
                }
                valid
            },
        );
        counts.into_iter().sum()
    }

    pub fn open_valid_cells(&mut self, index: &Index, crew: &Crew) {
        let Side {
            turn,
            moves,
            exits,
            open,
            any_open,
            ..
        } = self;
        fill(
            (open, any_open),
            crew,
            #[inline(always)]
            |simd, node| match node.checked_sub(moves.live()) {
                None => index.valid_cells(*turn, moves.block_of(node)),
                Some(exit) => !simd.find(&exits.codes[exit], INVALID),
            },
        );
    }

    /// Once all is solved: leaves exactly the draws open.
    pub fn open_draws(&mut self, crew: &Crew) {
        let Side {
            codes,
            exits,
            open,
            any_open,
            ..
        } = self;
        fill(
            (open, any_open),
            crew,
            #[inline(always)]
            |simd, node| {
                simd.find(
                    codes
                        .get(node)
                        .unwrap_or_else(|| &exits.codes[node - codes.len()]),
                    DRAW,
                )
            },
        );
    }

    /// Schedules the exits for a sweep in which this side's first round is at `plies`.
    pub fn schedule_exits(&mut self, plies: u16, crew: &Crew) {
        let size = crew.job_size(self.replay_at.len());
        crew.map(
            self.replay_at.chunks_mut(size).enumerate(),
            #[inline(always)]
            |_, (job, replay_at)| {
                for (exit, at) in (job * size..).zip(replay_at) {
                    *at = self.exits.next_distance(exit, plies);
                }
            },
        );
    }

    /// Which live nodes have a move into a node of the opponent that has `changed`.
    pub fn due(&self, changed: &[bool]) -> Vec<bool> {
        // When many have changed, following their links costs more than it saves.
        let count = changed.iter().filter(|&&changed| changed).count();
        let mut due = vec![count > changed.len() / 4; self.moves.live()];
        if count <= changed.len() / 4 {
            for (node, due) in due.iter_mut().enumerate() {
                *due = changed[self.moves.block_of(node)];
            }
            for target in (0..changed.len()).filter(|&target| changed[target]) {
                self.moves
                    .linked_from(target)
                    .iter()
                    .for_each(|&node| due[node as usize] = true);
            }
        }
        due.iter_mut()
            .zip(&self.any_open)
            .for_each(|(due, open)| *due &= open);
        due
    }
}

fn fill(
    (open, any_open): (&mut [Grid], &mut [bool]),
    crew: &Crew,
    cells: impl Fn(Simd, usize) -> Grid + Sync,
) {
    let size = crew.job_size(open.len());
    crew.map(
        open.chunks_mut(size)
            .zip(any_open.chunks_mut(size))
            .enumerate(),
        #[inline(always)]
        |simd, (job, (open, any_open))| {
            for (node, (open, any)) in (job * size..).zip(open.iter_mut().zip(any_open)) {
                *open = cells(simd, node);
                *any = !open.is_empty();
            }
        },
    );
}
