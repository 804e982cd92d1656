//! A board in letters.

use std::io::{self, Write};

use fourmen_engine::chess::{Board, Position, Square};

use crate::terminal::{BOLD, DIM};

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
