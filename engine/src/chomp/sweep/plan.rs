//! Decides how many top rows cut a bar into chunks, and estimates the memory.

use super::store::{CHUNK_BYTES, PAGE};
use crate::chomp::ranking::count_inside;

/// A chunk's ranks must fit a `u32`, with room to run over the end.
const MAX_CHUNK: u128 = 4_000_000_000;

pub struct Plan {
    pub top_rows: usize,
    /// The skylines in the bar around the shape.
    pub positions: u128,
    pub bytes: u128,
}

impl Plan {
    pub fn new(shape: &[u32]) -> Self {
        let (rows, width) = (shape.len(), shape[0]);
        let in_bar = |rows: usize| count_inside(&vec![width; rows]);
        let positions = in_bar(rows);
        if positions == u128::MAX {
            return Self {
                top_rows: 1,
                positions,
                bytes: u128::MAX,
            };
        }
        let mut top_rows = preferred_top_rows(rows);
        while in_bar(rows - top_rows) > MAX_CHUNK {
            top_rows += 1;
        }
        let store = p_positions(positions, rows as u128, width.into()) * 2
            + positions / PAGE as u128 * 4
            + in_bar(top_rows).saturating_mul(CHUNK_BYTES);
        // A chunk's bits, and about as much again twice over for the rows below.
        let workers = if top_rows == 1 {
            1
        } else {
            rayon::current_num_threads()
        };
        let scratch = in_bar(rows - top_rows) / 8 * 3 * workers as u128;
        Self {
            top_rows,
            positions,
            bytes: store + scratch,
        }
    }
}

fn preferred_top_rows(rows: usize) -> usize {
    match rows {
        ..=4 => 1,
        _ => rows / 3 + 1,
    }
}

/// Fitted to the known counts: one position in a quarter of the cells is a P-position on a thin
/// bar, and one in two thirds of them on a square.
fn p_positions(positions: u128, rows: u128, width: u128) -> u128 {
    positions / (rows * width / 4 + rows * rows * 2 / 5).max(1)
}
