//! A cell of the bar, which also names a bite.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::Error;

/// A cell, and so a bite: `(row, column)` counted from 1, with one more coordinate for each
/// further dimension. It is read from `2,3`, `(2, 3)` or `2 3`, and serialises as an array.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Cell(Vec<u32>);

impl Cell {
    /// The cell with these coordinates. Whether it exists is for a position to say.
    pub fn new(coordinates: impl Into<Vec<u32>>) -> Self {
        Self(coordinates.into())
    }

    /// The coordinates, each counted from 1.
    pub fn coordinates(&self) -> &[u32] {
        &self.0
    }

    /// Whether a bite here removes `other`.
    pub(super) fn removes(&self, other: &Cell) -> bool {
        reaches(&self.0, &other.0)
    }
}

/// Whether `to` is at least as far along as `from` in every coordinate.
pub(super) fn reaches(from: &[u32], to: &[u32]) -> bool {
    from.iter().zip(to).all(|(from, to)| from <= to)
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let inner = text.trim().trim_start_matches('(').trim_end_matches(')');
        let coordinates: Option<Vec<u32>> = if inner.contains(',') {
            inner.split(',').map(whole_number).collect()
        } else {
            inner.split_whitespace().map(whole_number).collect()
        };
        coordinates
            .filter(|coordinates| coordinates.len() >= 2 && !coordinates.contains(&0))
            .map(Self)
            .ok_or_else(|| Error::UnreadableCell(text.to_owned()))
    }
}

fn whole_number(text: &str) -> Option<u32> {
    text.trim().parse().ok()
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({})", joined(&self.0, ","))
    }
}

pub(super) fn joined(numbers: &[u32], separator: &str) -> String {
    let numbers: Vec<String> = numbers.iter().map(u32::to_string).collect();
    numbers.join(separator)
}
