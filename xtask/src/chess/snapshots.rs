//! Which endings are kept as snapshots: one file for each family and board.

use fourmen_compare::ending::{Keys as _, board, small_materials};
use fourmen_engine::chess::{Board, Material, TableKey};

use crate::game::SnapshotRows;
use crate::gate::Tier;

/// Square, wide, tall, and 3x8 for the double step.
const ENDING_BOARDS: [&str; 7] = ["3x3", "4x4", "5x3", "4x5", "3x8", "5x5", "8x8"];
const FIVE_MAN_BOARDS: [&str; 2] = ["4x3", "4x4"];
const FIVE_MEN: [&str; 8] = [
    "KQRvKR", "KRBvKR", "KBBvKN", "KQvKRN", "KRvKBN", "KNNNvK", "KNNvKP", "KRPvKR",
];

pub fn all() -> Vec<SnapshotRows<TableKey>> {
    let five_men = || {
        FIVE_MEN
            .iter()
            .map(|text| text.parse().expect("a material"))
    };
    let mut snapshots = Vec::new();
    snapshots.extend(Board::all().map(|board| snapshot("classes", board, Material::classes())));
    snapshots.extend(ENDING_BOARDS.map(|text| snapshot("endings", board(text), small_materials())));
    snapshots.extend(FIVE_MAN_BOARDS.map(|text| snapshot("five-men", board(text), five_men())));
    snapshots.push(snapshot("five-men", board("3x3"), Material::with_men(5)));
    snapshots.sort_by_key(|snapshot| snapshot.rows.iter().map(|row| row.positions()).sum::<u64>());
    snapshots
}

fn snapshot(
    family: &str,
    board: Board,
    materials: impl Iterator<Item = Material>,
) -> SnapshotRows<TableKey> {
    let rows = TableKey::each_on(board, materials);
    let is_quick = ["3x3", "4x4"].contains(&board.to_string().as_str());
    let tier = if is_quick { Tier::Quick } else { Tier::Default };
    SnapshotRows {
        name: format!("{family}/{board}"),
        tier,
        rows,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_snapshots_hold_504_class_pairs_and_35_endings_on_8x8() {
        let rows = |prefix: &str| -> usize {
            let snapshots = all()
                .into_iter()
                .filter(|snapshot| snapshot.name.starts_with(prefix));
            snapshots.map(|snapshot| snapshot.rows.len()).sum()
        };
        assert_eq!((rows("classes/"), rows("endings/8x8")), (504, 35));
    }
}
