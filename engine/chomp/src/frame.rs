//! How both solvers see a game: each position is the lengths of the start's *lines*.
//!
//! The lines run along the start's longest side, so that there are few of them. Positions are
//! ordered lexicographically by these lengths.

use super::cell::reaches;
use super::position::turn;
use super::{Cell, Error, Game, Options, Position};

pub struct Frame {
    /// The start, turned so that its rows are the lines.
    pub shape: Position,
    /// The axis that has changed places with the last one for that.
    turned: Option<usize>,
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
    pub fn new(game: &Game, options: &Options) -> Result<Self, Error> {
        let sides = game.start().sides();
        admit_sides(sides, options)?;
        let longest = (0..sides.len()).max_by_key(|&axis| sides[axis]);
        let turned = longest.filter(|axis| axis + 1 < sides.len());
        Ok(Self::turning(game, turned))
    }

    /// The frame whose order the fingerprint has, if it is not this one: it turns only a flat start.
    pub fn of_fingerprint(&self, game: &Game) -> Option<Self> {
        let differs = self.turned.is_some() && self.shape.sides().len() > 2;
        differs.then(|| Self::turning(game, None))
    }

    /// The line lengths of a position that has these `lines` in the frame [`Self::of_fingerprint`].
    pub fn lines_from(&self, other: &Frame, lines: &[u32]) -> Vec<u32> {
        match self.turned {
            Some(axis) => turn(other.shape.grid(), lines, axis, other.shape.rows()[0]),
            None => lines.to_vec(),
        }
    }

    fn turning(game: &Game, turned: Option<usize>) -> Self {
        let (start, poison) = (game.start(), game.poison());
        let shape = turned.map_or_else(|| start.clone(), |axis| start.turned(axis));
        let poison = swapped(poison.coordinates().to_vec(), turned);
        let places: Vec<_> = shape.placed_rows().map(|(place, _)| place).collect();
        let depth = poison[poison.len() - 1];
        let floors = (places.iter())
            .map(|place| if reaches(place, &poison) { depth } else { 0 })
            .collect();
        Self {
            shape,
            turned,
            places,
            floors,
        }
    }

    /// The line lengths of `position`, if it belongs to the game.
    pub fn lines(&self, position: &Position) -> Result<Vec<u32>, Error> {
        let outside = || Error::OutsideGame(position.clone());
        let sides = swapped(self.shape.sides().to_vec(), self.turned);
        if position.sides().len() != sides.len() || !reaches(position.sides(), &sides) {
            return Err(outside());
        }
        let lines = match self.turned {
            Some(axis) => position.turned(axis).rows_within(&self.shape),
            None => position.rows_within(&self.shape),
        };
        if reaches(&self.floors, &lines) && reaches(&lines, self.shape.rows()) {
            Ok(lines)
        } else {
            Err(outside())
        }
    }

    pub fn position(&self, lines: &[u32]) -> Position {
        let position = Position::trimmed(self.shape.grid(), lines);
        match self.turned {
            Some(axis) => position.turned(axis),
            None => position,
        }
    }

    pub fn cell(&self, bite: Bite) -> Cell {
        let coordinates = [&self.places[bite.line][..], &[bite.length + 1]].concat();
        Cell::new(swapped(coordinates, self.turned))
    }

    /// The lines and their length of the flat bar that has these rows and columns.
    pub fn bar(&self, [rows, columns]: [u32; 2]) -> (usize, u32) {
        match self.turned {
            Some(_) => (columns as usize, rows),
            None => (rows as usize, columns),
        }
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

/// The frame of a huge start, and the count of its positions, take megabytes before the tables can
/// be estimated.
fn admit_sides(sides: &[u32], options: &Options) -> Result<(), Error> {
    let longest = u128::from(sides.iter().copied().max().unwrap_or(1));
    let lines = sides.iter().copied().map(u128::from).product::<u128>() / longest;
    match 80 * lines + 40 * longest {
        ..1_000_000 => Ok(()),
        bytes => options.without_limit().admit_bound(bytes, true),
    }
}

/// `coordinates` with those of `axis` and of the last axis exchanged.
fn swapped(mut coordinates: Vec<u32>, axis: Option<usize>) -> Vec<u32> {
    let last = coordinates.len() - 1;
    coordinates.swap(axis.unwrap_or(last), last);
    coordinates
}
