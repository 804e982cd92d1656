//! What making tables would take, in words.

use fourmen_engine::chess::{Board, MAX_MEN, Material, Plan};

use crate::words;

/// Positions that one core solves and stores in a second, mirror images counted once. Only its
/// order of magnitude carries over to another machine.
const POSITIONS_A_SECOND: u64 = 75_000_000;

/// `95 tables, 75 of five men: roughly 9 min on one core, 2.10 GB of memory and 5.00 GB on disk`
pub fn describe(plan: &Plan, board: Board) -> String {
    let materials = plan.materials();
    let mut tables = words::counted(materials.len() as u64, "table");
    let largest = materials
        .iter()
        .filter(|material| material.men() == MAX_MEN)
        .count();
    if (1..materials.len()).contains(&largest) {
        tables += &format!(", {largest} of five men");
    }
    let work: u64 = materials
        .iter()
        .map(|&material| work(material, board))
        .sum();
    format!(
        "{tables}: roughly {} on one core, {} of memory and {} on disk",
        rough_duration(work.div_ceil(POSITIONS_A_SECOND)),
        words::bytes(plan.peak_memory()),
        words::bytes(plan.disk_bytes()),
    )
}

/// The positions that are left once the board's symmetry has been used.
fn work(material: Material, board: Board) -> u64 {
    let mirror_images = match (material.has_pawns(), board.width() == board.height()) {
        (true, _) => 2,
        (false, false) => 4,
        (false, true) => 8,
    };
    material.positions(board) / mirror_images
}

fn rough_duration(seconds: u64) -> String {
    match seconds {
        ..90 => format!("{seconds} s"),
        _ => format!("{} min", seconds.div_ceil(60)),
    }
}
