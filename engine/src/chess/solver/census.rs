//! The counts that the rounds do not give by themselves.

use super::Crew;
use super::reach::Goal;
use super::side::Side;
use crate::chess::block::{DRAW, Grid, Index};
use crate::chess::{BishopSplit, Color};

/// The drawn positions with Black to move in which exactly one move keeps the draw.
pub(super) fn unique_defence_draws(index: &Index, sides: &mut [Side; 2], crew: &Crew) -> u64 {
    if index.material().is_dead() {
        return 0;
    }
    let [white, black] = sides;
    white.open_draws(crew);
    let (cells, present) = (&white.open[..], &white.any_open[..]);
    let draws = Goal {
        board: index.board(),
        mover: Color::Black,
        cells,
        present,
    };
    let size = crew.job_size(index.len());
    let counts = crew.map(
        (0..index.len()).step_by(size),
        #[inline(always)]
        |simd, first| {
            let mut count = 0;
            for block in first..index.len().min(first + size) {
                let drawn = simd.find(&black.codes[block], DRAW);
                if !drawn.is_empty() {
                    let unique = drawn & reached_once(&draws, black, block);
                    count += unique.count() * index.weight(block);
                }
            }
            count
        },
    );
    counts.into_iter().sum()
}

/// The cells of a block in which exactly one of Black's moves reaches the goal.
#[inline(always)]
fn reached_once(goal: &Goal, black: &Side, block: usize) -> Grid {
    let (mut once, mut twice) = (Grid::EMPTY, Grid::EMPTY);
    for (files, ranks) in [
        (-1, -1),
        (0, -1),
        (1, -1),
        (-1, 0),
        (1, 0),
        (-1, 1),
        (0, 1),
        (1, 1),
    ] {
        let reached = goal.cells[block].black_king_shifted(files, ranks);
        twice |= once & reached;
        once |= reached;
    }
    for &link in black.moves.links(block) {
        let reached = if link.by_king {
            goal.reached_by_king_capture(link)
        } else {
            goal.reached_by_men(&[link], &mut 0)
        };
        twice |= once & reached;
        once |= reached;
    }
    once & !twice
}

/// For KBBvK. Only White can win it, so the side to move tells won from lost.
pub(super) fn bishop_split(index: &Index, sides: &[Side; 2]) -> Option<BishopSplit> {
    (index.material().to_string() == "KBBvK").then(|| {
        let mut split = BishopSplit::default();
        for block in 0..index.len() {
            let [won, lost] = sides.each_ref().map(|side| {
                let codes = side.codes[block].0.as_flattened();
                let decided: u16 = codes.iter().map(|&code| u16::from(code > DRAW)).sum();
                u64::from(decided) * index.weight(block)
            });
            let shades: u8 = index.men(block).map(|(at, _)| at.file() + at.rank()).sum();
            if shades.is_multiple_of(2) {
                (split.same_won, split.same_lost) = (split.same_won + won, split.same_lost + lost);
            } else {
                split.opposite_won += won;
                split.opposite_lost += lost;
            }
        }
        split
    })
}
