//! Castling, as in Chess960, of which ordinary chess is one case. Positions have it; tables do not.

use super::attacks::between;
use super::board::{Board, Square, squares_of};
use super::by_color::ByColor;
use super::moves::Move;
use super::notation::WrittenMove;
use super::piece::{Color, Role};
use super::position::Position;

impl Position {
    /// Whether `color` has a right to castle, now or later.
    pub fn may_castle(&self, color: Color) -> bool {
        self.castling[color] != 0
    }

    /// Whether either side has one.
    #[inline]
    pub fn has_castling(&self) -> bool {
        self.castling != ByColor::default()
    }

    /// The same position with no right to castle, as a table holds it.
    #[must_use]
    pub fn without_castling(&self) -> Position {
        let mut position = *self;
        position.castling = ByColor::default();
        position
    }

    /// The same position with each right of ordinary chess for which `color` has its king and rook at home.
    #[must_use]
    pub fn with_home_castling(mut self, color: Color) -> Position {
        let shift = home_shift(color);
        if self.board() == Board::STANDARD && self.king(color).bit() == 0x10 << shift {
            self.castling[color] |= (self.set_of(Role::Rook.of(color)) >> shift) as u8 & 0x81;
        }
        self
    }

    /// The same men with each choice, but none, of those rights of `other` whose men stand as they do there.
    #[doc(hidden)]
    pub fn with_rights_of(self, other: &Position) -> impl Iterator<Item = Position> + use<> {
        let files = ByColor::from_fn(|color| {
            let rooks = other.castling_rooks(color) & self.set_of(Role::Rook.of(color));
            let is_home = self.king(color) == other.king(color);
            u8::from(is_home) * (rooks >> home_shift(color)) as u8
        });
        let all = u16::from_le_bytes(files.0);
        let choices = std::iter::successors(Some(all), move |it| Some(it.checked_sub(1)? & all));
        choices.filter(|&it| it != 0).map(move |choice| {
            let mut position = self;
            position.castling = ByColor(choice.to_le_bytes());
            position
        })
    }

    /// Whether a right is one that only Chess960 has.
    pub fn is_chess960(&self) -> bool {
        (Color::ALL.into_iter()).any(|color| {
            squares_of(self.castling_rooks(color)).any(|rook| !is_ordinary(self.king(color), rook))
        })
    }

    /// A legal move as UCI writes it for Chess960, where a king castles by going to its rook's square.
    pub fn chess960_uci(&self, mv: Move) -> String {
        let castling = self.castled_rook(mv).map(|rook| Move::new(mv.from(), rook));
        castling.unwrap_or(mv).to_string()
    }

    /// Grants the rights of a FEN's letters. FENs often claim one whose king or rook is not at home.
    pub(crate) fn with_castling(mut self, letters: &str) -> Position {
        for letter in letters.chars() {
            if let Some((color, rook)) = self.rook_named(letter) {
                self.castling[color] |= 1 << rook.file();
            }
        }
        self
    }

    /// As X-FEN has them: a file's letter only where `K` or `Q` would name another rook.
    pub(crate) fn castling_letters(&self) -> String {
        let mut letters = String::new();
        for color in Color::ALL {
            let start = letters.len();
            for rook in squares_of(self.castling_rooks(color)) {
                let mut names = [b'k', b'q', b'a' + rook.file()].map(char::from);
                if color == Color::White {
                    names = names.map(|name| name.to_ascii_uppercase());
                }
                let fits = |name: &char| self.rook_named(*name) == Some((color, rook));
                letters.insert(start, names.into_iter().find(fits).unwrap_or('-'));
            }
        }
        letters
    }

    /// Takes the rights of `before`, but for those of the men that `mv` moves or takes.
    pub(crate) fn lose_castling(&mut self, before: &Position, mv: Move) {
        for color in Color::ALL {
            let kept = before.castling_rooks(color) & !mv.from().bit() & !mv.to().bit();
            let files = (kept >> home_shift(color)) as u8;
            self.castling[color] = if before.king(color) == mv.from() {
                0
            } else {
                files
            };
        }
    }

