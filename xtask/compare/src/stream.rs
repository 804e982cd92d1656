//! Reading a value stream. This decoder shares nothing with the two encoders that it checks.

use std::iter;

use fourmen_engine::chess::{Metric, Plies, Value};
use fourmen_reference::chess as reference;

/// One position's entry in a table: its value, or `None` if it is invalid.
pub type Cell = Option<Value>;

const ESCAPE: u8 = 255;

/// The cells of a stream, as far as it has whole ones.
pub fn cells(stream: &[u8]) -> impl Iterator<Item = Cell> {
    cells_in(Metric::Dtm, stream)
}

/// The same in any metric.
pub fn cells_in(metric: Metric, mut stream: &[u8]) -> impl Iterator<Item = Cell> {
    iter::from_fn(move || {
        let (cell, rest) = match metric {
            Metric::Dtm => next_cell(stream)?,
            _ => next_zeroing_cell(stream)?,
        };
        stream = rest;
        Some(cell)
    })
}

fn next_cell(stream: &[u8]) -> Option<(Cell, &[u8])> {
    match *stream {
        [0, ref rest @ ..] => Some((None, rest)),
        [1, ref rest @ ..] => Some((Some(Value::Draw), rest)),
        [ESCAPE, low, high, ref rest @ ..] => {
            Some((decided(u16::from_le_bytes([low, high])), rest))
        }
        [] | [ESCAPE, ..] => None,
        [byte, ref rest @ ..] => Some((decided(u16::from(byte) - 2), rest)),
    }
}

fn next_zeroing_cell(stream: &[u8]) -> Option<(Cell, &[u8])> {
    let (code, rest) = match *stream {
        [ESCAPE, low, high, ref rest @ ..] => (u16::from_le_bytes([low, high]), rest),
        [] | [ESCAPE, ..] => return None,
        [byte, ref rest @ ..] => (byte.into(), rest),
    };
    let cell = match code {
        0 => None,
        1 => Some(Value::Draw),
        _ if code % 2 == 1 => Some(Value::Win(Plies(code / 2))),
        _ => Some(Value::Loss(Plies(code / 2 - 1))),
    };
    Some((cell, rest))
}

fn decided(plies: u16) -> Cell {
    Some(if plies % 2 == 1 {
        Value::Win(Plies(plies))
    } else {
        Value::Loss(Plies(plies))
    })
}

pub fn cell_of(value: reference::Value) -> Cell {
    match value {
        reference::Value::Invalid => None,
        reference::Value::Draw => Some(Value::Draw),
        reference::Value::Win(plies) => Some(Value::Win(Plies(plies))),
        reference::Value::Loss(plies) => Some(Value::Loss(Plies(plies))),
    }
}

pub fn describe(cell: Cell) -> String {
    cell.map_or_else(|| "invalid".to_owned(), |value| value.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_cell_is_read() {
        let stream = [0, 1, 2, 3, 254, 255, 253, 0, 255, 2, 1];
        assert_eq!(
            cells(&stream).map(describe).collect::<Vec<_>>().join(", "),
            "invalid, draw, loss in 0 plies, win in 1 ply, loss in 252 plies, win in 253 plies, \
             loss in 258 plies"
        );
    }
}
