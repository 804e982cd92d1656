//! Lists the placements that stand for their mirror images: the first of each *orbit*.
//!
//! Only a symmetry that leaves the earlier men in place can decide about a later one. For most
//! placements there is soon none, so millions are listed in milliseconds.

use fourmen_rules::{Board, MAX_MEN, Piece, Role, Square, Symmetry, squares_of};

pub(super) const MAX_AXES: usize = MAX_MEN - 2;

/// A square for each of [`Index::axes`](super::Index::axes); the rest is padding.
pub type Squares = [Square; MAX_AXES];

#[derive(Default)]
pub(super) struct Orbits {
    /// Ascending.
    pub firsts: Vec<Squares>,
    /// The placements in each.
    pub sizes: Vec<u8>,
}

struct Walk<'a> {
    axes: &'a [Piece],
    board: Board,
    symmetries: usize,
    orbits: Orbits,
}

impl Orbits {
    /// Identical men are neighbours among the `axes`. `group` starts with the identity.
    pub fn list(axes: &[Piece], board: Board, group: &[Symmetry]) -> Orbits {
        let mut walk = Walk {
            axes,
            board,
            symmetries: group.len(),
            orbits: Orbits::default(),
        };
        walk.place(Squares::default(), 0, 0, &group[1..]);
        walk.orbits
    }
}

impl Walk<'_> {
    /// Places the men from `axis` on. `ties` keep every earlier kind of man on its squares.
    fn place(&mut self, mut squares: Squares, axis: usize, occupied: u64, ties: &[Symmetry]) {
        let size = (self.symmetries / (ties.len() + 1)) as u8;
        let Some(&man) = self.axes.get(axis) else {
            self.orbits.firsts.push(squares);
            return self.orbits.sizes.push(size);
        };
        let alike = self.axes[..axis].iter().zip(squares);
        let alike = (alike.filter(|(other, _)| **other == man)).fold(0, |set, it| set | it.1.bit());
        let above = u64::MAX.unbounded_shl(u64::BITS - alike.leading_zeros());
        let free = squares_of(domain(self.board, man) & !occupied & above);
        if ties.is_empty() && axis + 1 == self.axes.len() {
            self.orbits.firsts.extend(free.map(|square| {
                squares[axis] = square;
                squares
            }));
            return self.orbits.sizes.resize(self.orbits.firsts.len(), size);
        }
        for square in free {
            squares[axis] = square;
            let occupied = occupied | square.bit();
            if self.axes.get(axis + 1) == Some(&man) {
                self.place(squares, axis + 1, occupied, ties);
            } else if let Some(ties) = self.still_tied(alike | square.bit(), ties) {
                self.place(squares, axis + 1, occupied, &ties);
            }
        }
    }

    /// Those that keep a `set` of identical men in place; `None` if one takes it to an earlier set.
    fn still_tied(&self, set: u64, ties: &[Symmetry]) -> Option<Vec<Symmetry>> {
        let mut tied = Vec::new();
        for &symmetry in ties {
            match symmetry.apply_to_set(self.board, set) ^ set {
                0 => tied.push(symmetry),
                differing if set & Square::first_of(differing).bit() == 0 => return None,
                _ => {}
            }
        }
        Some(tied)
    }
}

/// The squares on which a man may stand.
pub(super) fn domain(board: Board, man: Piece) -> u64 {
    if man.role == Role::Pawn {
        board.pawn_mask()
    } else {
        board.mask()
    }
}
