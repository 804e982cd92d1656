//! The rules of chess, one method each.

use super::{Board, Color, Kind, Man, Move, Position, Square, Value, moves};

/// Chess as it is played.
pub struct Standard;

impl Rules for Standard {}

/// The default methods are the rules of chess. A control overrides one to get it wrong.
///
/// If an override allows a move into an invalid position, nobody wins by that move.
pub trait Rules: Sync {
    /// No pawn stands on an end rank, and the side that has just moved is not in check.
    fn is_valid(&self, position: &Position) -> bool {
        let is_stray_pawn = |&(man, square): &(Man, Square)| {
            man.kind == Kind::Pawn && position.board.is_end_rank(square)
        };
        !position.men().iter().any(is_stray_pawn)
            && !self.in_check(position, position.to_move.opponent())
    }

    /// The game is drawn and over with bare kings, or with one bishop or knight besides.
    fn is_dead(&self, position: &Position) -> bool {
        match position.men() {
            [_, _] => true,
            [_, (man, _), _] => matches!(man.kind, Kind::Bishop | Kind::Knight),
            _ => false,
        }
    }

    /// Having no move is mate in check and stalemate otherwise.
    fn value_without_moves(&self, position: &Position) -> Value {
        if self.in_check(position, position.to_move) {
            Value::Loss(0)
        } else {
            Value::Draw
        }
    }

    /// Calls `visit` with each legal move and the position after it.
    fn for_each_move(&self, position: &Position, visit: &mut dyn FnMut(Move, &Position)) {
        moves::for_each_candidate(self, position, &mut |candidate| {
            let mut after = *position;
            after.play(candidate);
            if self.is_legal(position, candidate, &after) {
                after.en_passant = self.en_passant_right(candidate, &after);
                visit(candidate, &after);
            }
        });
    }

    /// A move may not leave the mover's king in check.
    fn is_legal(&self, before: &Position, _candidate: Move, after: &Position) -> bool {
        !self.in_check(after, before.to_move)
    }

    /// A king is in check when the other side attacks its square.
    fn in_check(&self, position: &Position, color: Color) -> bool {
        self.is_attacked(position, position.king(color), color.opponent())
    }

    /// Whether any man of one side attacks a square.
    fn is_attacked(&self, position: &Position, target: Square, by: Color) -> bool {
        let mut men = position.men().iter();
        men.any(|&(man, from)| man.color == by && self.attacks(position, man, from, target))
    }

    /// Whether the man on `from` could capture on `target`.
    fn attacks(&self, position: &Position, man: Man, from: Square, target: Square) -> bool {
        moves::attacks(self, position, man, from, target)
    }

    /// The square some files and ranks away. The board ends at its edges.
    fn step(&self, board: Board, from: Square, files: i8, ranks: i8) -> Option<Square> {
        board.square(from.file + files, from.rank + ranks)
    }

    /// Queens, rooks and bishops do not pass through men.
    fn stops_slider(&self, position: &Position, square: Square) -> bool {
        position.at(square).is_some()
    }

    /// A double step needs the square it passes over to be empty.
    fn stops_double_step(&self, position: &Position, passed: Square) -> bool {
        position.at(passed).is_some()
    }

    /// A double step that lands beside an enemy pawn may be answered on the square passed over.
    fn en_passant_right(&self, played: Move, after: &Position) -> Option<Square> {
        played.passes.filter(|&passed| {
            after.men().iter().any(|&(man, from)| {
                man.color == after.to_move
                    && man.kind == Kind::Pawn
                    && self.attacks(after, man, from, passed)
            })
        })
    }

    /// A pawn may capture on the square for which the position holds the right.
    fn may_take_en_passant(&self, position: &Position, target: Square) -> bool {
        position.en_passant == Some(target)
    }

    /// What a pawn may become.
    fn promotions(&self) -> &'static [Kind] {
        &[Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight]
    }

    /// After a capture or promotion the game runs on, at its `value` in the new material.
    fn value_in_new_material(&self, _played: Move, value: Value) -> Value {
        value
    }

    /// Of two distances to being mated, the loser chooses the longer.
    fn preferred_loss(&self, one: u16, other: u16) -> u16 {
        one.max(other)
    }
}

/// Each legal move with the position after it.
pub(super) fn legal_moves(rules: &dyn Rules, position: &Position) -> Vec<(Move, Position)> {
    let mut moves = Vec::new();
    rules.for_each_move(position, &mut |played, after| moves.push((played, *after)));
    moves
}
