//! Positions as text: `8x10`, `5,3,2` and `2,2/2,1`.

use std::fmt;
use std::str::FromStr;

use super::cell::joined;
use super::position::{MAX_DIMENSIONS, MAX_SOLID_ROWS};
use super::{Error, Position};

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
        } else if text.contains('/') {
            read_layers(text)
        } else {
            Self::from_rows(&numbers(&[','])?)
        }
    }
}

/// A comma leads to the next row, a slash to the next layer, and so on. Empty rows at the end of a
/// layer may be left out.
fn read_layers(text: &str) -> Result<Position, Error> {
    let unreadable = || Error::UnreadablePosition(text.to_owned());
    // The place of each row and the grid that holds them all, innermost axis first.
    let (mut place, mut grid, mut rows) = (vec![0], vec![1], Vec::new());
    let mut rest = text;
    loop {
        let (digits, after) = rest.split_at(rest.find([',', '/']).unwrap_or(rest.len()));
        rows.push((place.clone(), length(digits).ok_or_else(unreadable)?));
        let axis = after.len() - after.trim_start_matches('/').len();
        if after.is_empty() {
            break;
        } else if axis + 2 > MAX_DIMENSIONS {
            return Err(Error::TooManyDimensions(axis + 2));
        }
        rest = &after[axis.max(1)..];
        place.resize(place.len().max(axis + 1), 0);
        grid.resize(place.len(), 1);
        place[..axis].fill(0);
        place[axis] += 1;
        grid[axis] = grid[axis].max(place[axis] + 1);
        if grid.iter().map(|&side| u64::from(side)).product::<u64>() > MAX_SOLID_ROWS {
            return Err(Error::Oversized);
        }
    }
    let mut lengths = vec![0; grid.iter().product::<u32>() as usize];
    for (place, length) in rows {
        let index = (place.iter().zip(&grid).rev()).fold(0, |index, (at, side)| index * side + at);
        lengths[index as usize] = length;
    }
    grid.reverse();
    Position::from_grid(&grid, &lengths)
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
            f.pad(&joined(self.sides(), "x"))
        } else {
            f.pad(&layered(self.grid(), self.rows()))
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
