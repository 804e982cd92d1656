//! Which catalogued wrong rule makes the reference write the very same streams?

use anyhow::Result;
use fourmen_broken_reference::chess::{WRONG_RULES, WrongRule};
use fourmen_engine::chess::TableKey;
use fourmen_reference::chess::Solver;

use super::codes::Codes;
use super::row::Judged;
use crate::diagnosis::Hint;

/// Trying the whole catalogue on a larger row would take minutes.
const SMALL_ROW: u64 = 200_000;

pub fn is_small(row: &Judged) -> bool {
    row.row.ending.positions() <= SMALL_ROW
}

/// The rules that give every stream, right or wrong.
pub fn of_all(rows: &[(&Judged, &Codes)]) -> Result<Vec<Hint>> {
    // Small rows first: they rule out most of the catalogue for next to nothing.
    let mut rows = rows.to_vec();
    rows.sort_by_key(|(row, _)| row.asked);
    let mut rules = Vec::from_iter(WRONG_RULES);
    for (row, theirs) in rows {
        rules = giving(rules, row.row.ending, theirs)?;
    }
    Ok(rules.into_iter().map(hint).collect())
}

/// The rules that give some of the wrong streams, each with those rows.
pub fn of_some(rows: &[(&Judged, &Codes)]) -> Result<Vec<Hint>> {
    let mut hints = Vec::from_iter(WRONG_RULES.iter().map(hint));
    for (row, theirs) in rows.iter().filter(|(row, _)| !row.passed && is_small(row)) {
        let rules = giving(WRONG_RULES.iter().collect(), row.row.ending, theirs)?;
        let fits = |hint: &&mut Hint| rules.iter().any(|rule| rule.name == hint.name);
        hints
            .iter_mut()
            .filter(fits)
            .for_each(|hint| hint.rows.push(row.name.clone()));
    }
    hints.retain(|hint| !hint.rows.is_empty());
    Ok(hints)
}

fn giving<'a>(
    rules: Vec<&'a WrongRule>,
    ending: TableKey,
    theirs: &Codes,
) -> Result<Vec<&'a WrongRule>> {
    let (material, board) = (ending.material.to_string(), ending.board);
    let solve = |solver: &mut Solver| solver.solve(&material, board.width(), board.height());
    let (mut correct, mut fitting) = (Solver::new(), Vec::new());
    if !rules.is_empty() {
        solve(&mut correct)?;
    }
    for rule in rules {
        let stream = solve(&mut rule.solver_reusing(&correct))?.stream();
        fitting.extend(
            Codes::read(stream)
                .is_ok_and(|it| it == *theirs)
                .then_some(rule),
        );
    }
    Ok(fitting)
}

fn hint(rule: &WrongRule) -> Hint {
    Hint::new(rule.name, rule.description)
}