    /// Each legal castling, and the position after it.
    pub(crate) fn castlings(&self) -> impl Iterator<Item = (Move, Position)> {
        squares_of(self.castling_rooks(self.turn)).filter_map(|rook| self.castle(rook))
    }

    /// The rook that a legal move castles with.
    pub(crate) fn castled_rook(&self, mv: Move) -> Option<Square> {
        let is_its_move = |&rook: &Square| castling_move(self.king(self.turn), rook) == mv;
        let mut rooks = squares_of(self.castling_rooks(self.turn));
        rooks.find(is_its_move)
    }

    fn castle(&self, rook: Square) -> Option<(Move, Position)> {
        let (turn, king) = (self.turn, self.king(self.turn));
        let [king_to, rook_to] = destinations(king, rook);
        let way = |from: Square, to: Square| between(from)[to.index()] | to.bit();
        let mut after = *self;
        after.clear(king.bit() | rook.bit());
        let is_attacked = |square| {
            let mut passing = after;
            passing.put(square, Role::King.of(turn));
            passing.is_attacked(turn)
        };
        if after.occupied() & (way(king, king_to) | way(rook, rook_to)) != 0
            || self.is_check()
            || squares_of(way(king, king_to)).any(is_attacked)
        {
            return None;
        }
        after.put(king_to, Role::King.of(turn));
        after.put(rook_to, Role::Rook.of(turn));
        (after.turn, after.en_passant, after.castling[turn]) = (!turn, None, 0);
        Some((castling_move(king, rook), after))
    }

    fn castling_rooks(&self, color: Color) -> u64 {
        u64::from(self.castling[color]) << home_shift(color)
    }

    fn rook_named(&self, letter: char) -> Option<(Color, Square)> {
        let color = Color::ALL[usize::from(letter.is_lowercase())];
        let (king, shift) = (self.king(color), home_shift(color));
        // A king starts between its rooks, and so never in a corner.
        let is_home = self.board() == Board::STANDARD && king.bit() & 0x7e << shift != 0;
        let mut rooks = squares_of(self.set_of(Role::Rook.of(color)) & 0xff << shift);
        let rook = match letter.to_ascii_lowercase() {
            'k' => rooks.last().filter(|&rook| rook > king),
            'q' => rooks.next().filter(|&rook| rook < king),
            file => rooks.find(|rook| char::from(b'a' + rook.file()) == file),
        };
        Some((color, rook.filter(|_| is_home)?))
    }
}

impl WrittenMove {
    pub(crate) fn describes_castling(self, king: Square, rook: Square) -> bool {
        let named = match rook > king {
            true => WrittenMove::CastleShort,
            false => WrittenMove::CastleLong,
        };
        let [king_to, _] = destinations(king, rook);
        let king_goes = |to| self.describes(Role::King, king, to, None);
        let is_long_step = king.file().abs_diff(king_to.file()) > 1;
        self == named || king_goes(rook) || (is_long_step && king_goes(king_to))
    }
}

/// The king's two steps where the men start as in ordinary chess, or else the king to its rook.
fn castling_move(king: Square, rook: Square) -> Move {
    match is_ordinary(king, rook) {
        true => Move::new(king, destinations(king, rook)[0]),
        false => Move::new(king, rook),
    }
}

fn is_ordinary(king: Square, rook: Square) -> bool {
    king.file() == 4 && matches!(rook.file(), 0 | 7)
}

/// Of the king, and of the rook.
fn destinations(king: Square, rook: Square) -> [Square; 2] {
    let files = if rook > king { [6, 5] } else { [2, 3] };
    files.map(|file| Square::from_index(8 * usize::from(king.rank()) + file))
}

fn home_shift(color: Color) -> u32 {
    ByColor::new(0, 56)[color]
}
