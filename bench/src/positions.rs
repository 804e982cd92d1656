//! The positions that are probed.

use anyhow::Result;
use fourmen_engine::chess::{Board, Material, Placements, Position};

/// Valid positions scattered over the whole table, the same on every run.
pub fn sample(material: Material, board: Board, count: usize) -> Result<Vec<Position>> {
    // 2^64 over the golden ratio: its multiples never fall near each other.
    const STEP: u64 = 0x9E37_79B9_7F4A_7C15;
    let placements = Placements::new(material, board)?;
    Ok((1u64..)
        .map(|n| (u128::from(n.wrapping_mul(STEP)) * u128::from(placements.count())) >> 64)
        .filter_map(|index| placements.position(index as u64))
        .take(count)
        .collect())
}
