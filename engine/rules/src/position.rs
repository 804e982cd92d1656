//! A legal position.

use super::attacks::{attacks, king_ring};
use super::board::{Board, Square, squares_of};
use super::by_color::ByColor;
use super::material::{MAX_MEN_IN_PLAY, Material};
use super::moves::Move;
use super::piece::{Color, Piece, Role};
use super::symmetry::Symmetry;
use crate::PositionError;

/// Men on a board, a side to move, and the rights to castle and to capture en passant. Every value of
/// this type is legal, though it need not be reachable. A [`Game`](super::Game) adds the clock.
///
/// It parses from FEN and displays as FEN; the FEN gives the size of the board.
///
/// ```
/// # use fourmen_engine::chess::Position;
/// let position: Position = "k3/2K1/1Q2/4 w".parse()?;
/// assert_eq!(position.board().to_string(), "4x4");
/// assert!(position.legal_moves().into_iter().any(|mv| position.play(mv).is_checkmate()));
/// # Ok::<(), fourmen_engine::chess::PositionError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    pub(crate) turn: Color,
    by_color: [u64; 2],
    by_role: [u64; 6],
    /// Set only where an en passant capture is legal, so that equal positions compare equal.
    pub(crate) en_passant: Option<Square>,
    /// A bit for the file of each rook that may still castle.
    pub(crate) castling: ByColor<u8>,
}

impl Position {
    /// The position with these men and no rights, or the reason why it is illegal.
    pub fn new(
        board: Board,
        turn: Color,
        men: impl IntoIterator<Item = (Square, Piece)>,
    ) -> Result<Position, PositionError> {
        let mut position = Position {
            board,
            turn,
            by_color: [0; 2],
            by_role: [0; 6],
            en_passant: None,
            castling: ByColor::default(),
        };
        for (square, man) in men {
            if !board.contains(square) {
                return Err(PositionError::OffBoard(square, board));
            } else if position.occupied() & square.bit() != 0 {
                return Err(PositionError::SharedSquare(square));
            } else if man.role == Role::Pawn && board.pawn_mask() & square.bit() == 0 {
                return Err(PositionError::PawnOnEndRank(square));
            }
            position.put(square, man);
        }
        for color in Color::ALL {
            match position.set_of(Role::King.of(color)).count_ones() {
                0 => return Err(PositionError::MissingKing(color)),
                1 => {}
                _ => return Err(PositionError::ExtraKing(color)),
            }
        }
        if position.occupied().count_ones() as usize > MAX_MEN_IN_PLAY {
            return Err(PositionError::Overcrowded);
        } else if king_ring(position.king(turn)) & position.king(!turn).bit() != 0 {
            return Err(PositionError::KingsTouch);
        } else if position.is_attacked(!turn) {
            return Err(PositionError::WrongSideInCheck(!turn));
        }
        Ok(position)
    }

    /// The board.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The men on the board.
    pub fn material(&self) -> Material {
        Material::from_counts(|man| self.set_of(man).count_ones() as u8)
    }

