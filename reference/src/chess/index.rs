//! The order of a table's positions: side to move, then each man's square, first man outermost.
//!
//! Identical men take ascending squares only. A placement is numbered by counting those after
//! it: each later one agrees with it up to some man, and has that man on a higher square.

use super::material::Material;
use super::{Board, Color, Error, Man, Position, Square};

/// Larger tables would not fit in memory with all their moves.
const MAX_POSITIONS: u64 = 1 << 27;

#[derive(Debug)]
pub(super) struct Index {
    pub material: Material,
    pub board: Board,
    men: Vec<Man>,
    squares: Vec<Square>,
    /// By man and square: the placements that first differ in having this man on a higher square.
    later: Vec<Vec<usize>>,
    /// The positions with one side to move.
    placements: usize,
}

impl Index {
    pub fn new(material: Material, board: Board) -> Result<Index, Error> {
        let squares: Vec<Square> = board.squares().collect();
        let men: Vec<Man> = material.men().collect();
        let mut later = Vec::new();
        let mut placements = 1;
        // From the innermost loop outwards, so `placements` counts the ways to place the rest.
        for identical in men.chunk_by(Man::eq).rev() {
            for unplaced in 1..=identical.len() {
                let higher_squares = (0..squares.len()).rev();
                let ways = higher_squares.map(|higher| choose(higher, unplaced) * placements);
                later.insert(0, ways.map(|ways| ways as usize).collect());
            }
            placements *= choose(squares.len(), identical.len());
        }
        if 2 * placements > MAX_POSITIONS {
            return Err(Error(format!(
                "{material} on {board} has {} positions; the reference takes {MAX_POSITIONS}",
                2 * placements
            )));
        }
        Ok(Index {
            material,
            board,
            men,
            squares,
            later,
            placements: placements as usize,
        })
    }

    pub fn len(&self) -> usize {
        2 * self.placements
    }

    pub fn of(&self, position: &Position) -> usize {
        let men = position.men().iter().zip(&self.later);
        let later: usize = men.map(|(&(_, at), row)| row[self.board.number(at)]).sum();
        let last = match position.to_move {
            Color::White => self.placements - 1,
            Color::Black => self.len() - 1,
        };
        last - later
    }

    /// `None` if two men share a square.
    pub fn position(&self, index: usize) -> Option<Position> {
        Position::new(self.board, self.side_to_move(index), self.men(index))
    }

    pub fn side_to_move(&self, index: usize) -> Color {
        if index < self.placements {
            Color::White
        } else {
            Color::Black
        }
    }

    pub fn men(&self, index: usize) -> impl Iterator<Item = (Man, Square)> {
        assert!(index < self.len(), "index {index} is beyond the table");
        let mut later = (self.len() - 1 - index) % self.placements;
        self.men.iter().zip(&self.later).map(move |(&man, row)| {
            let number = row.partition_point(|&ways| ways > later);
            later -= row[number];
            (man, self.squares[number])
        })
    }
}

/// The binomial coefficient.
fn choose(from: usize, chosen: usize) -> u64 {
    (0..chosen).fold(1, |ways, done| {
        ways * from.saturating_sub(done) as u64 / (done as u64 + 1)
    })
}
