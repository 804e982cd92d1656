//! Passes over a table's value stream, which is far quicker than probing every position.

use std::io::{self, Write};

use anyhow::{Context, Result};
use fourmen_engine::chess::{Color, Placements, Plies, Table, Value};

use crate::chess::verdict;
use crate::terminal;

/// Visits every valid position with its index, side to move and value.
pub fn positions(
    table: &Table,
    mut visit: impl FnMut(u64, Color, Value) -> Result<()>,
) -> Result<()> {
    let total = table.material().positions(table.board());
    let bar = terminal::progress("searching [{bar:30}] {percent}%");
    bar.set_length(total);
    let mut decoder = Decoder::new(|index, value| {
        visit(
            index,
            if index < total / 2 {
                Color::White
            } else {
                Color::Black
            },
            value,
        )
    });
    let written = table.write_stream(&mut bar.wrap_write(&mut decoder));
    match decoder.failure {
        Some(failure) => Err(failure),
        None => Ok(written?),
    }
}

/// Visits both turns of each placement that neither side wins on the move and one side loses.
pub fn mutual_zugzwangs(
    table: &Table,
    mut visit: impl FnMut(u64, Color, Value) -> Result<()>,
) -> Result<()> {
    let placements = Placements::new(table.material(), table.board())?;
    let half = placements.count() / 2;
    let (mut white_draws, mut white_loses) = (Bits::new(half), Bits::new(half));
    positions(table, |index, turn, value| {
        match (turn, value) {
            (_, Value::Win(_)) => {}
            (Color::White, Value::Draw) => white_draws.insert(index),
            (Color::White, Value::Loss(_)) => white_loses.insert(index),
            (Color::Black, _) => {
                let twin = index - half;
                if white_loses.contains(twin)
                    || (white_draws.contains(twin) && value != Value::Draw)
                {
                    visit(index, Color::Black, value)?;
                    let for_white = placements
                        .position(twin)
                        .and_then(|twin| table.probe(&twin));
                    visit(
                        twin,
                        Color::White,
                        for_white.context("a valid position has no value")?,
                    )?;
                }
            }
        }
        Ok(())
    })
}

struct Bits(Vec<u64>);

impl Bits {
    fn new(length: u64) -> Self {
        Self(vec![0; length.div_ceil(64) as usize])
    }

    fn insert(&mut self, index: u64) {
        self.0[(index / 64) as usize] |= 1 << (index % 64);
    }

    fn contains(&self, index: u64) -> bool {
        self.0[(index / 64) as usize] >> (index % 64) & 1 == 1
    }
}

/// Turns the bytes written to it back into values.
struct Decoder<F> {
    visit: F,
    index: u64,
    long: Long,
    failure: Option<anyhow::Error>,
}

/// Which byte is due of a distance too long for one.
#[derive(Clone, Copy)]
enum Long {
    No,
    LowByte,
    HighByte { low: u8 },
}

impl<F: FnMut(u64, Value) -> Result<()>> Decoder<F> {
    fn new(visit: F) -> Self {
        Self {
            visit,
            index: 0,
            long: Long::No,
            failure: None,
        }
    }

    fn read(&mut self, byte: u8) -> Result<()> {
        let value = match (self.long, byte) {
            (Long::No, 0) => None,
            (Long::No, 1) => Some(Value::Draw),
            (Long::No, 255) => return self.expect(Long::LowByte),
            (Long::No, _) => Some(verdict::decided_in(Plies(u16::from(byte) - 2))),
            (Long::LowByte, low) => return self.expect(Long::HighByte { low }),
            (Long::HighByte { low }, high) => {
                self.long = Long::No;
                Some(verdict::decided_in(Plies(u16::from_le_bytes([low, high]))))
            }
        };
        self.index += 1;
        value.map_or(Ok(()), |value| (self.visit)(self.index - 1, value))
    }

    fn expect(&mut self, next: Long) -> Result<()> {
        self.long = next;
        Ok(())
    }
}

impl<F: FnMut(u64, Value) -> Result<()>> Write for Decoder<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.failure = bytes.iter().try_for_each(|&byte| self.read(byte)).err();
        match self.failure {
            Some(_) => Err(io::ErrorKind::Other.into()),
            None => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_distance_is_read_across_writes() {
        let mut seen = Vec::new();
        let mut decoder = Decoder::new(|index, value| {
            seen.push((index, value));
            Ok(())
        });
        for bytes in [&[0, 1, 3, 255][..], &[0], &[1, 2]] {
            decoder.write_all(bytes).unwrap();
        }
        let values = [
            Value::Draw,
            Value::Win(Plies(1)),
            Value::Loss(Plies(256)),
            Value::Loss(Plies(0)),
        ];
        assert_eq!(seen, (1..).zip(values).collect::<Vec<_>>());
    }
}