    /// The men with their squares, by square.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + Clone + use<> {
        let position = *self;
        squares_of(self.occupied()).filter_map(move |at| Some((at, position.piece_at(at)?)))
    }

    /// The squares of the men, in the order of [`Material::pieces`]; those of identical men ascend.
    pub fn squares(&self) -> Vec<Square> {
        let mut men = Vec::from_iter(self.material().pieces());
        men.dedup();
        let each = men.into_iter().map(|man| squares_of(self.set_of(man)));
        each.flatten().collect()
    }

    /// A different man of the kind that each wish names, on one of its squares. Of all ways, the first wish
    /// gets the lowest square, and so on.
    #[doc(hidden)]
    pub fn first_fit(&self, wishes: &[(Piece, u64)]) -> Option<Vec<Square>> {
        let Some((&(man, squares), rest)) = wishes.split_first() else {
            return Some(Vec::new());
        };
        squares_of(self.set_of(man) & squares).find_map(|square| {
            let mut others = *self;
            others.clear(square.bit());
            let mut fit = others.first_fit(rest)?;
            fit.insert(0, square);
            Some(fit)
        })
    }

    /// The man on `square`.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = Color::ALL
            .into_iter()
            .find(|&color| self.side(color) & square.bit() != 0)?;
        let role = Role::ALL
            .into_iter()
            .find(|&r| self.by_role[r as usize] & square.bit() != 0)?;
        Some(role.of(color))
    }

    /// The square on which a pawn can legally capture en passant.
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The same position with no right to capture en passant.
    #[doc(hidden)]
    #[must_use]
    pub fn without_en_passant(&self) -> Position {
        Position {
            en_passant: None,
            ..*self
        }
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        self.is_attacked(self.turn)
    }

    /// Whether no play can end in mate: the kings have one knight beside them, or only bishops on
    /// squares of one colour. Tables keep the narrower [`Material::is_dead`].
    pub fn is_dead(&self) -> bool {
        const DARK: u64 = 0xaa55_aa55_aa55_aa55;
        let [kings, _, _, bishops, knights, _] = self.by_role;
        let others = self.occupied() & !kings;
        others == knights && knights.count_ones() == 1
            || others == bishops && (bishops & DARK == 0 || bishops & !DARK == 0)
    }

    /// Whether it has a right to castle or to capture en passant, and so no place in a table.
    #[inline]
    pub fn has_rights(&self) -> bool {
        self.en_passant.is_some() || self.has_castling()
    }

    /// By how many pawns' worth of men the side to move leads.
    #[doc(hidden)]
    pub fn lead(&self) -> i32 {
        let count = |role: Role, color| self.set_of(role.of(color)).count_ones() as i32;
        let more = |role| count(role, self.turn) - count(role, !self.turn);
        Role::ALL.into_iter().map(|it| it.worth() * more(it)).sum()
    }

    /// A number that every capture and pawn move lowers, and no other move changes.
    #[doc(hidden)]
    pub fn stage(&self) -> u32 {
        let ranks = |color| squares_of(self.set_of(Role::Pawn.of(color))).map(Square::rank);
        let steps_left = (ranks(Color::White).map(|rank| 7 - rank)).chain(ranks(Color::Black));
        self.occupied().count_ones() + steps_left.map(u32::from).sum::<u32>()
    }

    /// The same position seen from the other side: colours swapped and ranks mirrored.
    pub fn flipped(&self) -> Position {
        let mirrored = self.mirrored(Symmetry::RANKS);
        Position {
            turn: !self.turn,
            by_color: [mirrored.by_color[1], mirrored.by_color[0]],
            castling: ByColor::new(self.castling[Color::Black], self.castling[Color::White]),
            ..mirrored
        }
    }

    /// The one of its mirror images that stands for them all: White's king is as near a1 as it can
    /// be. Pawns allow only the mirroring of the files, and a right to castle none. The colours stay.
    ///
    /// ```
    /// # use fourmen_engine::chess::Position;
    /// let position: Position = "2RK/4/4/k3 w".parse()?;
    /// assert_eq!(position.canonical().epd(), "3k/4/4/KR2 w - -");
    /// # Ok::<(), fourmen_engine::chess::PositionError>(())
    /// ```
    #[must_use]
    pub fn canonical(&self) -> Position {
        if self.has_castling() {
            return *self;
        }
        let images = Symmetry::group(self.material(), self.board).map(|it| self.mirrored(it));
        let order = |it: &Position| {
            (
                it.king(Color::White),
                it.by_color,
                it.by_role,
                it.en_passant,
            )
        };
        images.min_by_key(order).unwrap_or(*self)
    }

    /// The same men with the other side to move, if that is legal.
    pub fn passed(&self) -> Option<Position> {
        (!self.is_check()).then_some(Position {
            turn: !self.turn,
            en_passant: None,
            ..*self
        })
    }

    /// The same position with the man on `from` put on `to`, if that is legal. It keeps the rights to
    /// castle that are not that man's.
    pub fn relocated(&self, from: Square, to: Square) -> Option<Position> {
        let men = (self.pieces()).map(|(at, man)| (if at == from { to } else { at }, man));
        let mut moved = Position::new(self.board, self.turn, men).ok()?;
        moved.lose_castling(self, Move::new(from, to));
        Some(if from == to { *self } else { moved })
    }

    /// The same men with White's king and Black's on other squares, which the caller knows to be legal.
    #[inline]
    #[doc(hidden)]
    #[must_use]
    pub fn with_kings(mut self, kings: [Square; 2]) -> Position {
        self.clear(self.by_role[Role::King as usize]);
        (Color::ALL.into_iter())
            .for_each(|color| self.put(kings[color as usize], Role::King.of(color)));
        self
    }

    fn mirrored(&self, symmetry: Symmetry) -> Position {
        let mirror = |set: u64| symmetry.apply_to_set(self.board, set);
        Position {
            by_color: self.by_color.map(mirror),
            by_role: self.by_role.map(mirror),
            en_passant: (self.en_passant).map(|square| symmetry.apply(self.board, square)),
            ..*self
        }
    }

    #[inline]
    #[doc(hidden)]
    pub fn king(&self, color: Color) -> Square {
        Square::first_of(self.set_of(Role::King.of(color)))
    }

    #[inline]
    #[doc(hidden)]
    pub fn set_of(&self, man: Piece) -> u64 {
        self.side(man.color) & self.by_role[man.role as usize]
    }

    /// The men of both sides, in the order of [`Role::ALL`].
    #[inline]
    pub(crate) fn by_role(&self) -> [u64; 6] {
        self.by_role
    }

    pub(crate) fn side(&self, color: Color) -> u64 {
        self.by_color[color as usize]
    }

    #[doc(hidden)]
    pub fn occupied(&self) -> u64 {
        self.by_color[0] | self.by_color[1]
    }

    /// Whether the king of `color` is attacked.
    pub(crate) fn is_attacked(&self, color: Color) -> bool {
        let king = self.king(color);
        Role::ALL.into_iter().any(|role| {
            let enemies = self.set_of(role.of(!color));
            enemies != 0 && attacks(role.of(color), king, self.occupied()) & enemies != 0
        })
    }

    pub(crate) fn put(&mut self, square: Square, man: Piece) {
        self.by_color[man.color as usize] |= square.bit();
        self.by_role[man.role as usize] |= square.bit();
    }

    pub(crate) fn clear(&mut self, squares: u64) {
        self.by_color = self.by_color.map(|set| set & !squares);
        self.by_role = self.by_role.map(|set| set & !squares);
    }
}
