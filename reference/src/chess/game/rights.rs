//! The rights to castle: how they are written, and how they are lost.

use std::fmt;

use super::Rules;
use crate::chess::{Color, Kind, Man, Move, Position, Square};

/// By side, a bit for each file whose rook may castle. It prints as a FEN field, such as `HAh`.
#[derive(Clone, Copy, Default)]
pub(super) struct Rights(pub [u8; 2]);

impl Rights {
    /// Reads a FEN field, without the rights that the position cannot hold. `None` if malformed.
    pub fn parse(field: &str, position: &Position) -> Option<Rights> {
        let mut rights = Rights::default();
        if field == "-" {
            return Some(rights);
        }
        for letter in field.chars() {
            let color = match letter.is_ascii_uppercase() {
                true => Color::White,
                false => Color::Black,
            };
            let king = position.king(color);
            let mut rooks = first_rank(color).filter(|&at| position.at(at) == Some(rook_of(color)));
            let rook = match letter.to_ascii_lowercase() {
                'k' => rooks.rfind(|at| at.file > king.file),
                'q' => rooks.find(|at| at.file < king.file),
                file @ 'a'..='h' => rooks.find(|at| b'a' + at.file as u8 == file as u8),
                _ => return None,
            };
            if let Some(rook) = rook
                && rook.rank == king.rank
                // A king starts between its rooks, so a corner is not its home.
                && (1..7).contains(&king.file)
                && (position.board.width, position.board.height) == (8, 8)
            {
                rights.0[color as usize] |= bit(color, rook);
            }
        }
        Some(rights)
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|files| files.count_ones()).sum()
    }

    /// Where a side's rooks that may castle stand, from the h-file to the a-file.
    pub fn rooks(self, color: Color) -> impl Iterator<Item = Square> {
        let has_right = move |&at: &Square| self.0[color as usize] & bit(color, at) != 0;
        first_rank(color).rev().filter(has_right)
    }

    pub fn without(mut self, color: Color) -> Rights {
        self.0[color as usize] = 0;
        self
    }

    /// What is left after a move other than castling.
    pub fn after(mut self, rules: &dyn Rules, played: Move) -> Rights {
        let (mover, opponent) = (played.man.color, played.man.color.opponent());
        if let Some(victim) = played.captures
            && rules.capture_ends_right()
        {
            self.0[opponent as usize] &= !bit(opponent, victim);
        }
        let own = &mut self.0[mover as usize];
        let (from, to) = (bit(mover, played.from), bit(mover, played.to));
        match played.man.kind {
            Kind::King if rules.king_move_ends_rights() || to == 0 => *own = 0,
            Kind::Rook if rules.rook_move_ends_right() => *own &= !from,
            Kind::Rook if *own & from != 0 => *own = *own & !from | to,
            _ => {}
        }
        self
    }
}

impl fmt::Display for Rights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.count() == 0 {
            return f.write_str("-");
        }
        for (color, a_file) in [(Color::White, b'A'), (Color::Black, b'a')] {
            for rook in self.rooks(color) {
                write!(f, "{}", char::from(a_file + rook.file as u8))?;
            }
        }
        Ok(())
    }
}

pub(super) fn rook_of(color: Color) -> Man {
    let kind = Kind::Rook;
    Man { color, kind }
}

fn home(color: Color) -> i8 {
    if color == Color::White { 0 } else { 7 }
}

fn first_rank(color: Color) -> impl DoubleEndedIterator<Item = Square> {
    let rank = home(color);
    (0..8).map(move |file| Square { rank, file })
}

/// Zero for a square off the side's first rank.
fn bit(color: Color, square: Square) -> u8 {
    u8::from(square.rank == home(color)) << square.file
}
