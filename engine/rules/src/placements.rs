//! The positions of a table, numbered as the value stream orders them.

use super::board::{Board, Square, squares_of};
use super::material::{Material, choose};
use super::piece::{Color, Piece};
use super::position::Position;
use crate::Error;

/// Every side to move and square for each man, valid or not, with identical men unordered.
///
/// ```
/// # use fourmen_engine::chess::{Board, Placements};
/// let placements = Placements::new("KBBK".parse()?, Board::STANDARD)?;
/// assert_eq!(placements.count(), 16_515_072);
/// let (turn, squares) = placements.get(1_000_000).unwrap();
/// assert_eq!(placements.index_of(turn, &squares), Some(1_000_000));
/// # Ok::<(), fourmen_engine::chess::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Placements {
    material: Material,
    board: Board,
    men: Vec<Piece>,
    groups: Vec<Group>,
}

/// The ways to place some identical men.
#[derive(Clone, Debug)]
struct Group {
    size: usize,
    /// The ascending tuples of `size` squares, in order, end to end.
    tuples: Vec<Square>,
    count: u64,
}

impl Placements {
    /// The positions of `material` on `board`, unless it has too many men.
    pub fn new(material: Material, board: Board) -> Result<Placements, Error> {
        Ok(Placements::of_table(material.within_limit()?, board))
    }

    #[doc(hidden)]
    pub fn of_table(material: Material, board: Board) -> Placements {
        let men: Vec<Piece> = material.pieces().collect();
        let groups = men
            .chunk_by(Piece::eq)
            .map(|run| Group::new(board, run.len()))
            .collect();
        Placements {
            material,
            board,
            men,
            groups,
        }
    }

    /// How many there are.
    pub fn count(&self) -> u64 {
        self.material.positions(self.board)
    }

    /// The side to move and the squares, in the order of [`Material::pieces`], at `index`.
    pub fn get(&self, mut index: u64) -> Option<(Color, Vec<Square>)> {
        let mut squares = vec![Square::default(); self.men.len()];
        let mut end = squares.len();
        for group in self.groups.iter().rev() {
            let start = (index % group.count) as usize * group.size;
            squares[end - group.size..end].copy_from_slice(&group.tuples[start..][..group.size]);
            index /= group.count;
            end -= group.size;
        }
        Some((*Color::ALL.get(usize::try_from(index).ok()?)?, squares))
    }

    /// The inverse of [`Placements::get`]. Identical men may come in any order, but not on one
    /// square; that, a square off the board or a wrong number of squares gives `None`.
    pub fn index_of(&self, turn: Color, squares: &[Square]) -> Option<u64> {
        if squares.len() != self.men.len() {
            return None;
        }
        let mut squares = squares.iter();
        self.groups.iter().try_fold(turn as u64, |index, group| {
            let set = squares
                .by_ref()
                .take(group.size)
                .fold(0, |set, square| set | square.bit());
            Some(index * group.count + group.place_of(self.board, set)?)
        })
    }

    /// The position at `index`, or `None` if that is invalid or past the end.
    pub fn position(&self, index: u64) -> Option<Position> {
        let (turn, squares) = self.get(index)?;
        Position::new(
            self.board,
            turn,
            squares.into_iter().zip(self.men.iter().copied()),
        )
        .ok()
    }

    /// The `n`th of some indices that lie evenly over them all, however many are taken.
    #[doc(hidden)]
    pub fn scattered(&self, n: u64) -> u64 {
        // 2^64 over the golden ratio: its multiples never fall near each other.
        const STEP: u64 = 0x9E37_79B9_7F4A_7C15;
        ((u128::from(n.wrapping_mul(STEP)) * u128::from(self.count())) >> 64) as u64
    }

    /// Visits, in order, each placement of the men that stand between the kings in a table.
    #[doc(hidden)]
    pub fn for_each_between_kings(&self, mut visit: impl FnMut(&[Square])) {
        fn walk(groups: &[Group], squares: &mut Vec<Square>, visit: &mut impl FnMut(&[Square])) {
            let Some((group, inner)) = groups.split_first() else {
                return visit(squares);
            };
            for tuple in group.tuples.chunks(group.size) {
                squares.extend_from_slice(tuple);
                walk(inner, squares, visit);
                squares.truncate(squares.len() - group.size);
            }
        }
        walk(
            &self.groups[1..self.groups.len() - 1],
            &mut Vec::new(),
            &mut visit,
        );
    }
}

impl Group {
    fn new(board: Board, size: usize) -> Group {
        fn extend(board: Board, size: usize, tuple: &mut Vec<Square>, tuples: &mut Vec<Square>) {
            if tuple.len() == size {
                return tuples.extend_from_slice(tuple);
            }
            for number in tuple.last().map_or(0, |&last| board.number(last) + 1)..board.area() {
                tuple.push(board.square(number));
                extend(board, size, tuple, tuples);
                tuple.pop();
            }
        }
        let mut tuples = Vec::new();
        extend(board, size, &mut Vec::new(), &mut tuples);
        Group {
            size,
            tuples,
            count: choose(board.area(), size),
        }
    }

    fn place_of(&self, board: Board, set: u64) -> Option<u64> {
        if (set & board.mask()).count_ones() as usize != self.size {
            return None;
        }
        // Count the later tuples: each agrees with this one up to some man and then stands higher.
        let later = squares_of(set).enumerate();
        let later = later.map(|(i, at)| choose(board.area() - 1 - board.number(at), self.size - i));
        Some(self.count - 1 - later.sum::<u64>())
    }
}
