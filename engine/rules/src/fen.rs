//! FEN, on any of the boards: the ranks and their length give the size.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::board::{Board, Square, squares_of};
use super::by_color::ByColor;
use super::counters::Counters;
use super::piece::{Color, Piece};
use super::position::Position;
use crate::{Error, PositionError};

/// Reads a FEN. The fields after the side to move may be left off; those present must be well
/// formed. The counters are dropped, and so are a castling right whose king or rook is not at home
/// and an en passant square on which no capture is legal.
impl FromStr for Position {
    type Err = PositionError;

    fn from_str(fen: &str) -> Result<Position, PositionError> {
        let mut fields = fen.split_ascii_whitespace();
        let (board, men) = read_placement(fields.next().ok_or_else(|| malformed("it is empty"))?)?;
        let turn = match fields.next() {
            Some("w") => Color::White,
            Some("b") => Color::Black,
            Some(other) => return Err(malformed(format!("side to move {other:?} is not w or b"))),
            None => return Err(malformed("the side to move is missing: add w or b")),
        };
        let castling = fields.next().unwrap_or("-");
        check_castling(castling)?;
        let en_passant = fields.next().filter(|&field| field != "-");
        let en_passant = en_passant
            .map(|field| read_en_passant(board, field))
            .transpose()?;
        for counter in fields.by_ref().take(2) {
            if !counter.bytes().all(|b| b.is_ascii_digit()) {
                return Err(malformed(format!(
                    "move counter {counter:?} is not a number"
                )));
            }
        }
        if let Some(extra) = fields.next() {
            return Err(malformed(format!("{extra:?} follows the last field")));
        }
        let position = Position::new(board, turn, men)?.with_castling(castling);
        Ok(en_passant.map_or(position, |square| position.with_en_passant(square)))
    }
}

impl Position {
    /// The four fields of the FEN that come before its counters, as an EPD line starts.
    pub fn epd(&self) -> String {
        // Room for an ending's FEN and its counters: every move of an answer has one.
        let mut text = String::with_capacity(64);
        let board = self.board();
        for rank in (0..board.height()).rev() {
            let mut next_file = 0;
            let mut skip_to = |text: &mut String, file: u8| {
                text.extend((file > next_file).then(|| char::from(b'0' + file - next_file)));
                next_file = file + 1;
            };
            for square in squares_of(self.occupied() & 0xff << (8 * rank)) {
                skip_to(&mut text, square.file());
                text.extend(self.piece_at(square).map(Piece::char));
            }
            skip_to(&mut text, board.width());
            text.push(if rank == 0 { ' ' } else { '/' });
        }
        text += ByColor::new("w ", "b ")[self.turn];
        match self.has_castling() {
            true => text += &self.castling_letters(),
            false => text.push('-'),
        }
        match self.en_passant {
            Some(square) => text + " " + &square.to_string(),
            None => text + " -",
        }
    }

    /// The FEN with these counters.
    pub fn fen(&self, counters: Counters) -> String {
        let mut text = self.epd();
        write!(text, " {} {}", counters.clock, counters.move_number)
            .expect("a string takes any text");
        text
    }
}

fn malformed(reason: impl Into<String>) -> PositionError {
    PositionError::Malformed(reason.into())
}

fn read_placement(field: &str) -> Result<(Board, Vec<(Square, Piece)>), PositionError> {
    let ranks = field
        .rsplit('/')
        .map(read_rank)
        .collect::<Result<Vec<_>, _>>()?;
    let (width, height) = (ranks[ranks.len() - 1].len(), ranks.len());
    if let Some(odd) = ranks.iter().rposition(|rank| rank.len() != width) {
        let (number, length) = (odd + 1, ranks[odd].len());
        return Err(malformed(format!(
            "rank {number} has {length} squares, but rank {height} has {width}"
        )));
    }
    let sides = u8::try_from(width).ok().zip(u8::try_from(height).ok());
    let board = sides.and_then(|(width, height)| Board::new(width, height).ok());
    let board = board
        .ok_or_else(|| malformed(Error::BoardSize(format!("{width}x{height}")).to_string()))?;
    let men = board
        .squares()
        .zip(ranks.concat())
        .filter_map(|(square, man)| Some((square, man?)));
    Ok((board, men.collect()))
}

fn read_rank(text: &str) -> Result<Vec<Option<Piece>>, PositionError> {
    let mut rank = Vec::with_capacity(8);
    let mut after_digit = false;
    for letter in text.chars() {
        match (Piece::from_char(letter), letter.to_digit(10)) {
            (Some(man), _) => rank.push(Some(man)),
            (_, Some(_)) if after_digit => {
                return Err(malformed(format!("rank {text:?} has two digits in a row")));
            }
            (_, Some(empty @ 1..)) => rank.resize(rank.len() + empty as usize, None),
            _ => {
                return Err(malformed(format!(
                    "{letter:?} is neither a man nor a count of empty squares"
                )));
            }
        }
        after_digit = letter.is_ascii_digit();
    }
    Ok(rank)
}

fn check_castling(field: &str) -> Result<(), PositionError> {
    // File letters are how Chess960 programs write the rights.
    let is_right = |letter: char| matches!(letter.to_ascii_lowercase(), 'k' | 'q' | 'a'..='h');
    if field == "-" || (field.len() <= 4 && field.chars().all(is_right)) {
        Ok(())
    } else {
        Err(malformed(format!(
            "castling field {field:?} is not - or rights such as KQkq"
        )))
    }
}

fn read_en_passant(board: Board, field: &str) -> Result<Square, PositionError> {
    let square = field.parse().ok().filter(|&square| board.contains(square));
    square.ok_or_else(|| {
        malformed(format!(
            "en passant field {field:?} is no square of the board"
        ))
    })
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.fen(Counters::default()))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
