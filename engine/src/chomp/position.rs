//! What is left of a bar.

use std::fmt;
use std::str::FromStr;

use super::cell::{joined, reaches};
use super::{Cell, Error};

pub(super) const MAX_SIDE: u32 = 1_000_000;
pub(super) const MAX_SOLID_ROWS: u64 = 4096;

/// What is left of a bar; never empty.
///
/// It is read from a bar (`8x10`, `8X10`, `8×10`, `3x3x3`) or from row lengths (`5,3,2`,
/// `5, 3, 2`). A whole bar prints as its sides, anything else as its row lengths, with `/`
/// between the layers of a third dimension, `//` for a fourth, and so on.
///
/// ```
/// use fourmen_engine::chomp::{Cell, Position};
///
/// let rest = Position::bar(&[3, 5])?.bite(&Cell::new([2, 4]))?;
/// assert_eq!(rest.rows(), [5, 3, 3]);
/// assert_eq!(rest, "5, 3, 3".parse()?);
/// # Ok::<(), fourmen_engine::chomp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    sides: Vec<u32>,
    rows: Vec<u32>,
}

impl Position {
    /// The whole bar with these sides: rows, columns, and any further dimensions. A single side
    /// gives a single row.
    pub fn bar(sides: &[u32]) -> Result<Self, Error> {
        let (&length, grid) = sides.split_last().ok_or(Error::Empty)?;
        if grid.is_empty() {
            return Self::bar(&[1, length]);
        }
        if sides.contains(&0) {
            return Err(Error::Empty);
        }
        let rows = grid
            .iter()
            .fold(1_u64, |rows, &side| rows.saturating_mul(side.into()));
        if sides.iter().any(|&side| side > MAX_SIDE) || (grid.len() > 1 && rows > MAX_SOLID_ROWS) {
            return Err(Error::Oversized);
        }
        Ok(Self {
            sides: sides.to_vec(),
            rows: vec![length; rows as usize],
        })
    }

    /// The two-dimensional position with these row lengths. Empty rows at the end are dropped.
    pub fn from_rows(rows: &[u32]) -> Result<Self, Error> {
        if let Some(at) = rows.windows(2).position(|pair| pair[0] < pair[1]) {
            return Err(Error::RowsGrow {
                row: at + 2,
                length: rows[at + 1],
                previous: rows[at],
            });
        }
        match rows.first() {
            None | Some(0) => Err(Error::Empty),
            Some(&first) if first > MAX_SIDE || rows.len() > MAX_SIDE as usize => {
                Err(Error::Oversized)
            }
            Some(_) => Ok(Self::trimmed(&[rows.len() as u32], rows)),
        }
    }

    /// The sides of the smallest bar that holds the position, one for each dimension.
    pub fn sides(&self) -> &[u32] {
        &self.sides
    }

    /// The row lengths. Rows run along the last coordinate; beyond two dimensions they come in
    /// lexicographic order of the other coordinates, and some may be 0.
    pub fn rows(&self) -> &[u32] {
        &self.rows
    }

    /// The lengths that this position has in each of the [`rows`](Self::rows) of `start`.
    pub fn rows_within(&self, start: &Position) -> Vec<u32> {
        places(start.grid())
            .map(|row| self.row_length(&row))
            .collect()
    }

    /// Whether `cell` is part of the position.
    pub fn contains(&self, cell: &Cell) -> bool {
        cell.coordinates()
            .split_last()
            .is_some_and(|(column, row)| (1..=self.row_length(row)).contains(column))
    }

