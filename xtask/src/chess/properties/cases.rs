//! Random endings and positions.

use fourmen_compare::ending::Keys as _;
use fourmen_engine::chess::{Board, MAX_MEN, Material, Placements, Position, TableKey};
use proptest::prelude::{Strategy, any};
use proptest::sample::{Index, select};

/// Every material of three men and more, in both colours.
pub fn materials() -> impl Iterator<Item = Material> + Clone {
    (3..=MAX_MEN)
        .flat_map(Material::with_men)
        .flat_map(|material| [material, material.flipped()])
}

/// Any ending that is `wanted`. Failures shrink towards small tables.
pub fn ending(wanted: impl Fn(TableKey) -> bool) -> impl Strategy<Value = TableKey> {
    let all = Board::all().flat_map(|board| TableKey::each_on(board, materials()));
    let mut endings: Vec<TableKey> = all.filter(|&ending| wanted(ending)).collect();
    endings.sort_by_cached_key(|ending| ending.positions());
    select(endings)
}

/// Whether solving it takes only milliseconds, sub-tables included.
pub fn is_small(ending: TableKey) -> bool {
    let area = ending.board.area();
    match ending.material.men() {
        ..=3 => true,
        4 => area <= 30,
        5 => area <= 12,
        _ => area <= 9 && !ending.material.has_pawns(),
    }
}

/// A legal position of any ending.
pub fn position() -> impl Strategy<Value = Position> {
    (ending(|_| true), any::<Index>()).prop_filter_map("no legal position", |(ending, from)| {
        legal_from(&placements(ending), from)
    })
}

pub fn placements(ending: TableKey) -> Placements {
    Placements::new(ending.material, ending.board).expect("no more men than the engine takes")
}

pub fn index_in(placements: &Placements, choice: Index) -> u64 {
    choice.index(placements.count() as usize) as u64
}

/// The first legal position on a walk from a chosen index, if a short one finds any.
pub fn legal_from(placements: &Placements, choice: Index) -> Option<Position> {
    // A large prime, so that every man moves at each step.
    const STRIDE: u64 = 2_654_435_761;
    let start = index_in(placements, choice);
    (0..500).find_map(|step| placements.position((start + step * STRIDE) % placements.count()))
}
