//! The winning first bites of every bar inside a flat start.
//!
//! To try every bite of every bar would take the square of their number. But no bite leads from one
//! P-position to another, so among the bars with equally many lines:
//!
//! - of the bites in one line of a bar, at most one wins;
//! - a bite past the first line that wins one bar wins no longer one, where it would leave a position
//!   that can be bitten down to the same P-position;
//! - a bite in the first line leaves a shorter bar, and at most one of those is lost.

use super::frame::{Bite, Frame};
use super::{Cell, Game, Outcome};

/// One bar inside the start, from [`Solution::openings`](super::Solution::openings).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opening {
    /// The bar's rows.
    pub rows: u32,
    /// Its columns.
    pub columns: u32,
    /// Who wins it.
    pub outcome: Outcome,
    /// Its winning bites, in ascending order.
    pub winning_bites: Vec<Cell>,
}

/// The bars with one number of lines, which are visited shortest first.
#[derive(Default)]
struct Family {
    /// The length of the last one visited.
    length: u32,
    /// That of the one which is lost, if it has come.
    lost: Option<u32>,
    /// For each line past the first, the lengths that it can be cut to and that have won no bar yet.
    unused: Vec<Vec<u32>>,
}

/// `is_p` tells the P-positions of an impartial `game` by their lines.
pub(super) fn openings<'a>(
    game: &'a Game,
    frame: &'a Frame,
    is_p: impl Fn(&[u32]) -> bool + 'a,
) -> impl Iterator<Item = Opening> + 'a {
    let poison = game.poison().coordinates();
    // Each cell at or past the poison is the far corner of one bar that holds it.
    let rows = (1..).zip(game.start().rows()).skip(poison[0] as usize - 1);
    let corners = rows.flat_map(|(row, &last)| (poison[1]..=last).map(move |column| [row, column]));
    let mut families = Vec::from_iter(frame.floors.iter().map(|_| Family::default()));
    corners.map(move |[rows, columns]| {
        let (count, length) = frame.bar([rows, columns]);
        let mut lines = vec![0; frame.floors.len()];
        lines[..count].fill(length);
        let (family, is_lost) = (&mut families[count - 1], is_p(&lines));
        family.grow(&frame.floors[1..count], length);
        let bites = if is_lost {
            family.lost = Some(length);
            Vec::new()
        } else {
            family.winning_bites(&mut lines, &is_p)
        };
        let mut winning_bites = Vec::from_iter(bites.into_iter().map(|bite| frame.cell(bite)));
        winning_bites.sort();
        Opening {
            rows,
            columns,
            outcome: if is_lost { Outcome::P } else { Outcome::N },
            winning_bites,
        }
    })
}

impl Family {
    /// Goes on to the bar of this `length`, whose lines past the first have these `floors`.
    fn grow(&mut self, floors: &[u32], length: u32) {
        self.unused.resize(floors.len(), Vec::new());
        for (unused, &floor) in self.unused.iter_mut().zip(floors) {
            unused.extend(floor.max(self.length)..length);
        }
        self.length = length;
    }

    /// `lines` are those of the bar, and are written over.
    fn winning_bites(&mut self, lines: &mut [u32], is_p: impl Fn(&[u32]) -> bool) -> Vec<Bite> {
        let mut bites = Vec::from_iter(self.lost.map(|length| Bite { line: 0, length }));
        let count = self.unused.len() + 1;
        for (line, unused) in (1..count).zip(&mut self.unused).rev() {
            let winner = unused.iter().rposition(|&length| {
                lines[line..count].fill(length);
                is_p(lines)
            });
            let length = winner.map(|index| unused.remove(index));
            bites.extend(length.map(|length| Bite { line, length }));
        }
        bites
    }
}
