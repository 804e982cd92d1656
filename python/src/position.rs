//! A position from text, or from a python-chess `Board`. That package is GPL, so it is never imported.

use std::ffi::CString;

use fourmen::shared::CASTLING;
use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{Board, Color, Counters, Position, Role, Square};
use pyo3::exceptions::{PyAttributeError, PyTypeError, PyUserWarning};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::bad_input;

pub fn read(given: &Bound<'_, PyAny>) -> PyResult<(Position, Counters)> {
    if let Ok(text) = given.cast::<PyString>() {
        return from_text(given.py(), &text.to_string_lossy());
    }
    from_board(given).map_err(
        |error| match error.is_instance_of::<PyAttributeError>(given.py()) {
            true => PyTypeError::new_err(format!(
                "a position is a FEN or a chess.Board, not {}",
                given.get_type()
            )),
            false => error,
        },
    )
}

fn from_text(py: Python<'_>, text: &str) -> PyResult<(Position, Counters)> {
    let entry: Entry = text.parse().map_err(bad_input)?;
    if !entry.castling.is_empty() && entry.game().has_castling_rights() {
        // Level 1 is the package's own wrapper.
        PyErr::warn(
            py,
            &py.get_type::<PyUserWarning>(),
            &CString::new(CASTLING)?,
            2,
        )?;
    }
    Ok((entry.position, entry.counters))
}

/// From its bitboards: having it write a FEN takes thirty times as long as the probe.
fn from_board(board: &Bound<'_, PyAny>) -> PyResult<(Position, Counters)> {
    let py = board.py();
    let variant = board.getattr(intern!(py, "uci_variant"))?;
    if !variant.eq(intern!(py, "chess"))? {
        return Err(bad_input(format_args!(
            "the tables are those of chess, not of {variant}"
        )));
    }
    let has_rights = !board.getattr(intern!(py, "ep_square"))?.is_none()
        || board.getattr(intern!(py, "castling_rights"))?.is_truthy()?;
    let from_fen = || {
        let fen = board.call_method0(intern!(py, "fen"))?;
        from_text(py, &fen.extract::<String>()?)
    };
    if has_rights {
        return from_fen();
    }
    let names = [
        intern!(py, "kings"),
        intern!(py, "queens"),
        intern!(py, "rooks"),
        intern!(py, "bishops"),
        intern!(py, "knights"),
        intern!(py, "pawns"),
    ];
    // python-chess counts White as true.
    let color = |is_white| if is_white { Color::White } else { Color::Black };
    let white: u64 = board
        .getattr(intern!(py, "occupied_co"))?
        .get_item(1)?
        .extract()?;
    let mut men = Vec::with_capacity(8);
    for (role, name) in Role::ALL.into_iter().zip(names) {
        let mut squares: u64 = board.getattr(name)?.extract()?;
        while squares != 0 {
            let number = squares.trailing_zeros() as u8;
            let man = role.of(color(white >> number & 1 == 1));
            men.extend(Square::new(number % 8, number / 8).map(|square| (square, man)));
            squares &= squares - 1;
        }
    }
    let turn = color(board.getattr(intern!(py, "turn"))?.is_truthy()?);
    let counter = |name| board.getattr(name)?.extract();
    let counters = Counters::new(
        counter(intern!(py, "halfmove_clock"))?,
        counter(intern!(py, "fullmove_number"))?,
    );
    // The reader of text names a fault best.
    Position::new(Board::STANDARD, turn, men).map_or_else(|_| from_fen(), |it| Ok((it, counters)))
}
