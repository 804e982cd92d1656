//! How both solvers see a game: each position is the lengths of the start's *lines*.
//!
//! The lines are the rows, or the columns of a flat start that is taller than wide, so that
//! there are few of them. Positions are ordered lexicographically by these lengths.

use super::cell::reaches;
use super::{Cell, Error, Game, Position};

pub struct Frame {
    /// The start, turned so that its rows are the lines.
    pub shape: Position,
    transposed: bool,
    /// The coordinates of each line in `shape`.
    places: Vec<Vec<u32>>,
    /// The least length of each line that keeps the poison.
    pub floors: Vec<u32>,
}

/// A safe bite: it cuts `line` down to `length`, and with it every line behind.
#[derive(Clone, Copy)]
pub struct Bite {
    pub line: usize,
    pub length: u32,
}

impl Frame {
    pub fn new(game: &Game) -> Self {
        let transposed = matches!(game.start().sides(), [rows, columns] if rows > columns);
        let mut shape = game.start().clone();
        let mut poison = game.poison().coordinates().to_vec();
        if transposed {
            shape = shape.transposed();
            poison.reverse();
        }
        let places: Vec<_> = shape.placed_rows().map(|(place, _)| place).collect();
        let depth = poison[poison.len() - 1];
        let floors = (places.iter())
            .map(|place| if reaches(place, &poison) { depth } else { 0 })
            .collect();
        Self {
            shape,
            transposed,
            places,
            floors,
        }
    }

    /// The line lengths of `position`, if it belongs to the game.
    pub fn lines(&self, position: &Position) -> Result<Vec<u32>, Error> {
        let turned = match (self.transposed, position.sides()) {
            (true, [_, _]) => &position.transposed(),
            _ => position,
        };
        let lines = turned.rows_within(&self.shape);
        let whole = reaches(turned.sides(), self.shape.sides());
        if whole && reaches(&self.floors, &lines) && reaches(&lines, self.shape.rows()) {
            Ok(lines)
        } else {
            Err(Error::OutsideGame(position.clone()))
        }
    }

    pub fn position(&self, lines: &[u32]) -> Position {
        let position = Position::trimmed(self.shape.grid(), lines);
        if self.transposed {
            position.transposed()
        } else {
            position
        }
    }

    pub fn cell(&self, bite: Bite) -> Cell {
        let mut coordinates = [&self.places[bite.line][..], &[bite.length + 1]].concat();
        if self.transposed {
            coordinates.reverse();
        }
        Cell::new(coordinates)
    }

    /// How many safe bites the position with these `lines` has.
    pub fn bite_count(&self, lines: &[u32]) -> u64 {
        let spare = lines
            .iter()
            .zip(&self.floors)
            .map(|(length, floor)| length - floor);
        spare.map(u64::from).sum()
    }

    /// Calls `visit` with each safe bite of `lines` and the position that it leaves.
    pub fn for_each_bite(&self, lines: &[u32], mut visit: impl FnMut(Bite, &[u32])) {
        let mut rest = lines.to_vec();
        for line in 0..lines.len() {
            for length in (self.floors[line]..lines[line]).rev() {
                self.cut(&mut rest[line..], Bite { line, length });
                visit(Bite { line, length }, &rest);
            }
            rest.copy_from_slice(lines);
        }
    }

    /// Applies `bite` to the lengths of its own line and the later ones.
    pub fn cut(&self, lengths: &mut [u32], bite: Bite) {
        let flat = self.shape.grid().len() == 1;
        for (length, place) in lengths.iter_mut().zip(&self.places[bite.line..]) {
            if flat || reaches(&self.places[bite.line], place) {
                *length = bite.length.min(*length);
            }
        }
    }

    /// The cells, in ascending order, of the safe bites of `lines` that pass `test`.
    pub fn bites_where(&self, lines: &[u32], test: impl Fn(Bite, &[u32]) -> bool) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.for_each_bite(lines, |bite, rest| {
            if test(bite, rest) {
                cells.push(self.cell(bite));
            }
        });
        cells.sort();
        cells
    }
}
