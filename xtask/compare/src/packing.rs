//! The two numberings of a table's positions: the stream's, and the one that stores the values.

use std::ops::Range;

use anyhow::{Context as _, Result, ensure};
use fourmen_engine::chess::{Color, Piece, Placements, Position, Square, TableKey};

pub type Placement = (Color, Vec<Square>);

/// Placements that strictly ascend are all different. With identical men ascending too, no two of
/// them are one position with those men exchanged.
pub fn require_bijection(
    ending: TableKey,
    indices: Range<u64>,
    decode: &dyn Fn(u64) -> Option<Placement>,
    encode: &dyn Fn(Color, &[Square]) -> Option<u64>,
) -> Result<()> {
    let pieces: Vec<Piece> = ending.material.pieces().collect();
    let twins: Vec<usize> = (1..pieces.len())
        .filter(|&man| pieces[man - 1] == pieces[man])
        .collect();
    let mut previous = None;
    for index in indices {
        let placement = decode(index).with_context(|| format!("index {index} does not decode"))?;
        let (turn, squares) = &placement;
        let twins_ascend = twins.iter().all(|&man| squares[man - 1] < squares[man]);
        ensure!(
            twins_ascend,
            "index {index}: identical men do not ascend in {squares:?}"
        );
        ensure!(
            previous.as_ref() < Some(&placement),
            "index {index} does not come after the one before"
        );
        ensure!(
            encode(*turn, squares) == Some(index),
            "index {index} does not encode back"
        );
        previous = Some(placement);
    }
    Ok(())
}

/// Each valid position must be kept in a cell that stands for one of its mirror images, so no cell
/// serves two positions that could differ in value. Returns how many are kept as another.
pub fn require_kept_as_images(
    ending: TableKey,
    indices: Range<u64>,
    stored_as: &dyn Fn(&Position) -> Option<Position>,
) -> Result<u64> {
    let placements = Placements::new(ending.material, ending.board)?;
    let mut mirrored = 0;
    for position in indices.filter_map(|index| placements.position(index)) {
        let kept = stored_as(&position).with_context(|| format!("{position} has no cell"))?;
        ensure!(
            is_image(ending, &position, &kept),
            "{position} is kept in the cell of {kept}, which is no mirror image of it"
        );
        mirrored += u64::from(kept != position);
    }
    Ok(mirrored)
}

/// Worked out from files and ranks, without the engine's own symmetries.
fn is_image(ending: TableKey, position: &Position, other: &Position) -> bool {
    let (width, height) = (ending.board.width(), ending.board.height());
    let symmetries = match (ending.material.has_pawns(), width == height) {
        (true, _) => 2,
        (false, false) => 4,
        (false, true) => 8,
    };
    let maps_men = |symmetry: u8| {
        position.pieces().all(|(square, man)| {
            let file = [square.file(), width - 1 - square.file()][usize::from(symmetry & 1)];
            let rank = [square.rank(), height - 1 - square.rank()][usize::from(symmetry >> 1 & 1)];
            let (file, rank) = [(file, rank), (rank, file)][usize::from(symmetry >> 2)];
            Square::new(file, rank).and_then(|image| other.piece_at(image)) == Some(man)
        })
    };
    position.turn() == other.turn() && (0..symmetries).any(maps_men)
}
