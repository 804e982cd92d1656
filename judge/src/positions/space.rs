//! A part of an ending in which to look for a rare kind of position.

use fourmen_engine::chess::{Board, Color, Piece, Position, Square, TableKey, shuffled};

/// A search gives up after so many placements.
const MOST_TRIED: usize = 300_000;

/// The placements with one side to move and each man on one of his own squares.
pub struct Space {
    board: Board,
    turn: Color,
    men: Vec<(Piece, Vec<Square>)>,
}

impl Space {
    pub fn new(ending: TableKey, turn: Color) -> Space {
        let anywhere = |man| (man, ending.board.squares().collect());
        Space {
            board: ending.board,
            turn,
            men: ending.material.pieces().map(anywhere).collect(),
        }
    }

    /// Keeps one such man to some squares. Without such a man the space is empty.
    pub fn confine(mut self, man: Piece, is_allowed: impl Fn(Square) -> bool) -> Space {
        match self.men.iter_mut().find(|(other, _)| *other == man) {
            Some((_, squares)) => squares.retain(|&square| is_allowed(square)),
            None => self.men.push((man, Vec::new())),
        }
        self
    }

    /// The valid ones, in an order that is random but for the `seed`.
    pub fn positions(self, seed: u64) -> impl Iterator<Item = Position> {
        let count = self.men.iter().map(|(_, squares)| squares.len() as u64);
        let numbers = shuffled(count.product(), seed).take(MOST_TRIED);
        numbers.filter_map(move |mut number| {
            let men = self.men.iter().map(|(man, squares)| {
                let square = squares[(number % squares.len() as u64) as usize];
                number /= squares.len() as u64;
                (square, *man)
            });
            Position::new(self.board, self.turn, men).ok()
        })
    }
}
