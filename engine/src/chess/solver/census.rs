//! The counts that the rounds do not give by themselves.

use std::ops::Range;

use super::reach::Goal;
use super::side::{Side, WhichCells};
use crate::chess::format::BishopSplit;
use crate::chess::layout::{DRAW, Executor, Index, VectorSet};
use crate::chess::rules::{Color, DIRECTIONS, Role};
use crate::simd::{Lanes, Task};

/// The drawn positions with Black to move in which exactly one move keeps the draw.
pub(super) fn unique_defence_draws(
    index: &Index,
    sides: &mut [Side; 2],
    executor: &Executor,
) -> u64 {
    if index.material().is_dead() {
        return 0;
    }
    let [white, black] = sides;
    white.open(WhichCells::Drawn, index, executor);
    let (cells, present) = (&white.state.open[..], &white.state.any_open[..]);
    let draws = Goal {
        board: index.board(),
        mover: Color::Black,
        cells,
        present,
    };
    let task = UniqueDefences {
        index,
        black,
        draws,
    };
    executor
        .map(&task, executor.divide(0..index.len()))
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
    fn run<V: Lanes>(&self, blocks: Range<usize>) -> u64 {
        let mut count = 0;
        for block in blocks {
            let drawn = self.black.state.codes[block].find::<V>(DRAW);
            if !drawn.is_empty() {
                let unique = drawn & self.with_one_drawing_move(block);
                count += unique.store().count() * self.index.weight(block);
            }
        }
        count
    }
}

impl UniqueDefences<'_> {
    #[inline(always)]
    fn with_one_drawing_move<V: Lanes>(&self, block: usize) -> VectorSet<V> {
        let (mut once, mut twice) = (VectorSet::empty(), VectorSet::empty());
        for (files, ranks) in DIRECTIONS {
            let reached = self.draws.cells[block]
                .load()
                .shift_black_king(files.into(), ranks.into());
            twice |= once & reached;
            once |= reached;
        }
        for &link in self.black.moves.links(block) {
            let reached = if link.by_king {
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

/// For KBBvK. Only White can win it, so the side to move tells won from lost.
pub(super) fn bishop_split(index: &Index, sides: &[Side; 2]) -> Option<BishopSplit> {
    (index.axes() == [Role::Bishop.of(Color::White); 2]).then(|| {
        let mut split = BishopSplit::default();
        for block in 0..index.len() {
            let [won, lost] = sides.each_ref().map(|side| {
                let codes = side.state.codes[block].0.as_flattened();
                let decided: u16 = codes.iter().map(|&code| u16::from(code > DRAW)).sum();
                u64::from(decided) * index.weight(block)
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
