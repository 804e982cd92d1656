//! Running the reference for this metric, without solving a battery row twice.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, OnceLock};

use anyhow::{Context as _, Result};
use fourmen_engine::chess::TableKey;
use fourmen_reference::chess::zeroing::{Solver, Standard, Table};

use crate::ending::Keys as _;
use crate::solvers::MemoryShare;

/// A reference solver for the ending's rule. For a battery row, it already holds that table and its
/// sub-tables.
pub fn reference_solver(ending: TableKey) -> Result<Solver> {
    static SOLVED: LazyLock<HashMap<TableKey, OnceLock<Solver>>> = LazyLock::new(|| {
        let rows = TableKey::in_zeroing_battery().into_iter();
        rows.map(|row| (row, OnceLock::new())).collect()
    });
    let rule = ending.metric.rule().context("the row has no rule")?;
    let mut solver = Solver::new(rule.plies())?;
    let Some(slot) = SOLVED.get(&ending) else {
        return Ok(solver);
    };
    let solved = slot.get_or_init(|| {
        solve_with(&mut solver, ending).expect("the reference takes every battery row");
        solver
    });
    Ok(solved.fork(&Standard, |_| true))
}

pub fn solve_with(solver: &mut Solver, ending: TableKey) -> Result<Arc<Table>> {
    let _share = MemoryShare::wait_for(ending);
    let TableKey {
        material, board, ..
    } = ending;
    Ok(solver.solve(&material.to_string(), board.width(), board.height())?)
}
