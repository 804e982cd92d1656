//! Men on a board, and what a move does to them.

use std::fmt;

use super::Error;

/// The most men a position holds, kings included.
pub(super) const FULL_SET: usize = 32;

/// The most men in a position that is to be valued. More would overflow the keys.
pub(super) const MAX_MEN: usize = 10;

/// A placement, the side to move and any en passant right.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub(super) board: Board,
    pub(super) to_move: Color,
    /// The square a pawn has just passed over, if it may be taken there.
    pub(super) en_passant: Option<Square>,
    /// By rank, then file.
    mailbox: [[Option<Man>; 8]; 8],
    /// The first `count` entries are the men of the mailbox, in table order.
    men: [(Man, Square); FULL_SET],
    count: usize,
}

impl Position {
    /// `None` if two men share a square. The white king comes first and the black king last.
    pub(super) fn new(
        board: Board,
        to_move: Color,
        men: impl IntoIterator<Item = (Man, Square)>,
    ) -> Option<Position> {
        let mut position = Position {
            board,
            to_move,
            en_passant: None,
            mailbox: [[None; 8]; 8],
            men: [(Man::king(Color::White), Square { rank: 0, file: 0 }); FULL_SET],
            count: 0,
        };
        for (man, square) in men {
            if position.cell(square).replace(man).is_some() {
                return None;
            }
            position.men[position.count] = (man, square);
            position.count += 1;
        }
        position.sort_men();
        Some(position)
    }

    /// The side to move.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// The men in table order: white king, White's others, Black's others, black king.
    #[inline]
    pub fn men(&self) -> &[(Man, Square)] {
        &self.men[..self.count]
    }

    /// The man on a square.
    #[inline]
    pub fn at(&self, square: Square) -> Option<Man> {
        self.mailbox[square.rank as usize][square.file as usize]
    }

    /// Where a side's king stands.
    #[inline]
    pub fn king(&self, color: Color) -> Square {
        match color {
            Color::White => self.men[0].1,
            Color::Black => self.men[self.count - 1].1,
        }
    }

    /// Equal only for equal positions of up to ten men, who take 111 bits. The width leads and is
    /// never zero, so fewer men give a smaller key.
    pub(super) fn key(&self) -> u128 {
        let mut key = 0;
        let mut push = |bits: u32, field: u8| key = key << bits | u128::from(field);
        push(3, self.board.width as u8 - 2);
        push(3, self.board.height as u8 - 2);
        push(1, self.to_move as u8);
        push(4, self.en_passant.map_or(8, |at| at.file as u8));
        for &(man, at) in self.men() {
            push(1, man.color as u8);
            push(3, man.kind as u8);
            push(6, self.board.number(at) as u8);
        }
        key
    }

    /// Makes a move, leaving no en passant right.
    #[inline]
    pub(super) fn play(&mut self, played: Move) {
        if let Some(victim) = played.captures {
            let slot = self.slot(victim);
            self.men.copy_within(slot + 1..self.count, slot);
            self.count -= 1;
            *self.cell(victim) = None;
        }
        let man = Man {
            kind: played.promotion.unwrap_or(played.man.kind),
            ..played.man
        };
        let slot = self.slot(played.from);
        self.men[slot] = (man, played.to);
        *self.cell(played.from) = None;
        *self.cell(played.to) = Some(man);
        self.sort_one(slot);
        self.to_move = self.to_move.opponent();
        self.en_passant = None;
    }

    #[inline]
    fn cell(&mut self, square: Square) -> &mut Option<Man> {
        &mut self.mailbox[square.rank as usize][square.file as usize]
    }

    #[inline]
    fn slot(&self, square: Square) -> usize {
        let slot = self.men().iter().position(|&(_, at)| at == square);
        slot.expect("moves start from men and capture men")
    }

    /// The kings never leave the two ends of the list.
    #[inline]
    fn sort_men(&mut self) {
        self.men[1..self.count - 1].sort_unstable();
    }

    /// Like [`Position::sort_men`] where only one man is out of place, and faster with many men.
    #[inline]
    fn sort_one(&mut self, mut slot: usize) {
        if self.men[slot].0.kind == Kind::King {
            return;
        }
        while slot > 1 && self.men[slot] < self.men[slot - 1] {
            self.men.swap(slot, slot - 1);
            slot -= 1;
        }
        while slot + 2 < self.count && self.men[slot] > self.men[slot + 1] {
            self.men.swap(slot, slot + 1);
            slot += 1;
        }
    }
}

