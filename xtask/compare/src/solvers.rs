//! Running the three solvers, without solving twice what several checks need.
//!
//! No tablebase made here has a folder, so the gate never reads anyone's stored tables.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, LazyLock, Mutex, OnceLock};

use anyhow::Result;
use fourmen_broken_reference::chess::WrongRule;
use fourmen_engine::chess::{Generate, Options, Report, TableKey, Tablebase};
use fourmen_reference::chess::{Solver, Table};

use crate::ending::Keys as _;

/// The reference holds every move of the table it is solving, about 2 GB for this many positions.
/// Solves wait for each other so that at most twice as many are in hand, however many cores.
const LARGEST_TABLE: u64 = 1 << 25;

/// A tablebase that solves whatever it is asked for, in memory.
pub fn tablebase(options: Options) -> Tablebase {
    Tablebase::new(options.generate(Generate::Always))
}

/// The engine's report with default options.
pub fn report(ending: TableKey) -> Result<Report> {
    static REPORTS: LazyLock<Mutex<HashMap<TableKey, Report>>> = LazyLock::new(Mutex::default);
    let reports = || REPORTS.lock().expect("no panic while it is locked");
    if let Some(report) = reports().get(&ending) {
        return Ok(report.clone());
    }
    let report = ending.solve(&tablebase(Options::default()))?.report();
    reports().insert(ending, report.clone());
    Ok(report)
}

/// The engine's value stream.
pub fn stream(ending: TableKey) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let solution = ending.solve(&tablebase(Options::default()))?;
    solution.table().write_stream(&mut bytes)?;
    Ok(bytes)
}

pub fn reference(ending: TableKey) -> Result<Arc<Table>> {
    solve_with(&mut reference_solver(ending), ending)
}

/// The reference's table with one wrong rule.
pub fn broken(ending: TableKey, rule: &WrongRule) -> Result<Arc<Table>> {
    solve_with(&mut rule.solver_reusing(&reference_solver(ending)), ending)
}

/// A reference solver. For a battery row, it already holds that table and its sub-tables.
pub fn reference_solver(ending: TableKey) -> Solver {
    static SOLVED: LazyLock<HashMap<TableKey, OnceLock<Solver>>> = LazyLock::new(|| {
        TableKey::in_batteries()
            .into_iter()
            .map(|row| (row, OnceLock::new()))
            .collect()
    });
    let mut solver = Solver::new();
    if let Some(slot) = SOLVED.get(&ending) {
        let solved = slot.get_or_init(|| {
            let mut solver = Solver::new();
            solve_with(&mut solver, ending).expect("the reference takes every battery row");
            solver
        });
        solver.adopt_tables(solved, |_| true);
    }
    solver
}

pub fn solve_with(solver: &mut Solver, ending: TableKey) -> Result<Arc<Table>> {
    let _share = MemoryShare::wait_for(ending);
    let TableKey {
        material, board, ..
    } = ending;
    Ok(solver.solve(&material.to_string(), board.width(), board.height())?)
}

static POSITIONS_IN_HAND: Mutex<u64> = Mutex::new(0);
static MEMORY_FREED: Condvar = Condvar::new();

pub(crate) struct MemoryShare(u64);

impl MemoryShare {
    pub fn wait_for(ending: TableKey) -> MemoryShare {
        let positions = ending.positions().min(LARGEST_TABLE);
        let is_full = |in_hand: &mut u64| *in_hand + positions > 2 * LARGEST_TABLE;
        let in_hand = POSITIONS_IN_HAND
            .lock()
            .and_then(|held| MEMORY_FREED.wait_while(held, is_full));
        *in_hand.expect("no panic while it is locked") += positions;
        MemoryShare(positions)
    }
}

impl Drop for MemoryShare {
    fn drop(&mut self) {
        *POSITIONS_IN_HAND
            .lock()
            .expect("no panic while it is locked") -= self.0;
        MEMORY_FREED.notify_all();
    }
}
