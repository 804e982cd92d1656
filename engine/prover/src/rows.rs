//! The blocks of a slice in *rows*, along the fastest axis, so that a word can say which of them need work.

use fourmen_rules::{Color, Square, squares_of};

use super::slice::{Layout, SPARE, Squares};

/// The rows of one side to move.
pub struct Rows {
    pub axis: usize,
    /// The blocks of a row.
    pub length: usize,
    pub all: Vec<Row>,
}

#[derive(Clone, Copy, Default)]
pub struct Row {
    /// But for the row's own axis.
    pub squares: Squares,
    pub occupied: u64,
    /// The squares on that axis that make a block: none if the others collide or are padding.
    pub free: u64,
    /// Its first block among those of the other side to move.
    pub opposite: usize,
}

impl Rows {
    pub fn new(layout: &Layout, turn: Color) -> Rows {
        let axis = layout.order(turn).next().unwrap_or(SPARE);
        let mut all = vec![Row {
            occupied: layout.slice.all_pawns(),
            free: layout.domains[axis],
            ..Row::default()
        }];
        for other in layout.order(turn).skip(1) {
            let mut longer = Vec::with_capacity(all.len() * layout.radix(other));
            for (place, square) in squares_of(layout.domains[other]).enumerate() {
                longer.extend(all.iter().map(|&(mut row)| {
                    let is_taken = row.occupied & square.bit() != 0;
                    row.free &= if is_taken { 0 } else { !square.bit() };
                    row.squares[other] = square;
                    row.occupied |= square.bit();
                    row.opposite += place * layout.strides[!turn][other];
                    row
                }));
            }
            longer.resize(all.len() * layout.radix(other), Row::default());
            all = longer;
        }
        Rows {
            axis,
            length: layout.radix(axis),
            all,
        }
    }

    /// The squares of every block.
    pub fn placements(&self) -> impl Iterator<Item = Squares> {
        (self.all.iter()).flat_map(|row| squares_of(row.free).map(|at| self.placement(row, at)))
    }

    #[inline(always)]
    pub fn placement(&self, row: &Row, square: Square) -> Squares {
        let mut squares = row.squares;
        squares[self.axis % 8] = square;
        squares
    }
}
