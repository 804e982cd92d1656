//! Castling, as in Chess960, of which ordinary chess is one case. Games have it; tables do not.

use super::attacks::between;
use super::board::{Board, Square, squares_of};
use super::notation::WrittenMove;
use super::piece::{Color, Role};
use super::position::Position;

/// The squares of the rooks that may still castle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Rights(u64);

/// A legal castling.
pub(super) struct Castling {
    king: Square,
    rook: Square,
    pub after: Position,
}

impl Rights {
    /// From a FEN's letters. FENs often claim rights that no rook is there to use; those are dropped.
    pub fn read(letters: &str, position: &Position) -> Rights {
        let rook_of = |letter: char| {
            let color = if letter.is_uppercase() {
                Color::White
            } else {
                Color::Black
            };
            let king = position.king(color);
            let is_home = position.board() == Board::STANDARD && king.bit() & home(color) != 0;
            let mut rooks = squares_of(position.set_of(Role::Rook.of(color)) & home(color));
            match letter.to_ascii_lowercase() {
                'k' => rooks.last().filter(|&rook| rook > king),
                'q' => rooks.next().filter(|&rook| rook < king),
                file => rooks.find(|rook| char::from(b'a' + rook.file()) == file),
            }
            .filter(|_| is_home)
        };
        Rights((letters.chars().filter_map(rook_of)).fold(0, |set, rook| set | rook.bit()))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// What is left when a move has turned `before` into `after`.
    pub fn after(self, before: &Position, after: &Position) -> Rights {
        let kept = Color::ALL.map(|color| {
            let rooks = after.set_of(Role::Rook.of(color)) & home(color);
            if before.king(color) == after.king(color) {
                rooks
            } else {
                0
            }
        });
        Rights(self.0 & (kept[0] | kept[1]))
    }

    pub fn without(self, color: Color) -> Rights {
        Rights(self.0 & !home(color))
    }

    pub fn castlings(self, position: &Position) -> impl Iterator<Item = Castling> {
        let rooks = squares_of(self.0 & home(position.turn()));
        rooks.filter_map(|rook| Castling::new(position, rook))
    }
}

impl Castling {
    fn new(position: &Position, rook: Square) -> Option<Castling> {
        let (turn, king) = (position.turn(), position.king(position.turn()));
        let files = if rook > king { [6, 5] } else { [2, 3] };
        let [king_to, rook_to] = files.map(|file| Square::new(file, king.rank()));
        let (king_to, rook_to) = (king_to?, rook_to?);
        let way = |from: Square, to: Square| between(from)[to.index()] | to.bit();
        let mut after = *position;
        after.clear(king.bit() | rook.bit());
        let is_attacked = |square| {
            let mut passing = after;
            passing.put(square, Role::King.of(turn));
            passing.is_attacked(turn)
        };
        if after.occupied() & (way(king, king_to) | way(rook, rook_to)) != 0
            || position.is_check()
            || squares_of(way(king, king_to)).any(is_attacked)
        {
            return None;
        }
        after.put(king_to, Role::King.of(turn));
        after.put(rook_to, Role::Rook.of(turn));
        (after.turn, after.en_passant) = (!turn, None);
        Some(Castling { king, rook, after })
    }

    /// The king's two steps where the men start as in ordinary chess, or else the king to its rook.
    pub fn uci(&self) -> String {
        let is_ordinary = self.king.file() == 4 && matches!(self.rook.file(), 0 | 7);
        format!(
            "{}{}",
            self.king,
            if is_ordinary {
                self.king_to()
            } else {
                self.rook
            }
        )
    }

    pub fn san(&self) -> String {
        let side = if self.rook > self.king {
            "O-O"
        } else {
            "O-O-O"
        };
        format!("{side}{}", self.after.check_mark())
    }

    pub fn is_written(&self, written: WrittenMove) -> bool {
        let named = if self.rook > self.king {
            WrittenMove::CastleShort
        } else {
            WrittenMove::CastleLong
        };
        let king_goes = |to| written.describes(Role::King, self.king, to, None);
        let is_long_step = self.king.file().abs_diff(self.king_to().file()) > 1;
        written == named || king_goes(self.rook) || (is_long_step && king_goes(self.king_to()))
    }

    fn king_to(&self) -> Square {
        self.after.king(!self.after.turn())
    }
}

fn home(color: Color) -> u64 {
    match color {
        Color::White => 0xff,
        Color::Black => 0xff << 56,
    }
}
