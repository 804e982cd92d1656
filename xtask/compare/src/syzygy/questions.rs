//! The positions that a reader is asked about.

use std::ops::Range;

use anyhow::Result;
use fourmen_engine::chess::{Board, Color, Material, Placements, Position, Role, Rule, Table, Wdl};

/// Those with these numbers in the value stream, and each that a double step makes of them with
/// a capture en passant.
pub fn all_in(material: Material, numbers: Range<u64>) -> Result<Vec<Position>> {
    let placements = Placements::new(material, Board::STANDARD)?;
    let mut positions = Vec::from_iter(numbers.filter_map(|number| placements.position(number)));
    positions.extend(with_en_passant(&positions));
    Ok(positions)
}

/// Valid positions scattered over the whole table, the same on every run.
pub fn scattered(material: Material, board: Board, count: usize) -> Result<Vec<Position>> {
    let placements = Placements::of_table(material, board);
    Ok((1..)
        .filter_map(|n| placements.position(placements.scattered(n)))
        .take(count)
        .collect())
}

/// `count` scattered positions, and beside them what chance would seldom give: up to a tenth as many
/// that the rule draws or nearly does, and captures en passant. Every second has the colours swapped.
pub fn sample(table: &Table, count: usize) -> Result<Vec<Position>> {
    const SEED: u64 = 14;
    let (rule, few) = (Rule::FIFTY_MOVES, count.div_ceil(10));
    let mut positions = scattered(table.material(), table.board(), count)?;
    if has_pawns_on_both_sides(table.material()) {
        let sources = scattered(table.material(), table.board(), 40 * few)?;
        positions.extend(with_en_passant(&sources));
    }
    let longest = Color::ALL.map(|turn| table.longest_win(turn));
    if longest
        .iter()
        .flatten()
        .any(|&plies| !rule.allows(2, plies))
    {
        let is_late = |wdl| matches!(wdl, Wdl::CursedWin | Wdl::BlessedLoss);
        positions.extend((table.sample_dtz(SEED, |it| is_late(it.value.wdl(rule, 2)))).take(few));
    }
    (positions.iter_mut().step_by(2)).for_each(|it| *it = it.flipped());
    Ok(positions)
}

fn with_en_passant(positions: &[Position]) -> Vec<Position> {
    let positions = positions
        .iter()
        .filter(|it| has_pawns_on_both_sides(it.material()));
    let after = |it: &Position| Vec::from_iter(it.legal_moves().into_iter().map(|mv| it.play(mv)));
    (positions
        .flat_map(after)
        .filter(|it| it.en_passant().is_some()))
    .collect()
}

fn has_pawns_on_both_sides(material: Material) -> bool {
    let has_pawn = |color| material.pieces().any(|man| man == Role::Pawn.of(color));
    Color::ALL.into_iter().all(has_pawn)
}
