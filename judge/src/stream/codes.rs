//! A value stream as a list of numbers: 0 invalid, 1 draw, otherwise 2 + plies to mate.

use std::collections::HashMap;

use anyhow::{Result, anyhow};
use fourmen_console::oracle::Oracle;
use fourmen_engine::chess::{Metric, TableKey, Value};

use crate::claim::Claim;
use crate::program::Fault;

pub const INVALID: i32 = 0;
pub const DRAW: i32 = 1;
const MATED: i32 = 2;

/// A position takes at most this many bytes.
pub const WIDEST: u64 = 3;
const ESCAPE: u8 = 255;
/// The least distance that takes the three-byte form.
const LONG: u16 = 253;

#[derive(PartialEq)]
pub struct Codes {
    /// One a position.
    bytes: Vec<u8>,
    long: HashMap<u64, u16>,
}

impl Codes {
    /// Takes the whole cells that there are.
    pub fn read(mut bytes: Vec<u8>) -> Result<Codes, Fault> {
        let (mut long, mut read, mut count) = (HashMap::new(), 0, 0);
        while let Some(&byte) = bytes.get(read) {
            if byte == ESCAPE {
                let Some(&[low, high]) = bytes.get(read + 1..read + 3) else {
                    break;
                };
                let plies = u16::from_le_bytes([low, high]);
                if plies < LONG {
                    return Err(Fault(format!(
                        "malformed stream: position {count} has {ESCAPE} before a distance under {LONG}"
                    )));
                }
                long.insert(count as u64, plies);
                read += 2;
            }
            bytes[count] = byte;
            (read, count) = (read + 1, count + 1);
        }
        bytes.truncate(count);
        Ok(Codes { bytes, long })
    }

    pub fn count(&self) -> u64 {
        self.bytes.len() as u64
    }

    pub fn get(&self, index: u64) -> i32 {
        match self.bytes[index as usize] {
            ESCAPE => MATED + i32::from(self.long[&index]),
            byte => byte.into(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = i32> {
        (0..self.count()).map(|index| self.get(index))
    }
}

pub fn right(oracle: &Oracle, ending: TableKey) -> Result<Codes> {
    let mut bytes = Vec::new();
    let solution = oracle.solve(ending.material, ending.board, Metric::Dtm)?;
    solution.table().write_stream(&mut bytes)?;
    Codes::read(bytes).map_err(|fault| anyhow!(fault.0))
}

/// `None` for an invalid position.
pub fn value(code: i32) -> Option<Value> {
    match code {
        INVALID => None,
        DRAW => Some(Value::Draw),
        _ => Some(Value::decided_in((code - MATED) as u16)),
    }
}

pub fn of(claim: Claim) -> i32 {
    claim.plies.map_or(DRAW, |plies| MATED + plies)
}

pub fn describe(code: i32) -> String {
    value(code).map_or("invalid".into(), |value| Claim::of(value).to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_cell_is_read() {
        let codes = Codes::read(vec![0, 1, 2, 3, 254, 255, 253, 0, 255, 2, 1, 4, 255, 9]).unwrap();
        assert_eq!(
            Vec::from_iter(codes.iter().map(describe)).join(", "),
            "invalid, draw, loss 0, win 1, loss 252, win 253, loss 258, loss 2"
        );
    }

    #[test]
    fn a_short_distance_in_the_long_form_is_refused() {
        let fault = Codes::read(vec![1, 255, 3, 0]).err().unwrap();
        assert!(
            fault.0.starts_with("malformed stream: position 1"),
            "{fault}"
        );
    }
}
