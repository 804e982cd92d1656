//! What is left of a bar.

use super::cell::reaches;
use super::{Cell, Error};

pub(super) const MAX_SIDE: u32 = 1_000_000;
pub(super) const MAX_SOLID_ROWS: u64 = 4096;
pub(super) const MAX_DIMENSIONS: usize = 1000;

/// What is left of a bar; never empty.
///
/// It is read from a bar (`8x10`, `8X10`, `8×10`, `3x3x3`) or from row lengths (`5,3,2`,
/// `5, 3, 2`), with `/` between the layers of a third dimension, `//` for a fourth, and so on. A whole
/// bar prints as its sides, and anything else as its row lengths.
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
        if sides.len() > MAX_DIMENSIONS {
            return Err(Error::TooManyDimensions(sides.len()));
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
        let position = Self::from_grid(&[rows.len() as u32], rows)?;
        if rows.len() > MAX_SIDE as usize {
            return Err(Error::Oversized);
        }
        Ok(position)
    }

    /// The position with these `rows` on a `grid`, if they never grow along any axis.
    pub(super) fn from_grid(grid: &[u32], rows: &[u32]) -> Result<Self, Error> {
        let mut stride = 1;
        for &side in grid.iter().rev() {
            let follows_another = |at: &usize| !(at / stride).is_multiple_of(side as usize);
            let mut later = (0..rows.len()).filter(follows_another);
            if let Some(at) = later.find(|&at| rows[at] > rows[at - stride]) {
                return Err(Error::RowsGrow {
                    row: at + 1,
                    length: rows[at],
                    previous: rows[at - stride],
                });
            }
            stride *= side as usize;
        }
        match rows.first() {
            None | Some(0) => Err(Error::Empty),
            Some(1..=MAX_SIDE) => Ok(Self::trimmed(grid, rows)),
            _ => Err(Error::Oversized),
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

    /// The mirror image in which `axis` and the last axis have changed places.
    pub(super) fn turned(&self, axis: usize) -> Self {
        let mut sides = self.sides.clone();
        sides.swap(axis, self.grid().len());
        let rows = turn(self.grid(), &self.rows, axis, self.rows[0]);
        Self { sides, rows }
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

/// The row lengths after `axis` has changed places with the last axis, whose side is `last_side`.
pub(super) fn turn(grid: &[u32], rows: &[u32], axis: usize, last_side: u32) -> Vec<u32> {
    let (side, last_side) = (grid[axis] as usize, last_side as usize);
    let stride = grid[axis + 1..].iter().product::<u32>() as usize;
    let mut turned = vec![0; rows.len() / side * last_side];
    for (from, to) in rows
        .chunks(side * stride)
        .zip(turned.chunks_mut(last_side * stride))
    {
        for offset in 0..stride {
            // Lengths only fall along the axis, so each new row ends no later than the one before.
            let mut length = side;
            for column in 0..last_side {
                while length > 0 && from[(length - 1) * stride + offset] as usize <= column {
                    length -= 1;
                }
                to[column * stride + offset] = length as u32;
            }
        }
    }
    turned
}
