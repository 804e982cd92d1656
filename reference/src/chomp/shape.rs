//! The starting position.

use std::str::FromStr;

use super::Error;

/// Coordinates counted from 1; in two dimensions, row then column.
pub type Cell = Vec<usize>;

const MAX_CELLS: usize = 1024;

/// A starting position. Parses from a bar (`3x5`, `2x2x3`) or from row lengths (`5,3,2`, `4`).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    cells: Vec<Cell>,
}

impl Shape {
    /// A full bar with these sides, in any number of dimensions.
    pub fn bar(sides: &[usize]) -> Result<Self, Error> {
        check_size(sides, usize::saturating_mul)?;
        let mut cells = vec![Cell::new()];
        for &side in sides {
            cells = cells.iter().flat_map(|cell| line(cell, side)).collect();
        }
        Ok(Self { cells })
    }

    /// A two-dimensional position with these row lengths.
    pub fn rows(lengths: &[usize]) -> Result<Self, Error> {
        check_size(lengths, usize::saturating_add)?;
        if !lengths.iter().rev().is_sorted() {
            return Err(Error::GrowingRows);
        }
        let rows = lengths.iter().zip(1..);
        let cells = rows.flat_map(|(&length, row)| line(&[row], length));
        Ok(Self {
            cells: cells.collect(),
        })
    }

    /// Every cell, in lexicographic order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// How many coordinates a cell has.
    pub fn dimensions(&self) -> usize {
        self.cells[0].len()
    }

    /// The largest coordinate on an axis.
    pub(super) fn extent(&self, axis: usize) -> usize {
        self.cells.iter().map(|cell| cell[axis]).max().unwrap_or(0)
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers = |separator| {
            let parsed: Result<Vec<usize>, _> = text.split(separator).map(str::parse).collect();
            parsed.map_err(|_| Error::Unreadable(text.to_owned()))
        };
        if text.contains('x') {
            Self::bar(&numbers('x')?)
        } else {
            Self::rows(&numbers(',')?)
        }
    }
}

fn check_size(lengths: &[usize], combine: fn(usize, usize) -> usize) -> Result<(), Error> {
    if lengths.is_empty() || lengths.contains(&0) {
        Err(Error::Empty)
    } else if lengths.iter().copied().reduce(combine) > Some(MAX_CELLS) {
        Err(Error::TooManyCells(MAX_CELLS))
    } else {
        Ok(())
    }
}

/// The cells that begin with `prefix` and end in 1 to `length`.
fn line(prefix: &[usize], length: usize) -> Vec<Cell> {
    (1..=length)
        .map(|last| [prefix, &[last]].concat())
        .collect()
}
