//! Turning the board or swapping the colours changes no value.

use std::cell::Cell;

use anyhow::{Context as _, Result, ensure};
use fourmen_compare::solvers;
use fourmen_engine::chess::{Board, Options, Position, Square, TableKey, Tablebase};
use proptest::collection::vec;
use proptest::prelude::any;
use proptest::sample::Index;

use super::cases;
use crate::support::property::holds;

const ENDINGS: u32 = 16;
const POSITIONS_EACH: usize = 200;

pub fn mirroring_files(effort: u32) -> Result<()> {
    keeps_values(
        "mirroring the files",
        effort,
        |_| true,
        |position| {
            let board = position.board();
            moved(position, board, |file, rank| {
                (board.width() - 1 - file, rank)
            })
        },
    )
}

pub fn mirroring_ranks(effort: u32) -> Result<()> {
    keeps_values("mirroring the ranks", effort, is_pawnless, upside_down)
}

pub fn swapping_colors(effort: u32) -> Result<()> {
    keeps_values(
        "swapping the colours",
        effort,
        |_| true,
        |position| Ok(position.flipped()),
    )
}

pub fn transposing(effort: u32) -> Result<()> {
    keeps_values("transposing the board", effort, is_pawnless, |position| {
        let board = Board::new(position.board().height(), position.board().width())?;
        moved(position, board, |file, rank| (rank, file))
    })
}

fn keeps_values(
    name: &str,
    effort: u32,
    applies: fn(TableKey) -> bool,
    change: fn(&Position) -> Result<Position>,
) -> Result<()> {
    let engine = solvers::tablebase(Options::default().threads(1));
    keeps_values_in(&engine, name, effort, applies, change)
}

/// A table keeps mirror images in one cell, so looking both up may only compare that cell with
/// itself. The image is therefore also valued by its own moves, which lead to other cells.
fn keeps_values_in(
    engine: &Tablebase,
    name: &str,
    effort: u32,
    applies: fn(TableKey) -> bool,
    change: fn(&Position) -> Result<Position>,
) -> Result<()> {
    // Afresh, since a probe would answer both colours from one table.
    let solve = |position: &Position| engine.solve(position.material(), position.board());
    let endings = cases::ending(|ending| cases::is_small(ending) && applies(ending));
    let compared = Cell::new(0);
    holds(
        name,
        ENDINGS * effort,
        (endings, vec(any::<Index>(), 1..POSITIONS_EACH)),
        |(ending, choices)| {
            let placements = cases::placements(ending);
            let positions: Vec<_> = choices
                .iter()
                .filter_map(|&from| cases::legal_from(&placements, from))
                .collect();
            let Some(first) = positions.first() else {
                return Ok(());
            };
            let (before, after) = (solve(first)?, solve(&change(first)?)?);
            for position in &positions {
                let image = change(position)?;
                let was = before
                    .table()
                    .probe(position)
                    .context("a position has no value")?;
                let is = after
                    .table()
                    .probe(&image)
                    .context("an image has no value")?;
                ensure!(was == is, "{position} is a {was}, but {image} is a {is}");
                if let Some(best) = engine.analyse(&image)?.moves.first() {
                    let is = best.worth.mate.context("a move has no mate")?;
                    ensure!(
                        was == is,
                        "{position} is a {was}, but the moves of {image} give a {is}"
                    );
                    compared.set(compared.get() + 1);
                }
            }
            Ok(())
        },
    )?;
    ensure!(compared.get() > 0, "{name}: no position was compared");
    Ok(())
}

fn is_pawnless(ending: TableKey) -> bool {
    !ending.material.has_pawns()
}

pub(super) fn upside_down(position: &Position) -> Result<Position> {
    let board = position.board();
    moved(position, board, |file, rank| {
        (file, board.height() - 1 - rank)
    })
}

fn moved(position: &Position, board: Board, to: impl Fn(u8, u8) -> (u8, u8)) -> Result<Position> {
    let men = position.pieces().map(|(square, piece)| {
        let (file, rank) = to(square.file(), square.rank());
        (
            Square::new(file, rank).expect("a symmetry stays on the board"),
            piece,
        )
    });
    Position::new(board, position.turn(), men).with_context(|| format!("the image of {position}"))
}

#[cfg(test)]
mod tests {
    use fourmen_compare::ending::Keys as _;
    use fourmen_engine::chess::Value;

    use super::*;
    use crate::support::expect::assert_red;

    #[test]
    fn a_change_that_is_no_symmetry_is_red() {
        let is_one_pawn = |ending| ending == TableKey::named("KPvK", "5x5");
        let legal_upside_down = |it: &Position| Ok(upside_down(it).unwrap_or(*it));
        assert_red(
            keeps_values("pawns upside down", 1, is_one_pawn, legal_upside_down),
            ", but ",
        );
    }

    #[test]
    fn a_table_that_is_wrong_alike_in_all_mirror_images_is_red() {
        let ending = TableKey::named("KRvK", "4x4");
        let engine = solvers::tablebase(Options::default());
        let mut table = engine
            .solve(ending.material, ending.board)
            .unwrap()
            .into_table();
        for index in 0..ending.positions() {
            table.plant(index, Some(Value::Draw));
        }
        engine.plant_table(table);
        let is_planted = |ending| ending == TableKey::named("KRvK", "4x4");
        let result = keeps_values_in(&engine, "all drawn", 1, is_planted, upside_down);
        assert_red(result, "but the moves of");
    }
}
