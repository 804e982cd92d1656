//! The engine's audit finds nothing in sound tables, and finds each kind of planted fault.

use anyhow::{Context as _, Result, ensure};
use fourmen_compare::ending::{Keys as _, board, small_materials};
use fourmen_compare::mismatch::Setup;
use fourmen_compare::solvers;
use fourmen_compare::stream::{self, Cell, describe};
use fourmen_engine::chess::{Options, Plies, TableKey, Tablebase, Value};

use crate::gate::Context;

/// Where in a table each fault is planted, one at a time: this many places, evenly spread.
const PLACES: usize = 5;
/// Between them: identical men, an armed defender, pawns, five men and oblong boards.
const PLANTED_IN: [(&str, &str); 4] = [
    ("KBBvK", "4x4"),
    ("KQvKR", "4x3"),
    ("KPvK", "3x8"),
    ("KNNNvK", "4x3"),
];

/// Each table is also audited with the distance to zeroing, under a rule that draws many wins.
const SHORT_RULE: u16 = 6;

/// What a fault makes of a cell, if it applies to it.
type Fault = fn(Cell) -> Option<Cell>;

const DRAW: Cell = Some(Value::Draw);

const FAULTS: [(&str, Fault); 7] = [
    ("a win made a draw", |cell| {
        matches!(cell?, Value::Win(_)).then_some(DRAW)
    }),
    ("a loss made a draw", |cell| {
        matches!(cell?, Value::Loss(_)).then_some(DRAW)
    }),
    ("a draw made a win", |cell| {
        (cell == DRAW).then_some(Some(Value::Win(Plies(3))))
    }),
    ("a slower win", |cell| match cell? {
        Value::Win(Plies(plies)) => Some(Some(Value::Win(Plies(plies + 2)))),
        _ => None,
    }),
    ("a faster loss", |cell| match cell? {
        Value::Loss(Plies(plies @ 2..)) => Some(Some(Value::Loss(Plies(plies - 2)))),
        _ => None,
    }),
    ("a position marked invalid", |cell| cell.map(|_| None)),
    ("an invalid position marked drawn", |cell| {
        cell.is_none().then_some(DRAW)
    }),
];

pub fn check(cx: &Context) -> Result<String> {
    let small = TableKey::each_on(board("5x4"), small_materials());
    let sound = [
        TableKey::in_batteries(),
        TableKey::in_zeroing_battery(),
        small.clone(),
        small
            .iter()
            .map(|ending| ending.under(SHORT_RULE))
            .collect(),
    ]
    .concat();
    let targets = PLANTED_IN.map(|(material, board)| TableKey::named(material, board));
    let targets = [targets, targets.map(|ending| ending.under(SHORT_RULE))].concat();
    sound_and_planted(cx, &sound, &targets)
}

/// The audit finds nothing in the `sound` tables, and every fault that is planted in the `targets`.
pub fn sound_and_planted(cx: &Context, sound: &[TableKey], targets: &[TableKey]) -> Result<String> {
    let engine = solvers::tablebase(Options::default());
    cx.each_in_turn(sound, |&ending| {
        let violations = engine.audit(ending.solve(&engine)?.table())?;
        ensure!(violations == 0, "{ending}: {violations} audit violations");
        Ok(())
    })?;
    let planted = cx.each_in_turn(targets, |&ending| {
        let caught = |&fault| plant(&engine, ending, fault);
        FAULTS.iter().map(caught).sum::<Result<usize>>()
    })?;
    let planted: usize = planted.iter().sum();
    Ok(format!(
        "{} tables are clean, {planted} planted faults caught",
        sound.len()
    ))
}

/// Plants one kind of fault in several places, each in a fresh table. Returns how many.
fn plant(engine: &Tablebase, ending: TableKey, (name, fault): (&str, Fault)) -> Result<usize> {
    let bytes = solvers::stream(ending)?;
    let cells = (0..).zip(stream::cells_in(ending.metric, &bytes));
    let places: Vec<(u64, Cell)> = cells
        .filter_map(|(index, cell)| Some((index, fault(cell)?)))
        .collect();
    ensure!(
        places.len() >= PLACES,
        "{ending} has too few places for {name}"
    );
    for step in 0..PLACES {
        let mut table = ending.solve(engine)?.into_table();
        // Some invalid placements have no cell in a table, so go on to the first that has one.
        let mut onwards = places[step * places.len() / PLACES..].iter();
        let planted = onwards.find(|&&(index, wrong)| table.plant(index, wrong));
        let &(index, wrong) = planted.with_context(|| format!("{ending}: cannot plant {name}"))?;
        ensure!(
            engine.audit(&table)? > 0,
            "{ending}: the audit misses {name}: {} as {}",
            Setup::at(ending, index)?.fen(),
            describe(wrong)
        );
    }
    Ok(PLACES)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;

    #[test]
    fn a_plant_that_the_audit_does_not_see_is_red() {
        let engine = solvers::tablebase(Options::default());
        let result = plant(&engine, TableKey::named("KQvK", "3x3"), ("no change", Some));
        assert_red(result, "the audit misses no change");
    }
}
