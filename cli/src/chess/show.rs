//! Positions and values in words and diagrams.

use std::io::{self, Write};

use fourmen_engine::chess::{Board, Position, RatedMove, Square, Value};

use crate::terminal::{BOLD, DIM};
use crate::words;

/// `White mates in 2 (3 plies)`, `Draw by stalemate`
pub fn verdict(position: &Position, value: Value) -> String {
    let (winner, plies) = match value {
        Value::Draw if position.is_dead() => return "Draw: neither side can mate".to_owned(),
        Value::Draw if position.is_stalemate() => return "Draw by stalemate".to_owned(),
        Value::Draw => return "Draw".to_owned(),
        Value::Win(plies) => (position.turn(), plies),
        Value::Loss(plies) => (!position.turn(), plies),
    };
    if plies.0 == 0 {
        return format!("{} is checkmated", !winner);
    }
    let in_plies = words::counted(plies.0.into(), "ply");
    format!("{winner} mates in {} ({in_plies})", plies.moves())
}

/// `mate in 2`, `draw`, `mated in 8`: a value as the side that holds it would say it.
pub fn prospect(value: Value) -> String {
    match value {
        Value::Win(plies) => format!("mate in {}", plies.moves()),
        Value::Draw => "draw".to_owned(),
        Value::Loss(plies) if plies.0 == 0 => "checkmated".to_owned(),
        Value::Loss(plies) => format!("mated in {}", plies.moves()),
    }
}

/// The moves in algebraic notation.
pub fn sans(position: &Position, moves: &[RatedMove]) -> Vec<String> {
    moves.iter().map(|rated| position.san(rated.mv)).collect()
}

/// `Ra7 or Rb7`, `Ra7, Rb7, Kd2 or 5 more`
pub fn alternatives(moves: &[String]) -> String {
    words::alternatives(moves, 3)
}

/// Draws the board from White's side, with a line of `caption` beside each of the top ranks and
/// the rest below.
pub fn diagram(out: &mut impl Write, position: &Position, caption: &[String]) -> io::Result<()> {
    let man_on = |square| position.piece_at(square).map(|man| man.char());
    draw(out, position.board(), man_on, caption)
}

/// The same for any letters.
pub fn draw(
    out: &mut impl Write,
    board: Board,
    man_on: impl Fn(Square) -> Option<char>,
    caption: &[String],
) -> io::Result<()> {
    let mut caption = caption.iter();
    for rank in (0..board.height()).rev() {
        write!(out, "  {DIM}{}{DIM:#} ", rank + 1)?;
        for square in (0..board.width()).filter_map(|file| Square::new(file, rank)) {
            match man_on(square) {
                Some(man) => write!(out, " {BOLD}{man}{BOLD:#}")?,
                None => write!(out, " {DIM}.{DIM:#}")?,
            }
        }
        match caption.next() {
            Some(line) => writeln!(out, "    {line}")?,
            None => writeln!(out)?,
        }
    }
    let files = &" a b c d e f g h"[..2 * usize::from(board.width())];
    writeln!(out, "    {DIM}{files}{DIM:#}")?;
    caption.try_for_each(|line| writeln!(out, "  {line}"))
}
