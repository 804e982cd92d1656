//! Chess under the gate: its rows, its three solvers, and the checks that only chess has.

pub mod audit;
pub mod decomposition;
pub mod evidence;
pub mod fathom;
pub mod games;
pub mod gaviota;
pub mod longest_mates;
pub mod moves;
pub mod positions;
pub mod prober;
pub mod problems;
pub mod proofs;
pub mod properties;
pub mod resistance;
pub mod six_men;
mod snapshots;
pub mod statistics;
pub mod stored;
pub mod syzygy_files;
pub mod work;
pub mod zeroing;

use anyhow::Result;
use fourmen_broken_reference::chess::{Group, WRONG_RULES, WrongRule};
use fourmen_compare::ending::Keys as _;
use fourmen_compare::facts::Facts;
use fourmen_compare::{semantic, solvers};
use fourmen_engine::chess::{Material, TableKey};

use crate::game::{Battery, Game, SnapshotRows};
use crate::gate::Tier;

pub struct Chess;

impl Game for Chess {
    type Row = TableKey;
    type WrongRule = WrongRule;

    fn batteries() -> Vec<Battery<Self>> {
        // En passant first arises on 3x8, where the reference needs seconds.
        vec![
            battery("lone-king", Group::LoneKing, Tier::Quick),
            battery("general", Group::General, Tier::Default),
        ]
    }

    fn snapshots() -> Vec<SnapshotRows<TableKey>> {
        let all = snapshots::all().into_iter();
        all.chain(six_men::snapshots()).collect()
    }

    fn engine(&ending: &TableKey) -> Result<Facts> {
        Ok(semantic::of_report(&solvers::report(ending)?))
    }

    fn reference(&ending: &TableKey) -> Result<Facts> {
        Ok(semantic::of_counts(&solvers::reference(ending)?.counts()))
    }

    fn broken(&ending: &TableKey, rule: &WrongRule) -> Result<Facts> {
        Ok(semantic::of_counts(
            &solvers::broken(ending, rule)?.counts(),
        ))
    }

    fn witness(&ending: &TableKey) -> Option<String> {
        fourmen_compare::positions::one(ending)
            .err()
            .map(|error| format!("{error:#}"))
    }
}

fn battery(name: &'static str, group: Group, tier: Tier) -> Battery<Chess> {
    let rows = group
        .battery()
        .iter()
        .map(|row| (row.name.to_owned(), TableKey::of_row(row)));
    let wrong_rules = WRONG_RULES
        .iter()
        .filter(|rule| rule.group == group)
        .copied();
    Battery {
        name,
        tier,
        rows: rows.collect(),
        wrong_rules: wrong_rules.collect(),
    }
}

/// The five-man endings that a tier solves on 8x8. Both have cursed wins, and codes too large for a
/// byte. The second has a pawn, so its Syzygy files are made from those of its promotions.
fn cursed_five_men(tier: Tier) -> impl Iterator<Item = Material> {
    let names = ["KBBvKN"]
        .into_iter()
        .chain((tier == Tier::Full).then_some("KNNvKP"));
    names.map(|name| name.parse().expect("a material"))
}
