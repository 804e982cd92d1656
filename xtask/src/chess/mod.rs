//! Chess under the gate: its rows, its three solvers, and the checks that only chess has.

pub mod audit;
pub mod decomposition;
pub mod evidence;
mod facts;
pub mod gaviota;
pub mod longest_mates;
pub mod mismatch;
pub mod moves;
pub mod properties;
mod sheets;
pub mod solvers;
pub mod stream;
pub mod sweep;

use std::fmt;

use anyhow::Result;
use fourmen_broken_reference::chess::{Group, Row, WRONG_RULES, WrongRule};
use fourmen_engine::chess::{Board, Material};

use crate::game::{self, Battery, Facts, Game, Sheet};
use crate::verify::{Check, Tier};

pub const BATTERY: Check = Check::new(
    "battery",
    Tier::Quick,
    "engine and reference give equal fingerprints and counts on rows where each rule matters",
    game::battery::check::<Chess>,
);

pub const CONTROLS: Check = Check::new(
    "controls",
    Tier::Quick,
    "each catalogued wrong rule turns a battery row red",
    game::control::check::<Chess>,
);

pub struct Chess;

impl Game for Chess {
    type Row = Ending;
    type WrongRule = WrongRule;

    fn batteries() -> Vec<Battery<Self>> {
        // En passant first arises on 3x8, where the reference needs seconds.
        vec![
            battery("lone-king", Group::LoneKing, Tier::Quick),
            battery("general", Group::General, Tier::Default),
        ]
    }

    fn sheets() -> Vec<Sheet<Self>> {
        sheets::all()
    }

    fn engine(&ending: &Ending) -> Result<Facts> {
        Ok(facts::of_report(&solvers::report(ending)?))
    }

    fn reference(&ending: &Ending) -> Result<Facts> {
        Ok(facts::of_counts(&solvers::reference(ending)?.counts()))
    }

    fn broken(&ending: &Ending, rule: &WrongRule) -> Result<Facts> {
        Ok(facts::of_counts(&solvers::broken(ending, rule)?.counts()))
    }

    fn witness(&ending: &Ending) -> Option<String> {
        sweep::one(ending).err().map(|error| format!("{error:#}"))
    }
}

fn battery(name: &'static str, group: Group, tier: Tier) -> Battery<Chess> {
    let rows = group
        .battery()
        .iter()
        .map(|row| (row.name.to_owned(), Ending::of(row)));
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

/// One material on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ending {
    pub material: Material,
    pub board: Board,
}

impl Ending {
    pub fn parse(material: &str, board: &str) -> Result<Ending> {
        Ok(Ending {
            material: material.parse()?,
            board: board.parse()?,
        })
    }

    /// For an ending written in the source.
    pub fn named(material: &str, board: &str) -> Ending {
        Ending::parse(material, board).expect("the source names a real ending")
    }

    pub fn of(row: &Row) -> Ending {
        Ending::named(row.material, &format!("{}x{}", row.width, row.height))
    }

    /// The rows of both batteries.
    pub fn in_batteries() -> Vec<Ending> {
        Group::ALL
            .iter()
            .flat_map(|group| group.battery())
            .map(Ending::of)
            .collect()
    }

    pub fn each_on(board: Board, materials: impl Iterator<Item = Material>) -> Vec<Ending> {
        materials
            .map(|material| Ending { material, board })
            .collect()
    }

    pub fn positions(self) -> u64 {
        self.material.positions(self.board)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", self.material, self.board))
    }
}

/// The 35 materials of three and four men, one of each colour-swapped pair.
pub fn small_materials() -> impl Iterator<Item = Material> + Clone {
    Material::with_men(3).chain(Material::with_men(4))
}

fn board(text: &str) -> Board {
    text.parse().expect("the source names a real board")
}
