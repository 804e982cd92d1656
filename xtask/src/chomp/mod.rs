//! Chomp in the gate: its battery, controls, snapshots, properties and published figures.

mod answers;
pub mod properties;
pub mod published;
mod row;
mod snapshots;

use anyhow::Result;
use fourmen_broken_reference::chomp::{WRONG_RULES, WrongRule, battery};
use fourmen_compare::facts::Facts;
use fourmen_reference::chomp::Correct;

use self::row::Row;
use crate::game::{Battery, Game, SnapshotRows};
use crate::gate::Tier;

pub struct Chomp;

impl Game for Chomp {
    type Row = Row;
    type WrongRule = WrongRule;

    fn batteries() -> Vec<Battery<Self>> {
        let rows = battery().into_iter().map(|row| {
            let start = row.shape.to_owned();
            (
                row.name.to_owned(),
                Row {
                    start,
                    variant: row.variant,
                    grundy: row.grundy,
                },
            )
        });
        vec![Battery {
            name: "chomp",
            tier: Tier::Quick,
            rows: rows.collect(),
            wrong_rules: WRONG_RULES.to_vec(),
        }]
    }

    fn snapshots() -> Vec<SnapshotRows<Self::Row>> {
        snapshots::all()
    }

    fn engine(row: &Row) -> Result<Facts> {
        answers::Engine::solve(row)?.summary()
    }

    fn reference(row: &Row) -> Result<Facts> {
        Ok(answers::Reference::solve(row, &Correct)?.summary())
    }

    fn broken(row: &Row, rule: &WrongRule) -> Result<Facts> {
        Ok(answers::Reference::solve(row, rule.rules)?.summary())
    }

    fn witness(row: &Row) -> Option<String> {
        answers::first_difference(row, &Correct).ok()?
    }
}
