//! The distance to zeroing under the gate, as a game of its own: it has its own reference.

pub mod checks;

use anyhow::Result;
use fourmen_broken_reference::chess::zeroing::{BATTERY, WRONG_RULES, WrongRule};
use fourmen_compare::ending::{Keys as _, board, small_materials};
use fourmen_compare::facts::Facts;
use fourmen_compare::zeroing::probes;
use fourmen_compare::zeroing::solvers::{reference_solver, solve_with};
use fourmen_compare::{semantic, solvers};
use fourmen_engine::chess::{Material, TableKey};

use super::six_men;
use crate::game::{Battery, Game, SnapshotRows};
use crate::gate::Tier;

/// The one row on which the reference needs seconds.
const SLOW_ROW: &str = "en-passant";

/// A board, a rule that is short for it, and the lowest tier that compares its snapshot.
const ENDING_BOARDS: [(&str, u16, Tier); 5] = [
    ("3x3", 2, Tier::Quick),
    ("4x4", 5, Tier::Quick),
    ("5x3", 7, Tier::Default),
    ("3x8", 12, Tier::Default),
    ("5x5", 100, Tier::Default),
];

pub struct Zeroing;

impl Game for Zeroing {
    type Row = TableKey;
    type WrongRule = WrongRule;

    fn batteries() -> Vec<Battery<Self>> {
        vec![
            battery("zeroing", false, Tier::Quick),
            battery("zeroing-en-passant", true, Tier::Default),
        ]
    }

    fn snapshots() -> Vec<SnapshotRows<TableKey>> {
        let snapshot = |name: &str, tier, rows: Vec<TableKey>, rule| SnapshotRows {
            name: format!("zeroing/{name}"),
            tier,
            rows: rows.into_iter().map(|row| row.under(rule)).collect(),
        };
        let endings = ENDING_BOARDS.map(|(text, rule, tier)| {
            snapshot(
                text,
                tier,
                TableKey::each_on(board(text), small_materials()),
                rule,
            )
        });
        let five_men = TableKey::each_on(board("3x3"), Material::with_men(5));
        // A small table whose codes are too large for a byte.
        let long = vec![TableKey::named("KNNvKN", "3x7")];
        let others = [
            snapshot("five-men", Tier::Default, five_men, 4),
            snapshot("long", Tier::Default, long, 100),
        ];
        let all = endings.into_iter().chain(others);
        all.chain(six_men::zeroing_snapshots()).collect()
    }

    fn engine(&ending: &TableKey) -> Result<Facts> {
        Ok(semantic::of_report(&solvers::report(ending)?))
    }

    fn reference(&ending: &TableKey) -> Result<Facts> {
        let table = solve_with(&mut reference_solver(ending)?, ending)?;
        Ok(semantic::of_zeroing_counts(&table.counts()))
    }

    fn broken(&ending: &TableKey, rule: &WrongRule) -> Result<Facts> {
        let table = solve_with(&mut rule.solver_reusing(&reference_solver(ending)?), ending)?;
        Ok(semantic::of_zeroing_counts(&table.counts()))
    }

    fn witness(&ending: &TableKey) -> Option<String> {
        let compared =
            reference_solver(ending).and_then(|solver| probes::values(&[ending], solver));
        compared.err().map(|error| format!("{error:#}"))
    }
}

/// The slow row is a battery of its own, tried with only the wrong rule that needs it.
fn battery(name: &'static str, is_slow: bool, tier: Tier) -> Battery<Zeroing> {
    let rows = BATTERY.iter().zip(TableKey::in_zeroing_battery());
    let rows = rows.filter(|(row, _)| (row.name == SLOW_ROW) == is_slow);
    let belongs = |rule: &&WrongRule| (rule.exposed_by().name == SLOW_ROW) == is_slow;
    Battery {
        name,
        tier,
        rows: rows
            .map(|(row, ending)| (row.name.to_owned(), ending))
            .collect(),
        wrong_rules: WRONG_RULES.iter().filter(belongs).copied().collect(),
    }
}
