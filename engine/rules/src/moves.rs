//! Legal moves, one position at a time: for probing, playing and the audit. The solver has its own.

use std::fmt;

use super::attacks::{attacks, forward, pawn_pushes};
use super::board::{Square, squares_of};
use super::by_color::ByColor;
use super::piece::{Piece, Role};
use super::position::Position;
use crate::Error;

/// A move. It displays in UCI notation, such as `e7e8q`. A castling is the king's move, `e1g1`, or
/// where only Chess960 has it the king's move onto its rook, `c1b1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    from: Square,
    to: Square,
    promotion: Option<Role>,
}

impl Move {
    pub(crate) fn new(from: Square, to: Square) -> Move {
        let promotion = None;
        Move {
            from,
            to,
            promotion,
        }
    }

    /// The square that the man leaves.
    pub fn from(self) -> Square {
        self.from
    }

    /// The square that it lands on.
    pub fn to(self) -> Square {
        self.to
    }

    /// What a pawn promotes to.
    pub fn promotion(self) -> Option<Role> {
        self.promotion
    }

    /// A key that sorts moves as their UCI text sorts.
    #[doc(hidden)]
    #[inline]
    pub fn uci_order(self) -> u32 {
        let [from, to] = [self.from, self.to].map(|it| 8 * it.file() + it.rank());
        u32::from_be_bytes([0, from, to, self.promotion.map_or(0, |it| it.char() as u8)])
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)?;
        self.promotion.map_or(Ok(()), |role| {
            write!(f, "{}", role.char().to_ascii_lowercase())
        })
    }
}

/// A move of a line of best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineMove {
    /// The move.
    pub mv: Move,
    /// Whether there is a choice, and all other moves give away the win or the draw.
    pub is_only_move: bool,
}

impl LineMove {
    #[doc(hidden)]
    pub fn new(mv: Move, is_only_move: bool) -> LineMove {
        LineMove { mv, is_only_move }
    }
}

