//! One round: decide every position at one distance.
//!
//! At an odd distance a position is won if some move reaches a position that the last round found
//! lost. At an even distance it is lost if no move reaches a position that is still open. A round
//! reads only the opponent's sets and writes only the mover's, so its nodes are independent.

use std::ops::Range;

use super::Crew;
use super::graph::Moves;
use super::reach::Goal;
use super::segments::{Segment, segments};
use super::side::Side;
use crate::chess::block::{Cell, Codes, DEEP, DeepCells, Grid, Index, Simd, code_of};

pub(super) struct Round<'a> {
    pub index: &'a Index,
    pub crew: &'a Crew,
    pub plies: u16,
    /// At an odd distance the cells just lost; at an even one, those still open.
    pub goal: Goal<'a>,
    /// By live node: whether this round can decide anything there.
    pub due: Vec<bool>,
}

/// What a round, or a part of it, has done.
#[derive(Default)]
pub(super) struct Tally {
    /// Positions decided, mirror images included.
    pub positions: u64,
    pub grids_read: u64,
    pub deep: DeepCells,
}

/// The mover's sets over a range of nodes.
struct Span<'a> {
    first: usize,
    open: &'a mut [Grid],
    any_open: &'a mut [bool],
    changed: &'a mut [bool],
    /// Empty at the exits.
    codes: &'a mut [Codes],
    /// Where the next round looks for the lost cells. Empty at an odd distance.
    lost: &'a mut [Grid],
}

impl Round<'_> {
    /// Plays the round for `side`, and leaves what it finds lost in `lost` unless that is empty.
    pub fn play(&self, side: &mut Side, lost: &mut [Grid]) -> Tally {
        side.changed.fill(false);
        let Side {
            moves,
            exits,
            codes,
            open,
            any_open,
            changed,
            replay_at,
            ..
        } = side;
        let mut rest = Span {
            first: 0,
            open,
            any_open,
            changed,
            codes,
            lost,
        };
        let mut live = rest.split_off(0..moves.live());
        let tally = self.advance_segments(moves, &mut live);

        let size = self.crew.job_size(replay_at.len());
        let jobs = replay_at.chunks_mut(size).enumerate();
        let jobs = jobs.filter(|(_, replay_at)| replay_at.contains(&Some(self.plies)));
        let jobs = jobs.map(|(job, replay_at)| {
            let first = moves.live() + job * size;
            (
                job * size,
                rest.split_off(first..first + replay_at.len()),
                replay_at,
            )
        });
        self.crew.map(
            jobs,
            #[inline(always)]
            |simd, (first_exit, mut span, replay_at)| {
                for (i, at) in replay_at.iter_mut().enumerate() {
                    if *at == Some(self.plies) {
                        span.close(i, &exits.decided_in(simd, first_exit + i, self.plies));
                        *at = exits.next_distance(first_exit + i, self.plies + 2);
                    }
                }
            },
        );
        tally
    }

    /// Each segment advances by itself. Only then do they meet, in the nodes that a cut divides.
    fn advance_segments(&self, moves: &Moves, live: &mut Span) -> Tally {
        let mut tally = Tally::default();
        let mut divided: Vec<(usize, Grid)> = Vec::new();
        for Segment { whole, shares } in segments(moves.live(), self.crew.segments) {
            for (node, share) in shares.into_iter().filter(|&(node, _)| self.due[node]) {
                let mut open = live.open[node] & share;
                let found = self.find(moves, node, &mut open, &mut tally.grids_read);
                live.open[node] = live.open[node] & !(share & !open);
                match divided.last_mut() {
                    Some((last, all)) if *last == node => self.crew.merge_shares(all, found),
                    _ => divided.push((node, found)),
                }
            }
            let mut rest = live.reborrow();
            let size = self.crew.job_size(moves.live());
            let jobs = whole
                .clone()
                .step_by(size)
                .map(|first| first..whole.end.min(first + size));
            let jobs = jobs.filter(|nodes| self.due[nodes.clone()].contains(&true));
            let parts = self.crew.map(
                jobs.map(|nodes| rest.split_off(nodes)),
                #[inline(always)]
                |simd, span| self.advance(simd, moves, span),
            );
            parts.into_iter().for_each(|part| tally.add(part));
        }
        for (node, found) in divided {
            self.record(self.crew.simd, live, node, &found, &mut tally);
        }
        tally
    }

    #[inline(always)]
    fn advance(&self, simd: Simd, moves: &Moves, mut span: Span) -> Tally {
        let mut tally = Tally::default();
        for i in 0..span.open.len() {
            if self.due[span.first + i] {
                let node = span.first + i;
                let found = self.find(moves, node, &mut span.open[i], &mut tally.grids_read);
                self.record(simd, &mut span, i, &found, &mut tally);
            }
        }
        tally
    }

    /// The cells of `open` that are decided at this distance. Stalemates are closed on the spot.
    #[inline(always)]
    fn find(&self, moves: &Moves, node: usize, open: &mut Grid, read: &mut u64) -> Grid {
        let (block, links) = (moves.block_of(node), moves.links(node));
        let seeks_wins = self.plies % 2 == 1;
        let mut reached = self.goal.reached_by_king(block, links, read);
        if !(*open & !reached).is_empty() {
            reached |= self.goal.reached_by_men(links, read);
        }
        if seeks_wins {
            return *open & reached;
        }
        if self.plies == 0 {
            // With no move at all, it is stalemate where the opponent could legally be to move.
            let stalemates = *open & !reached & self.goal.cells[block];
            *open = *open & !stalemates;
        }
        *open & !reached
    }

    #[inline(always)]
    fn record(&self, simd: Simd, span: &mut Span, i: usize, found: &Grid, tally: &mut Tally) {
        if found.is_empty() {
            return;
        }
        span.close(i, found);
        simd.paint(&mut span.codes[i], found, code_of(self.plies));
        let block = span.first + i;
        tally.positions += found.count() * self.index.weight(block);
        if code_of(self.plies) == DEEP && block < self.index.len() {
            let cells = found.cells().map(|kings| Cell {
                turn: self.goal.mover,
                block,
                kings,
            });
            tally.deep.extend(cells.map(|cell| (cell, self.plies)));
        }
    }
}

impl Tally {
    fn add(&mut self, part: Tally) {
        self.positions += part.positions;
        self.grids_read += part.grids_read;
        self.deep.extend(part.deep);
    }
}

impl<'a> Span<'a> {
    /// Closes the decided `cells` of the span's node `i`, and tells the next round.
    #[inline(always)]
    fn close(&mut self, i: usize, cells: &Grid) {
        self.open[i] = self.open[i] & !*cells;
        self.any_open[i] = !self.open[i].is_empty();
        self.changed[i] = true;
        if let Some(lost) = self.lost.get_mut(i) {
            *lost = *cells;
        }
    }

    /// Takes `nodes` out, and keeps only what lies after them.
    fn split_off(&mut self, nodes: Range<usize>) -> Span<'a> {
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
            lost: take(&mut self.lost, &part),
        }
    }

    fn reborrow(&mut self) -> Span<'_> {
        let Span {
            first,
            open,
            any_open,
            changed,
            codes,
            lost,
        } = self;
        Span {
            first: *first,
            open,
            any_open,
            changed,
            codes,
            lost,
        }
    }
}
