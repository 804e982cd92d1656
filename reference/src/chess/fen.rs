//! Positions as text.

use super::material::check_men;
use super::position::MAX_MEN;
use super::{Board, Color, Error, Kind, Man, Position, Rules, Square};

/// Reads a FEN, which gives its own board. Castling rights and move counters change nothing.
pub(super) fn parse(fen: &str) -> Result<Position, Error> {
    parse_up_to(MAX_MEN, fen)
}

fn parse_up_to(most_men: usize, fen: &str) -> Result<Position, Error> {
    parse_fields(fen, most_men).map_err(|why| Error(format!("bad FEN {fen:?}: {why}")))
}

/// Like [`parse`], but refuses a placement that the rules do not allow.
pub(super) fn parse_valid(fen: &str, rules: &dyn Rules) -> Result<Position, Error> {
    parse_valid_up_to(MAX_MEN, fen, rules)
}

/// Like [`parse_valid`], with another limit on the men.
pub(super) fn parse_valid_up_to(
    most_men: usize,
    fen: &str,
    rules: &dyn Rules,
) -> Result<Position, Error> {
    let position = parse_up_to(most_men, fen)?;
    if !rules.is_valid(&position) {
        return Err(Error(format!(
            "bad FEN {fen:?}: the side not to move is in check, or a pawn is on an end rank"
        )));
    }
    Ok(position)
}

/// The halfmove clock of a FEN that [`parse`] accepts; 0 if it has none.
pub(super) fn clock(fen: &str) -> u32 {
    let field = fen.split_whitespace().nth(4);
    field.and_then(|text| text.parse().ok()).unwrap_or(0)
}

pub(super) fn write(position: &Position) -> String {
    write_with(position, "-", 0, 1)
}

/// Like [`write`], given the fields that a position does not hold.
pub(super) fn write_with(position: &Position, castling: &str, clock: u32, number: u32) -> String {
    let placement = write_placement(position);
    let side = match position.to_move {
        Color::White => 'w',
        Color::Black => 'b',
    };
    let en_passant = position.en_passant.map_or("-".into(), |at| at.to_string());
    format!("{placement} {side} {castling} {en_passant} {clock} {number}")
}

fn write_placement(position: &Position) -> String {
    let mut text = Vec::new();
    for rank in (0..position.board.height).rev() {
        for file in 0..position.board.width {
            match (position.at(Square { rank, file }), text.last_mut()) {
                (Some(man), _) => text.push(man.letter() as u8),
                (None, Some(run @ b'1'..=b'7')) => *run += 1,
                (None, _) => text.push(b'1'),
            }
        }
        text.push(b'/');
    }
    text.pop();
    String::from_utf8(text).expect("a FEN is ASCII")
}

fn parse_fields(fen: &str, most_men: usize) -> Result<Position, String> {
    let mut fields = fen.split_whitespace();
    let (board, men) = parse_placement(fields.next().ok_or("it is empty")?, most_men)?;
    let to_move = match fields.next() {
        Some("w") => Color::White,
        Some("b") => Color::Black,
        _ => return Err("the side to move must be w or b".into()),
    };
    let mut position = Position::new(board, to_move, men).ok_or("two men share a square")?;
    let castling = fields.next().unwrap_or("-");
    if castling != "-" && !castling.chars().all(|right| "KQkq".contains(right)) {
        return Err(format!("{castling:?} is not a castling field"));
    }
    if let Some(name) = fields.next().filter(|&name| name != "-") {
        let passed = board.squares().find(|square| square.to_string() == name);
        let passed = passed.filter(|&square| was_just_passed(&position, square));
        position.en_passant = Some(passed.ok_or(format!("no pawn has just passed {name}"))?);
    }
    let counters: Vec<&str> = fields.collect();
    if counters.len() > 2 || counters.iter().any(|text| text.parse::<u32>().is_err()) {
        return Err("it must end with at most two move counters".into());
    }
    Ok(position)
}

/// The board and its men, in table order.
fn parse_placement(text: &str, most_men: usize) -> Result<(Board, Vec<(Man, Square)>), String> {
    let ranks: Vec<_> = text.rsplit('/').map(parse_rank).collect::<Result<_, _>>()?;
    if ranks.iter().any(|rank| rank.len() != ranks[0].len()) {
        return Err("its ranks differ in length".into());
    }
    let board = Board::new(ranks[0].len(), ranks.len()).map_err(|error| error.0)?;
    let cells = ranks.into_iter().flatten().zip(board.squares());
    let mut men: Vec<_> = cells.filter_map(|(cell, at)| Some((cell?, at))).collect();
    check_men(&Vec::from_iter(men.iter().map(|&(man, _)| man)), most_men)?;
    men.sort_by_key(|(man, _)| man.table_order());
    Ok((board, men))
}

fn parse_rank(text: &str) -> Result<Vec<Option<Man>>, String> {
    let mut cells = Vec::new();
    for letter in text.chars() {
        if let Some(run @ 1..=8) = letter.to_digit(10) {
            cells.extend((0..run).map(|_| None));
            continue;
        }
        let kind = Kind::from_letter(letter).ok_or(format!("{letter:?} is not a man"))?;
        let color = if letter.is_ascii_uppercase() {
            Color::White
        } else {
            Color::Black
        };
        cells.push(Some(Man { color, kind }));
    }
    Ok(cells)
}

/// Whether the last move can have been a double step over this square.
fn was_just_passed(position: &Position, passed: Square) -> bool {
    let (color, kind) = (position.to_move.opponent(), Kind::Pawn);
    let ahead = |steps: i8| {
        let rank = passed.rank + steps * color.forward();
        position.at(Square { rank, ..passed })
    };
    position.board.height == 8
        && passed.rank == if color == Color::White { 2 } else { 5 }
        && [ahead(-1), ahead(0), ahead(1)] == [None, None, Some(Man { color, kind })]
}