/// One move. It prints in UCI notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The man that moves.
    pub man: Man,
    /// Where it stood.
    pub from: Square,
    /// Where it goes.
    pub to: Square,
    /// Where the captured man stood: `to`, except en passant.
    pub captures: Option<Square>,
    /// What a pawn becomes.
    pub promotion: Option<Kind>,
    /// The square that a double step passes over.
    pub passes: Option<Square>,
}

impl Move {
    pub(super) fn changes_material(self) -> bool {
        self.captures.is_some() || self.promotion.is_some()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)?;
        match self.promotion {
            Some(kind) => write!(f, "{}", kind.letter().to_ascii_lowercase()),
            None => Ok(()),
        }
    }
}

/// The size of a board. It prints as `WxH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Board {
    /// The number of files.
    pub width: i8,
    /// The number of ranks.
    pub height: i8,
}

impl Board {
    pub(super) fn new(width: usize, height: usize) -> Result<Board, Error> {
        if !(3..=8).contains(&width) || !(3..=8).contains(&height) {
            return Err(Error(format!(
                "a board has 3 to 8 files and 3 to 8 ranks, not {width}x{height}"
            )));
        }
        Ok(Board {
            width: width as i8,
            height: height as i8,
        })
    }

    /// The square on a file and rank, or `None` beyond the edge.
    #[inline]
    pub fn square(self, file: i8, rank: i8) -> Option<Square> {
        let inside = (0..self.width).contains(&file) && (0..self.height).contains(&rank);
        inside.then_some(Square { rank, file })
    }

    /// All squares in ascending order: a1, b1 and so on.
    pub(super) fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.height)
            .flat_map(move |rank| (0..self.width).map(move |file| Square { rank, file }))
    }

    /// A square's place in [`Board::squares`].
    pub(super) fn number(self, square: Square) -> usize {
        (square.rank * self.width + square.file) as usize
    }

    /// Whether a square is on the first or the last rank.
    #[inline]
    pub(super) fn is_end_rank(self, square: Square) -> bool {
        square.rank == 0 || square.rank == self.height - 1
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A square. Squares order as their numbers do, and print as `a1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Square {
    /// From 0, White's end.
    pub rank: i8,
    /// From 0, the a-file.
    pub file: i8,
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file as u8), self.rank + 1)
    }
}

/// A king, piece or pawn of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Man {
    /// Its side.
    pub color: Color,
    /// How it moves.
    pub kind: Kind,
}

impl Man {
    /// Its FEN letter: upper case for White.
    pub fn letter(self) -> char {
        match self.color {
            Color::White => self.kind.letter(),
            Color::Black => self.kind.letter().to_ascii_lowercase(),
        }
    }

    /// Sorts men into table order.
    pub(super) fn table_order(self) -> (bool, Man) {
        (self == Man::king(Color::Black), self)
    }

    pub(super) fn king(color: Color) -> Man {
        let kind = Kind::King;
        Man { color, kind }
    }
}

/// A side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Color {
    /// Plays up the board.
    White,
    /// Plays down the board.
    Black,
}

impl Color {
    /// The other side.
    pub fn opponent(self) -> Color {
        match self {
            Color::White => Color::Black,
            Color::Black => Color::White,
        }
    }

    /// The change of rank when this side's pawn steps.
    pub(super) fn forward(self) -> i8 {
        match self {
            Color::White => 1,
            Color::Black => -1,
        }
    }
}

/// A kind of man, in the order materials are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// K
    King,
    /// Q
    Queen,
    /// R
    Rook,
    /// B
    Bishop,
    /// N
    Knight,
    /// P
    Pawn,
}

impl Kind {
    /// Reads a letter of either case.
    pub(super) fn from_letter(letter: char) -> Option<Kind> {
        use Kind::{Bishop, King, Knight, Pawn, Queen, Rook};
        [King, Queen, Rook, Bishop, Knight, Pawn]
            .into_iter()
            .find(|kind| kind.letter() == letter.to_ascii_uppercase())
    }

    pub(super) fn letter(self) -> char {
        char::from(b"KQRBNP"[self as usize])
    }
}
