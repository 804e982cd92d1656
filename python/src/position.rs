//! A game from text, or from a python-chess `Board`. That package is GPL, so it is never imported.

use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{Board, Color, Counters, Game, Position, Role, Square};
use pyo3::exceptions::{PyAttributeError, PyTypeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyIterator, PyString};

use crate::errors::{self, bad_input};
use crate::room;

/// The games that are held at one time take about this much, however many there are.
const PIECE_BYTES: usize = 2 << 20;

/// Replaces `games` by the next of the `given`, and says whether more may follow. The first has this
/// `place`.
pub fn read_piece(
    given: &mut Bound<'_, PyIterator>,
    place: usize,
    games: &mut Vec<Game>,
) -> PyResult<bool> {
    let (py, mut bytes) = (given.py(), 0);
    games.clear();
    for next in given {
        py.check_signals()?;
        let game = read(&next?).map_err(|error| errors::at(py, place + games.len(), error))?;
        bytes += footprint(&game);
        games.try_reserve(1).map_err(|_| room::shortage())?;
        games.push(game);
        if bytes >= PIECE_BYTES {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A game with moves remembers no more positions than its clock has counted.
fn footprint(game: &Game) -> usize {
    let has_moves = *game != Game::new(*game.position(), game.counters());
    let remembered = usize::from(has_moves) * game.counters().clock as usize;
    size_of::<Game>()
        + remembered
            .saturating_mul(size_of::<Position>())
            .min(PIECE_BYTES)
}

pub fn read(given: &Bound<'_, PyAny>) -> PyResult<Game> {
    if let Ok(text) = given.cast::<PyString>() {
        return from_text(&text.to_string_lossy());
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

fn from_text(text: &str) -> PyResult<Game> {
    room::require_for(text)?;
    Ok(text.parse::<Entry>().map_err(bad_input)?.game())
}

fn from_fen(board: &Bound<'_, PyAny>) -> PyResult<Game> {
    from_text(
        &board
            .call_method0(intern!(board.py(), "fen"))?
            .extract::<String>()?,
    )
}

/// With the moves that its clock has counted, if they are enough to repeat a position.
fn from_board(board: &Bound<'_, PyAny>) -> PyResult<Game> {
    let (py, now) = (board.py(), without_moves(board)?);
    let clock = now.counters().clock;
    if clock < 4 || board.getattr(intern!(py, "move_stack"))?.len()? < 4 {
        return Ok(now);
    }
    let recent = board.call_method("copy", (), Some(&[("stack", clock)].into_py_dict(py)?))?;
    let mut game = from_fen(&recent.call_method0("root")?).ok();
    for mv in recent.getattr("move_stack")?.try_iter()? {
        let text = mv?.str()?.to_string();
        game = game.and_then(|mut game| match text.as_str() {
            "0000" => game.passed(),
            _ => game.play(&text).ok().map(|_| game),
        });
    }
    // A board that was set by hand has no history that leads to it.
    Ok(game
        .filter(|it| (it.position(), it.counters().clock) == (now.position(), clock))
        .unwrap_or(now))
}

/// From its bitboards: having it write a FEN takes thirty times as long as the probe.
fn without_moves(board: &Bound<'_, PyAny>) -> PyResult<Game> {
    let py = board.py();
    let variant = board.getattr(intern!(py, "uci_variant"))?;
    if !variant.eq(intern!(py, "chess"))? {
        return Err(bad_input(format_args!(
            "the tables are those of chess, not of {variant}"
        )));
    }
    let has_rights = !board.getattr(intern!(py, "ep_square"))?.is_none()
        || board.getattr(intern!(py, "castling_rights"))?.is_truthy()?;
    if has_rights {
        return from_fen(board);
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
    Position::new(Board::STANDARD, turn, men)
        .map_or_else(|_| from_fen(board), |it| Ok(Game::new(it, counters)))
}