    /// Every cell, in ascending order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.placed_rows().flat_map(|(row, length)| {
            (1..=length).map(move |column| Cell::new([&row[..], &[column]].concat()))
        })
    }

    /// What a bite at `cell` leaves. [`Game::may_bite`](super::Game::may_bite) says whether a
    /// variant allows it.
    pub fn bite(&self, cell: &Cell) -> Result<Self, Error> {
        if !self.contains(cell) {
            return Err(Error::NoSuchCell(cell.clone(), self.clone()));
        }
        let (bitten_row, column) = cell.coordinates().split_at(self.grid().len());
        let rows: Vec<u32> = self
            .placed_rows()
            .map(|(row, length)| match reaches(bitten_row, &row) {
                true => length.min(column[0] - 1),
                false => length,
            })
            .collect();
        if rows[0] == 0 {
            return Err(Error::EatsPoison(cell.clone()));
        }
        Ok(Self::trimmed(self.grid(), &rows))
    }

    /// The position with these `rows` on `grid`, cut down to its own smallest bar so that equal
    /// positions compare equal.
    pub(super) fn trimmed(grid: &[u32], rows: &[u32]) -> Self {
        let mut sides = Vec::with_capacity(grid.len() + 1);
        let mut stride = rows.len();
        for &side in grid {
            stride /= side as usize;
            let along_axis = rows.iter().step_by(stride).take(side as usize);
            sides.push(along_axis.take_while(|&&length| length > 0).count() as u32);
        }
        let rows: Vec<u32> = match sides[..] {
            [count] => rows[..count as usize].to_vec(),
            _ => places(grid)
                .zip(rows)
                .filter_map(|(row, &length)| reaches(&row, &sides).then_some(length))
                .collect(),
        };
        sides.push(rows[0]);
        Self { sides, rows }
    }

    /// The mirror image of a two-dimensional position in its diagonal.
    pub(super) fn transposed(&self) -> Self {
        let columns = (0..self.rows[0])
            .map(|column| self.rows.partition_point(|&length| length > column) as u32)
            .collect();
        Self {
            sides: vec![self.sides[1], self.sides[0]],
            rows: columns,
        }
    }

    /// The sides along which the rows are laid out: all but the last.
    pub(super) fn grid(&self) -> &[u32] {
        &self.sides[..self.sides.len() - 1]
    }

    pub(super) fn is_bar(&self) -> bool {
        self.rows.first() == self.rows.last()
    }

    pub(super) fn cell_count(&self) -> u64 {
        self.rows.iter().copied().map(u64::from).sum()
    }

    /// The length of the row with these coordinates: 0 if there is none.
    fn row_length(&self, row: &[u32]) -> u32 {
        if row.len() != self.grid().len() || row.contains(&0) || !reaches(row, self.grid()) {
            return 0;
        }
        let index =
            (row.iter().zip(self.grid())).fold(0, |index, (at, side)| index * side + at - 1);
        self.rows[index as usize]
    }

    /// Each row's coordinates and length.
    pub(super) fn placed_rows(&self) -> impl Iterator<Item = (Vec<u32>, u32)> + '_ {
        places(self.grid()).zip(self.rows.iter().copied())
    }
}

/// The coordinates of every row on `grid`, in lexicographic order.
fn places(grid: &[u32]) -> impl Iterator<Item = Vec<u32>> + '_ {
    (0..grid.iter().product()).map(move |mut index: u32| {
        let mut place = grid.to_vec();
        for side in place.iter_mut().rev() {
            (*side, index) = (index % *side + 1, index / *side);
        }
        place
    })
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        const TIMES: &[char] = &['x', 'X', '×'];
        let numbers = |separators: &[char]| -> Result<Vec<u32>, Error> {
            let numbers: Option<_> = text.split(separators).map(length).collect();
            numbers.ok_or_else(|| Error::UnreadablePosition(text.to_owned()))
        };
        if text.contains(TIMES) {
            Self::bar(&numbers(TIMES)?)
        } else {
            Self::from_rows(&numbers(&[','])?)
        }
    }
}

/// Digits beyond a `u32` saturate, so that they are refused as too large and not as unreadable.
fn length(text: &str) -> Option<u32> {
    let digits = text.trim();
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| digits.parse().unwrap_or(u32::MAX))
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_bar() {
            f.pad(&joined(&self.sides, "x"))
        } else {
            f.pad(&layered(self.grid(), &self.rows))
        }
    }
}

fn layered(grid: &[u32], rows: &[u32]) -> String {
    if grid.len() == 1 {
        return joined(rows, ",");
    }
    let layers: Vec<String> = rows
        .chunks(rows.len() / grid[0] as usize)
        .map(|layer| layered(&grid[1..], layer))
        .collect();
    layers.join(&"/".repeat(grid.len() - 1))
}
