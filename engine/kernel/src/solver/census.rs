//! The counts that the rounds do not give by themselves.

use std::ops::Range;

use fourmen_machine::simd::{Lanes, Portable, Task};
use fourmen_rules::{ByColor, Color, DIRECTIONS, Role};
use serde::Serialize;

use super::exits::Batch;
use super::reach::Goal;
use super::side::Side;
use super::span::Span;
use crate::layout::{Block, DRAW, Executor, Index, VectorSet};

/// The decided positions of KBBvK by the colours of the bishops' squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct BishopSplit {
    /// Lost, with both bishops on one colour.
    pub same_lost: u64,
    /// Won, with both bishops on one colour.
    pub same_won: u64,
    /// Lost, with a bishop on each colour.
    pub opposite_lost: u64,
    /// Won, with a bishop on each colour.
    pub opposite_won: u64,
}

/// Leaves just the drawn cells of some finished `nodes` open. The counts below read those.
pub(super) fn note_draws(
    side: &mut Side,
    nodes: Range<usize>,
    codes: &[Block],
    executor: &Executor,
) {
    let span = Span::new(&mut side.state, &mut []).split_off(nodes.clone());
    let jobs = span.into_jobs(executor);
    executor.map(
        &NoteDraws,
        jobs.map(|it| (&codes[it.nodes().start - nodes.start..], it)),
    );
}

struct NoteDraws;

impl Task<(&[Block], Span<'_>)> for NoteDraws {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(&self, (codes, span): (&[Block], Span)) {
        for ((open, any_open), codes) in span.open.iter_mut().zip(span.any_open).zip(codes) {
            let drawn = codes.find::<V>(DRAW);
            (*open, *any_open) = (drawn.store(), !drawn.is_empty());
        }
    }
}

/// The drawn positions with Black to move in which exactly one move keeps the draw.
pub(super) fn unique_defence_draws(
    index: &Index,
    sides: &mut ByColor<Side>,
    executor: &Executor,
) -> u64 {
    if index.material().is_dead() {
        return 0;
    }
    let [white, black] = &mut sides.0;
    white.open_exits(Batch::drawn, executor);
    let (cells, present) = (&white.state.open[..], &white.state.any_open[..]);
    let draws = Goal {
        board: index.board(),
        mover: Color::Black,
        with_double_steps: black.moves.has_double_steps,
        cells,
        present,
    };
    let task = UniqueDefences {
        index,
        black,
        draws,
    };
    executor
        .map(&task, executor.divide(0..black.live.blocks.len()))
        .into_iter()
        .sum()
}

struct UniqueDefences<'a> {
    index: &'a Index,
    black: &'a Side,
    /// With White to move.
    draws: Goal<'a>,
}

impl Task<Range<usize>> for UniqueDefences<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Lanes>(&self, nodes: Range<usize>) -> u64 {
        let mut count = 0;
        for node in nodes {
            let drawn = self.black.state.open[node].load::<V>();
            if !drawn.is_empty() {
                let unique = drawn & self.with_one_drawing_move(node);
                count += unique.store().count() * self.black.live.weight(node, self.index);
            }
        }
        count
    }
}

impl UniqueDefences<'_> {
    #[inline(always)]
    fn with_one_drawing_move<V: Lanes>(&self, node: usize) -> VectorSet<V> {
        let (mut once, mut twice) = (VectorSet::empty(), VectorSet::empty());
        for (files, ranks) in DIRECTIONS {
            let reached = self.draws.cells[node]
                .load()
                .shift_black_king(files.into(), ranks.into());
            twice |= once & reached;
            once |= reached;
        }
        for &link in self.black.moves.links(node) {
            let reached = if link.is_by_king() {
                self.draws.reached_by_king_capture(link)
            } else {
                self.draws.reached_by_men(&[link], &mut 0)
            };
            twice |= once & reached;
            once |= reached;
        }
        once - twice
    }
}

/// For KBBvK, whose one stage is the whole table. Only White can win it, so the side to move tells won from lost.
pub(super) fn bishop_split(index: &Index, sides: &ByColor<Side>) -> Option<BishopSplit> {
    (index.axes() == [Role::Bishop.of(Color::White); 2]).then(|| {
        let mut split = BishopSplit::default();
        for block in 0..index.len() {
            let [won, lost] = sides.0.each_ref().map(|side| {
                let valid = index.valid_cells::<Portable>(side.live.turn, block).store();
                (valid.count() - side.state.open[block].count()) * index.weight(block)
            });
            let shades: u8 = index.men(block).map(|(at, _)| at.file() + at.rank()).sum();
            if shades.is_multiple_of(2) {
                split.same_won += won;
                split.same_lost += lost;
            } else {
                split.opposite_won += won;
                split.opposite_lost += lost;
            }
        }
        split
    })
}
