//! A move as people write it: `Nf3`, `exd8=Q+`, `Ng1-f3`, `g1f3`, `♘f3`, `0-0`.

use std::str::FromStr;

use super::board::Square;
use super::moves::Move;
use super::piece::Role;
use super::position::Position;
use crate::MoveError;

impl Position {
    /// The one legal move that `text` describes, in standard or long algebraic notation or UCI's,
    /// with letters or figurines. Marks such as `+` and `!?` are passed over.
    ///
    /// ```
    /// # use fourmen_engine::chess::Position;
    /// let position: Position = "8/k1P5/8/1K6/8/8/8/8 w".parse()?;
    /// for text in ["c8=R!", "c7c8r", "c7-c8(R)"] {
    ///     assert_eq!(position.san(position.parse_move(text)?), "c8=R");
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let (written, mut moves) = (text.parse::<WrittenMove>()?, Vec::new());
        let squares = match written {
            WrittenMove::Step(step) if !self.may_castle(self.turn) => step.to.bit(),
            _ => u64::MAX,
        };
        self.for_each_move_to(squares, |mv, _| {
            let is_its_step = |role| written.describes(role, mv.from(), mv.to(), mv.promotion());
            let fits = match self.castled_rook(mv) {
                Some(rook) => written.describes_castling(mv.from(), rook),
                None => (self.piece_at(mv.from())).is_some_and(|man| is_its_step(man.role)),
            };
            moves.extend(fits.then_some(mv));
        });
        match moves[..] {
            [mv] => Ok(mv),
            [] => Err(MoveError::Illegal(text.to_owned())),
            _ => Err(MoveError::Ambiguous(text.to_owned())),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum WrittenMove {
    CastleShort,
    CastleLong,
    Step(Step),
}

/// What the text says about an ordinary move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Step {
    role: Option<Role>,
    from_file: Option<u8>,
    from_rank: Option<u8>,
    to: Square,
    promotion: Option<Role>,
}

impl WrittenMove {
    /// Whether `text` could be a move in some position.
    pub fn is_readable(text: &str) -> bool {
        text.parse::<WrittenMove>().is_ok()
    }

    /// Whether the text describes this move, which is not castling.
    pub fn describes(self, role: Role, from: Square, to: Square, promotion: Option<Role>) -> bool {
        let Self::Step(step) = self else {
            return false;
        };
        // `e4` is a pawn's step along its file, while `g1f3` is a move of any man.
        let role_fits = match (step.role, step.from_file, step.from_rank) {
            (Some(named), ..) => named == role,
            (None, Some(_), Some(_)) => true,
            (None, Some(_), None) => role == Role::Pawn,
            (None, None, _) => role == Role::Pawn && from.file() == to.file(),
        };
        role_fits
            && step.from_file.is_none_or(|file| file == from.file())
            && step.from_rank.is_none_or(|rank| rank == from.rank())
            && (step.to, step.promotion) == (to, promotion)
    }
}

impl FromStr for WrittenMove {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        let (bare, _) = split_marks(text);
        let bare = bare.trim_end_matches("e.p").trim_end_matches("ep");
        let symbols: Vec<char> = bare.chars().filter_map(significant).collect();
        match symbols[..] {
            ['O', 'O'] => Ok(Self::CastleShort),
            ['O', 'O', 'O'] => Ok(Self::CastleLong),
            _ => read_step(&symbols)
                .map(Self::Step)
                .ok_or_else(|| MoveError::Unreadable(text.to_owned())),
        }
    }
}

/// A move, and the marks and signs that are written right after it, such as `+`, `!?` or `±`.
#[doc(hidden)]
pub fn split_marks(text: &str) -> (&str, &str) {
    let is_mark = |symbol: char| {
        !symbol.is_ascii_alphanumeric() && !matches!(symbol, '♔'..='♟' | 'А'..='Я' | ')')
    };
    text.split_at(text.trim_end_matches(is_mark).len())
}

/// Drops punctuation, and turns figurines and the spellings of castling into letters.
fn significant(symbol: char) -> Option<char> {
    match symbol {
        'x' | '×' | ':' | '-' | '=' | '(' | ')' | '/' | '+' | '#' => None,
        '0' | 'o' => Some('O'),
        '♔'..='♟' => "KQRBNP".chars().nth((symbol as usize - '♔' as usize) % 6),
        _ => Some(symbol),
    }
}

fn read_step(symbols: &[char]) -> Option<Step> {
    let (role, symbols) = match symbols {
        [letter @ 'A'..='Z', rest @ ..] => (Some(Role::from_char(*letter)?), rest),
        _ => (None, symbols),
    };
    let (promotion, symbols) = match symbols {
        [rest @ .., letter] if letter.is_alphabetic() => (Some(Role::from_char(*letter)?), rest),
        _ => (None, symbols),
    };
    let [from @ .., file, rank] = symbols else {
        return None;
    };
    let (from_file, from_rank) = match *from {
        [] => (None, None),
        [file @ 'a'..='h'] => (file_of(file), None),
        [rank] => (None, Some(rank_of(rank)?)),
        [file, rank] => (Some(file_of(file)?), Some(rank_of(rank)?)),
        _ => return None,
    };
    Some(Step {
        role,
        from_file,
        from_rank,
        to: Square::new(file_of(*file)?, rank_of(*rank)?)?,
        promotion,
    })
}

fn file_of(letter: char) -> Option<u8> {
    matches!(letter, 'a'..='h').then(|| letter as u8 - b'a')
}

fn rank_of(digit: char) -> Option<u8> {
    matches!(digit, '1'..='8').then(|| digit as u8 - b'1')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn describes(text: &str, role: Role, uci: &str) -> bool {
        let (from, to) = (uci[..2].parse().unwrap(), uci[2..4].parse().unwrap());
        let promotion = uci.chars().nth(4).and_then(Role::from_char);
        let written: WrittenMove = text.parse().unwrap();
        written.describes(role, from, to, promotion)
    }

    #[test]
    fn every_spelling_finds_its_move() {
        for text in [
            "Nf3", "Nxf3+", "Ngf3!?", "N1f3", "Ng1-f3", "g1f3", "♘f3", "♞f3", "Nf3±", "Nf3?!→",
            "Nf3+/=",
        ] {
            assert!(describes(text, Role::Knight, "g1f3"), "{text}");
        }
        for text in [
            "bxc8=B#",
            "bxc8B",
            "bc8(B)",
            "b7c8b",
            "bxc8+=B",
            "bxc8/B",
            "bxc8♗+-",
        ] {
            assert!(describes(text, Role::Pawn, "b7c8b"), "{text}");
        }
        assert_eq!("0-0+".parse().ok(), Some(WrittenMove::CastleShort));
        assert_eq!("O-O-O".parse().ok(), Some(WrittenMove::CastleLong));
    }

    #[test]
    fn a_near_miss_is_another_move() {
        assert!(!describes("f3", Role::Knight, "g1f3"));
        assert!(!describes("Nef3", Role::Knight, "g1f3"));
        assert!(!describes("bxc3", Role::Bishop, "b2c3"));
        assert!(!describes("d5", Role::Pawn, "e4d5"));
        assert!(!describes("c8=Q", Role::Pawn, "c7c8r"));
    }

    #[test]
    fn other_words_are_not_moves() {
        for text in ["", "--", "Sf3", "Nf9", "hello", "Ng1g2f3", "Фf3", "¤f3"] {
            assert!(text.parse::<WrittenMove>().is_err(), "{text}");
        }
    }
}
