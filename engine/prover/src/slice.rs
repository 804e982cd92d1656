//! A slice: the positions with the pawns on the same squares and the same pieces anywhere.

use fourmen_kernel::layout::{Address, VectorSet, valid_cells};
use fourmen_machine::simd::Lanes;
use fourmen_rules::{
    Board, ByColor, Color, Material, NOT_FILE_A, NOT_FILE_H, Piece, Position, Role, Square,
    forward, squares_of,
};

/// No slice with more pieces is solved. One with a piece more is still laid out, to be looked into.
pub const MOST_PIECES: usize = 6;

/// Nor one with more blocks. A solve holds about 2.5 kB for each.
pub const MOST_BLOCKS: u64 = 500_000;

const DARK: u64 = 0xaa55_aa55_aa55_aa55;

/// What tells the pieces of one side apart: the role, and the squares that they can ever reach.
const KINDS: [(Role, u64); 5] = [
    (Role::Queen, u64::MAX),
    (Role::Rook, u64::MAX),
    (Role::Bishop, DARK),
    (Role::Bishop, !DARK),
    (Role::Knight, u64::MAX),
];

/// The square of each piece of a [`Layout`]. The last entry is [`SPARE`].
pub type Squares = [Square; 8];

/// The axis that no piece has.
pub const SPARE: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slice {
    pub pawns: [u64; 2],
    /// Four bits for each [`Kind`]: how many there are.
    pieces: u64,
}

/// One of the [`KINDS`], White's and then Black's.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind(u8);

impl Kind {
    pub fn of(piece: Piece, square: Square) -> Kind {
        let fits = |&(role, reach): &(Role, u64)| role == piece.role && reach & square.bit() != 0;
        let number = KINDS.iter().position(fits).expect("it is a piece");
        Kind((5 * piece.color as usize + number) as u8)
    }

    pub fn piece(self) -> Piece {
        let number = usize::from(self.0);
        KINDS[number % 5].0.of(Color::ALL[number / 5])
    }

    fn reach(self) -> u64 {
        KINDS[usize::from(self.0) % 5].1
    }

    fn unit(self) -> u64 {
        1 << (4 * self.0)
    }
}

impl Slice {
    pub fn of(position: &Position) -> Slice {
        let count = |kind: Kind| (position.set_of(kind.piece()) & kind.reach()).count_ones();
        Slice {
            pawns: Color::ALL.map(|color| position.set_of(Role::Pawn.of(color))),
            pieces: ((0..10).map(Kind).map(|it| u64::from(count(it)) * it.unit())).sum(),
        }
    }

    pub fn kinds(self) -> impl Iterator<Item = Kind> + Clone {
        let mut left = self.pieces;
        std::iter::from_fn(move || {
            let kind = (left != 0).then(|| Kind(left.trailing_zeros() as u8 / 4))?;
            left -= kind.unit();
            Some(kind)
        })
    }

    pub fn with(mut self, kind: Kind) -> Slice {
        self.pieces += kind.unit();
        self
    }

    pub fn without(mut self, kind: Kind) -> Slice {
        self.pieces -= kind.unit();
        self
    }

    #[inline(always)]
    pub fn pawns_of(self, color: Color) -> u64 {
        self.pawns[color as usize]
    }

    #[inline(always)]
    pub fn all_pawns(self) -> u64 {
        self.pawns[0] | self.pawns[1]
    }

    pub fn piece_count(self) -> usize {
        self.kinds().count()
    }

    pub fn is_bare(self, color: Color) -> bool {
        self.pawns_of(color) == 0 && self.kinds().all(|it| it.piece().color != color)
    }

    pub fn material(self) -> Material {
        Material::from_counts(|man| match man.role {
            Role::King => 1,
            Role::Pawn => self.pawns_of(man.color).count_ones() as u8,
            _ => self.kinds().filter(|it| it.piece() == man).count() as u8,
        })
    }

    /// A number that every exit lowers.
    pub fn stage(self) -> usize {
        let ranks = |color| squares_of(self.pawns_of(color)).map(Square::rank);
        let steps = (ranks(Color::White).map(|rank| 7 - rank)).chain(ranks(Color::Black));
        self.piece_count() + steps.map(|it| usize::from(it) + 1).sum::<usize>()
    }

    /// How many blocks each side to move has, the unused ones included.
    pub fn blocks(self, board: Board) -> u64 {
        let radices = self.kinds().map(|it| radix(self.domain(it, board)) as u64);
        radices.fold(1, u64::saturating_mul)
    }

    fn domain(self, kind: Kind, board: Board) -> u64 {
        kind.reach() & board.mask() & !self.all_pawns()
    }
}

/// Odd, or the blocks along an axis would all fall into the same few lines of the cache.
fn radix(domain: u64) -> usize {
    domain.count_ones() as usize | 1
}

/// Numbers the blocks of a slice. Each piece is an *axis*. Those of the side to move vary fastest, so
/// that the blocks which its moves reach are used together.
#[derive(Clone)]
pub struct Layout {
    pub board: Board,
    pub slice: Slice,
    pub kinds: [Kind; 8],
    pub pieces: [Piece; 8],
    pub domains: [u64; 8],
    pub axes: usize,
    white_axes: usize,
    /// By side to move, then by axis.
    pub strides: ByColor<[usize; 8]>,
}

