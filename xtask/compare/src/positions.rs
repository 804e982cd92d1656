//! The engine's public probe against the reference, position by position.

use anyhow::{Context as _, Result, ensure};
use fourmen_engine::chess::{Board, Color, Options, Piece, Position, Square, TableKey, Tablebase};
use fourmen_reference::chess::{self as reference, Solver};

use crate::stream::{Cell, cell_of};
use crate::{mismatch, semantic, solvers};

pub fn one(ending: TableKey) -> Result<()> {
    sharing_tables(&[ending], solvers::reference_solver(ending))
}

pub fn sharing_tables(endings: &[TableKey], mut solver: Solver) -> Result<()> {
    let engine = solvers::tablebase(Options::default());
    endings.iter().try_for_each(|&ending| {
        let table = solvers::solve_with(&mut solver, ending)?;
        require_same_values(ending, &engine, &table)?;
        require_same_counts(ending, &engine, &table)
    })
}

fn require_same_values(
    ending: TableKey,
    engine: &Tablebase,
    table: &reference::Table,
) -> Result<()> {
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

fn require_same_counts(
    ending: TableKey,
    engine: &Tablebase,
    table: &reference::Table,
) -> Result<()> {
    let report = semantic::of_report(&engine.solve(ending.material, ending.board)?.report());
    let lines = report.differences(
        &semantic::of_counts(&table.counts()),
        ["engine", "reference"],
    );
    ensure!(
        lines.is_empty(),
        "{ending}: every probe agrees, but not {}",
        lines.join("; ")
    );
    Ok(())
}