impl Position {
    /// Every legal move, be the position [dead](Position::is_dead) or not.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.for_each_move(|mv, _| moves.push(mv));
        moves
    }

    /// The position after a move from [`Position::legal_moves`].
    ///
    /// # Panics
    /// If the move is not legal here; [`Position::try_play`] returns an error instead.
    #[must_use]
    pub fn play(&self, mv: Move) -> Position {
        self.try_play(mv).unwrap_or_else(|error| panic!("{error}"))
    }

    /// The position after `mv`, if that move is legal here.
    pub fn try_play(&self, mv: Move) -> Result<Position, Error> {
        let mut result = None;
        if let Some(man) = self.piece_at(mv.from).filter(|man| man.color == self.turn) {
            self.for_each_move_of(man, mv.from, mv.to.bit(), &mut |legal, after| {
                result = result.or((legal == mv).then_some(after));
            });
        }
        result.ok_or(Error::IllegalMove(mv))
    }

    /// Whether a legal move is a capture or a pawn's, and so starts the fifty-move clock again.
    pub fn is_zeroing(&self, mv: Move) -> bool {
        let pawns = self.set_of(Role::Pawn.of(self.turn));
        pawns & mv.from.bit() != 0 || self.side(!self.turn) & mv.to.bit() != 0
    }

    /// Whether the side to move is mated.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && !self.can_move()
    }

    #[doc(hidden)]
    pub fn has_mate_in_one(&self) -> bool {
        let mut found = false;
        self.for_each_check(|_, after| found = found || !after.can_move());
        found
    }

    /// Whether the side to move is not in check and none of its men can move.
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && !self.can_move()
    }

    /// Calls `visit` with each move and the position after it.
    #[doc(hidden)]
    pub fn for_each_move(&self, visit: impl FnMut(Move, Position)) {
        self.for_each_move_to(u64::MAX, visit);
    }

    /// The same for the captures alone.
    #[doc(hidden)]
    pub fn for_each_capture(&self, mut visit: impl FnMut(Position)) {
        let (victims, pawns) = (self.side(!self.turn), self.set_of(Role::Pawn.of(self.turn)));
        let squares = victims | self.en_passant.map_or(0, Square::bit);
        self.for_each_move_to(squares, |mv, after| {
            if victims & mv.to.bit() != 0 || pawns & mv.from.bit() != 0 {
                visit(after);
            }
        });
    }

    /// The same for the moves that give check.
    #[doc(hidden)]
    pub fn for_each_check(&self, mut visit: impl FnMut(Move, Position)) {
        let (king, occupied) = (self.king(!self.turn), self.occupied());
        let blockers = attacks(Role::Queen.of(self.turn), king, occupied);
        let special = !self.board().pawn_mask() | self.en_passant.map_or(0, Square::bit);
        for man in Role::ALL.map(|role| role.of(self.turn)) {
            for from in squares_of(self.set_of(man)) {
                let squares = match man.role {
                    _ if blockers & from.bit() != 0 => u64::MAX,
                    Role::King if self.may_castle(self.turn) => u64::MAX,
                    Role::King => 0,
                    Role::Pawn => attacks(Role::Pawn.of(!self.turn), king, 0) | special,
                    _ => attacks(man, king, occupied),
                };
                self.for_each_move_of(man, from, squares, &mut |mv, after| {
                    if after.is_check() {
                        visit(mv, after);
                    }
                });
            }
        }
    }

    /// The same for the captures and the pawns' moves.
    #[doc(hidden)]
    pub fn for_each_zeroing_move(&self, mut visit: impl FnMut(Position)) {
        for man in Role::ALL.map(|role| role.of(self.turn)) {
            let squares = if man.role == Role::Pawn {
                u64::MAX
            } else {
                self.side(!self.turn)
            };
            for from in squares_of(self.set_of(man)) {
                self.for_each_move_of(man, from, squares, &mut |_, after| visit(after));
            }
        }
    }

    /// Each position with the same rights from which a move that is not zeroing leads here.
    #[doc(hidden)]
    pub fn predecessors(&self) -> impl Iterator<Item = Position> {
        let can_go_back =
            |(_, man): &(Square, Piece)| man.color != self.turn && man.role != Role::Pawn;
        self.pieces()
            .filter(can_go_back)
            .flat_map(move |(to, man)| {
                let empty =
                    attacks(man, to, self.occupied()) & self.board().mask() & !self.occupied();
                squares_of(empty).filter_map(move |from| {
                    let mut before = *self;
                    before.clear(to.bit());
                    before.put(from, man);
                    before.turn = man.color;
                    before.lose_castling(self, Move::new(to, from));
                    (before.castling == self.castling && !before.is_attacked(self.turn))
                        .then_some(before)
                })
            })
    }

    pub(super) fn for_each_move_to(&self, squares: u64, mut visit: impl FnMut(Move, Position)) {
        for man in Role::ALL.map(|role| role.of(self.turn)) {
            for from in squares_of(self.set_of(man)) {
                self.for_each_move_of(man, from, squares, &mut visit);
            }
        }
    }

    /// Grants the right to capture en passant on `square`, if there is such a capture.
    pub(crate) fn with_en_passant(self, square: Square) -> Position {
        let (pawn, victim) = (Role::Pawn.of(self.turn), Role::Pawn.of(!self.turn));
        let vacated = square.bit() | forward(self.turn, square.bit());
        let follows_double_step = self.board().height() == 8
            && square.rank() == ByColor::new(5, 2)[self.turn]
            && self.occupied() & vacated == 0
            && self.set_of(victim) & forward(!self.turn, square.bit()) != 0;
        let mut granted = self;
        granted.en_passant = Some(square);
        let can_capture = |from| granted.after(pawn, Move::new(from, square));
        let mut capturers = squares_of(attacks(victim, square, 0) & self.set_of(pawn));
        if follows_double_step && capturers.any(|from| can_capture(from).is_some()) {
            granted
        } else {
            self
        }
    }

    /// Whether there is a legal move.
    #[doc(hidden)]
    pub fn can_move(&self) -> bool {
        let (king, mut found) = (self.king(self.turn), false);
        // Most often one of the king's first steps settles it.
        let steps = attacks(Role::King.of(self.turn), king, 0)
            & self.board().mask()
            & !self.side(self.turn);
        squares_of(steps).any(|to| {
            self.after(Role::King.of(self.turn), Move::new(king, to))
                .is_some()
        }) || {
            self.for_each_move(|_, _| found = true);
            found
        }
    }

    fn for_each_move_of(
        &self,
        man: Piece,
        from: Square,
        wanted: u64,
        visit: &mut impl FnMut(Move, Position),
    ) {
        let board = self.board();
        let mut targets = attacks(man, from, self.occupied()) & !self.side(self.turn);
        if man.role == Role::Pawn {
            targets &= self.side(!self.turn) | self.en_passant.map_or(0, Square::bit);
            targets |= pawn_pushes(board, self.turn, from, self.occupied());
        }
        for to in squares_of(targets & board.mask() & wanted) {
            let mut try_move = |promotion| {
                let mv = Move {
                    from,
                    to,
                    promotion,
                };
                if let Some(after) = self.after(man, mv) {
                    visit(mv, after);
                }
            };
            if man.role == Role::Pawn && board.pawn_mask() & to.bit() == 0 {
                Role::PROMOTIONS
                    .into_iter()
                    .for_each(|role| try_move(Some(role)));
            } else {
                try_move(None);
            }
        }
        if man.role == Role::King && self.may_castle(self.turn) {
            let castlings = self.castlings().filter(|(mv, _)| wanted & mv.to.bit() != 0);
            castlings.for_each(|(mv, after)| visit(mv, after));
        }
    }

    /// The position after `man` makes `mv`, unless that leaves its king in check.
    fn after(&self, man: Piece, mv: Move) -> Option<Position> {
        let is_pawn = man.role == Role::Pawn;
        let behind_target = forward(!self.turn, mv.to.bit());
        let mut next = *self;
        next.clear(mv.from.bit() | mv.to.bit());
        if is_pawn && self.en_passant == Some(mv.to) {
            next.clear(behind_target);
        }
        next.put(mv.to, mv.promotion.unwrap_or(man.role).of(self.turn));
        next.turn = !self.turn;
        next.en_passant = None;
        if self.has_castling() {
            next.lose_castling(self, mv);
        }
        if next.is_attacked(self.turn) {
            None
        } else if is_pawn && mv.from.rank().abs_diff(mv.to.rank()) == 2 {
            Some(next.with_en_passant(Square::first_of(behind_target)))
        } else {
            Some(next)
        }
    }
}