impl Layout {
    pub fn new(slice: Slice, board: Board) -> Layout {
        let mut layout = Layout {
            board,
            slice,
            kinds: Default::default(),
            pieces: [Role::King.of(Color::White); 8],
            domains: [1; 8],
            axes: 0,
            white_axes: 0,
            strides: ByColor::default(),
        };
        for (axis, kind) in slice.kinds().enumerate() {
            (layout.kinds[axis], layout.pieces[axis]) = (kind, kind.piece());
            layout.domains[axis] = slice.domain(kind, board);
            layout.axes += 1;
            layout.white_axes += usize::from(kind.piece().color == Color::White);
        }
        for turn in Color::ALL {
            let mut stride = 1_usize;
            for axis in layout.order(turn) {
                layout.strides[turn][axis] = stride;
                stride = stride.saturating_mul(layout.radix(axis));
            }
        }
        layout
    }

    pub fn blocks(&self) -> usize {
        (0..self.axes).map(|axis| self.radix(axis)).product()
    }

    #[inline(always)]
    pub fn radix(&self, axis: usize) -> usize {
        radix(self.domains[axis])
    }

    #[inline(always)]
    pub fn axes_of(&self, color: Color) -> std::ops::Range<usize> {
        match color {
            Color::White => 0..self.white_axes,
            Color::Black => self.white_axes..self.axes,
        }
    }

    /// The axes from the fastest to the slowest.
    pub fn order(&self, turn: Color) -> impl Iterator<Item = usize> + use<> {
        self.axes_of(turn).chain(self.axes_of(!turn))
    }

    /// The digit of a square.
    #[inline(always)]
    pub fn place(&self, axis: usize, square: Square) -> usize {
        (self.domains[axis] & (square.bit() - 1)).count_ones() as usize
    }

    #[inline(always)]
    pub fn block(&self, turn: Color, squares: &Squares) -> usize {
        let mut block = 0;
        for (axis, &square) in squares.iter().enumerate().take(self.axes) {
            block += self.place(axis, square) * self.strides[turn][axis];
        }
        block
    }

    /// The squares of the pawns and pieces.
    #[inline(always)]
    pub fn occupied(&self, squares: &Squares) -> u64 {
        let pieces = squares.iter().take(self.axes);
        pieces.fold(self.slice.all_pawns(), |set, square| set | square.bit())
    }

    /// The cells of a block that are legal positions.
    #[inline(always)]
    pub fn valid<V: Lanes>(&self, turn: Color, squares: &Squares) -> VectorSet<V> {
        let ahead = forward(turn, self.slice.pawns_of(turn));
        let safe = !((ahead << 1) & NOT_FILE_A | (ahead >> 1) & NOT_FILE_H);
        let pieces = self.axes_of(turn).map(|it| (squares[it], self.pieces[it]));
        valid_cells(self.board, turn, self.occupied(squares), pieces)
            & kings_within(!turn, safe, u64::MAX)
    }

    /// Where a position of the slice is. Its rights are left out.
    pub fn address(&self, position: &Position) -> Address {
        let (mut squares, mut left) = (Squares::default(), u64::MAX);
        for (axis, square) in squares.iter_mut().enumerate().take(self.axes) {
            let candidates = position.set_of(self.pieces[axis]) & self.domains[axis];
            *square = Square::first_of(candidates & left);
            left ^= square.bit();
        }
        Address {
            turn: position.turn(),
            block: self.block(position.turn(), &squares),
            kings: Color::ALL.map(|color| position.king(color)),
        }
    }

    /// The blocks that hold a position: several, if it has identical pieces.
    pub fn placements_of(&self, position: &Position) -> Vec<Squares> {
        (0..self.axes).fold(vec![Squares::default()], |shorter, axis| {
            let candidates = squares_of(position.set_of(self.pieces[axis]) & self.domains[axis]);
            let longer = shorter.into_iter().flat_map(|mut squares| {
                let unused = candidates
                    .clone()
                    .filter(move |it| !squares[..axis].contains(it));
                unused.map(move |square| {
                    squares[axis] = square;
                    squares
                })
            });
            longer.collect()
        })
    }

    /// The men of a block other than the kings.
    pub fn men(&self, squares: &Squares) -> impl Iterator<Item = (Square, Piece)> + Clone + use<> {
        let slice = self.slice;
        let pawns = move |color| {
            squares_of(slice.pawns_of(color)).map(move |at| (at, Role::Pawn.of(color)))
        };
        let pieces = (*squares).into_iter().zip(self.pieces).take(self.axes);
        pieces.chain(pawns(Color::White)).chain(pawns(Color::Black))
    }

    /// The position in a cell, if it is legal.
    pub fn position(&self, turn: Color, squares: &Squares, kings: [Square; 2]) -> Option<Position> {
        let kings = Color::ALL.map(|color| (kings[color as usize], Role::King.of(color)));
        Position::new(self.board, turn, self.men(squares).chain(kings)).ok()
    }
}

/// The cells with the king of `color` on one set of squares, and the other king on another.
#[inline(always)]
pub fn kings_within<V: Lanes>(color: Color, own: u64, other: u64) -> VectorSet<V> {
    match color {
        Color::White => VectorSet::product(own, other),
        Color::Black => VectorSet::product(other, own),
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn slice(fen: &str) -> Slice {
        Slice::of(&fen.parse().unwrap())
    }

    #[test]
    fn a_slice_has_the_men_of_its_positions_and_a_bishop_has_half_the_squares() {
        let slice = slice("k7/p7/n7/8/8/8/PP6/KBB5 w");
        assert_eq!(slice.material().to_string(), "KBBPPvKNP");
        assert_eq!(slice.blocks(Board::STANDARD), 31 * 31 * 61);
    }
}
