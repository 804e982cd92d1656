//! The engine's public probe against the reference, position by position.

use std::cmp::Reverse;

use anyhow::{Context as _, Result, ensure};
use fourmen_engine::chess::{Board, Color, Material, Options, Piece, Position, Square, Tablebase};
use fourmen_reference::chess::{self as reference, Solver};

use super::stream::{Cell, cell_of};
use super::{Ending, board, facts, mismatch, small_materials, solvers};
use crate::verify::{Check, Context, Outcome, Tier};

pub const CLASSES: Check = Check::new(
    "sweep",
    Tier::Default,
    "every position of every class on boards of up to 25 squares has the reference's value",
    |cx| {
        each_alone(
            cx,
            &classes_on(Board::all().filter(|board| board.area() <= 25)),
        )
    },
);

pub const ENDINGS: Check = Check::new(
    "sweep-endings",
    Tier::Default,
    "the same for all endings of up to four men on small boards, and of five men on 3x3",
    endings,
);

pub const EVERY_BOARD: Check = Check::new(
    "sweep-all",
    Tier::Full,
    "the same for all 504 pairs of class and board",
    |cx| each_alone(cx, &cx.shard.select(classes_on(Board::all()))),
)
.sharded();

const ENDING_BOARDS: [&str; 5] = ["4x4", "3x5", "4x3", "3x4", "3x3"];

/// Largest first, which keeps every core busy to the end.
fn classes_on(boards: impl Iterator<Item = Board>) -> Vec<Ending> {
    let mut pairs: Vec<_> = boards
        .flat_map(|board| Ending::each_on(board, Material::classes()))
        .collect();
    pairs.sort_by_key(|ending| Reverse(ending.positions()));
    pairs
}

fn each_alone(cx: &Context, endings: &[Ending]) -> Result<Outcome> {
    cx.each(endings, |&ending| one(ending))?;
    Ok(passed(endings))
}

fn endings(cx: &Context) -> Result<Outcome> {
    let mut both_colors: Vec<_> = small_materials()
        .flat_map(|it| [it, it.flipped()])
        .collect();
    both_colors.dedup();
    let mut groups = vec![Ending::each_on(board("3x3"), Material::with_men(5))];
    groups.extend(
        ENDING_BOARDS.map(|text| Ending::each_on(board(text), both_colors.iter().copied())),
    );
    cx.each(&groups, |group| sharing_tables(group, Solver::new()))?;
    Ok(passed(&groups.concat()))
}

fn passed(endings: &[Ending]) -> Outcome {
    let positions: u64 = endings.iter().map(|ending| ending.positions()).sum();
    Outcome::Pass(format!(
        "{positions} positions of {} tables agree",
        endings.len()
    ))
}

pub fn one(ending: Ending) -> Result<()> {
    sharing_tables(&[ending], solvers::reference_solver(ending))
}

fn sharing_tables(endings: &[Ending], mut solver: Solver) -> Result<()> {
    let engine = solvers::tablebase(Options::default());
    endings.iter().try_for_each(|&ending| {
        let table = solvers::solve_with(&mut solver, ending)?;
        require_same_values(ending, &engine, &table)?;
        require_same_counts(ending, &engine, &table)
    })
}

fn require_same_values(ending: Ending, engine: &Tablebase, table: &reference::Table) -> Result<()> {
    let mut failure = Ok(());
    let pairs = table
        .values()
        .iter()
        .enumerate()
        .map_while(|(index, &expected)| {
            let found =
                probe(engine, ending.board, table, index).map_err(|error| failure = Err(error));
            Some([found.ok()?, cell_of(expected)])
        });
    mismatch::require_equal(ending, ["engine", "reference"], pairs)?;
    failure.with_context(|| format!("{ending}: a probe failed"))
}

/// The men come from the reference, so the engine's own numbering plays no part.
fn probe(engine: &Tablebase, board: Board, table: &reference::Table, index: usize) -> Result<Cell> {
    let turn = match table.side_to_move(index) {
        reference::Color::White => Color::White,
        reference::Color::Black => Color::Black,
    };
    let men = table.men(index).map(|(letter, file, rank)| {
        Square::new(file, rank)
            .zip(Piece::from_char(letter))
            .expect("a man on a square")
    });
    let position = Position::new(board, turn, men).ok();
    Ok(position
        .map(|position| engine.probe(&position))
        .transpose()?)
}

fn require_same_counts(ending: Ending, engine: &Tablebase, table: &reference::Table) -> Result<()> {
    let report = facts::of_report(&engine.solve(ending.material, ending.board)?.report());
    let lines = report.differences(&facts::of_counts(&table.counts()), ["engine", "reference"]);
    ensure!(
        lines.is_empty(),
        "{ending}: every probe agrees, but not {}",
        lines.join("; ")
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use fourmen_broken_reference::chess::WrongRule;

    use super::*;
    use crate::verify::assert_red;

    fn sweep_with(rule: &str, material: &str) -> Result<()> {
        let solver = WrongRule::named(rule).unwrap().solver();
        sharing_tables(&[Ending::named(material, "3x3")], solver)
    }

    #[test]
    fn a_wrong_value_is_red_with_the_shallowest_fen_and_both_values() {
        assert_red(
            sweep_with("stalemate-as-mate", "KQvK"),
            "the shallowest is k2/3/KQ1 b - - 0 1 (engine: draw; reference: loss in 0 plies)",
        );
    }

    #[test]
    fn a_wrong_validity_is_red() {
        assert_red(
            sweep_with("kings-may-touch", "KRvK"),
            "(engine: invalid; reference: ",
        );
    }

    #[test]
    fn a_wrong_count_is_red() {
        assert_red(
            sweep_with("no-dead-positions", "KBvK"),
            "but not unique_defence_draws",
        );
    }
}
