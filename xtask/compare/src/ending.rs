//! What is solved: a material on a board, in a metric.

use std::fmt;

use anyhow::Result;
use fourmen_broken_reference::chess::{Group, Row, zeroing};
use fourmen_engine::chess::{Board, Material, Metric, Rule, Solution, Tablebase};

/// One material on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ending {
    pub material: Material,
    pub board: Board,
    pub metric: Metric,
}

impl Ending {
    /// With the distance to mate.
    pub fn new(material: Material, board: Board) -> Ending {
        Ending {
            material,
            board,
            metric: Metric::Dtm,
        }
    }

    /// With the distance to zeroing, under a rule written in the source.
    pub fn under(self, rule_plies: u16) -> Ending {
        let rule = Rule::new(rule_plies).expect("the source names a real rule");
        Ending {
            metric: Metric::Dtz(rule),
            ..self
        }
    }

    pub fn parse(material: &str, board: &str) -> Result<Ending> {
        Ok(Ending::new(material.parse()?, board.parse()?))
    }

    /// For an ending written in the source.
    pub fn named(material: &str, board: &str) -> Ending {
        Ending::parse(material, board).expect("the source names a real ending")
    }

    pub fn of(row: &Row) -> Ending {
        Ending::named(row.material, &format!("{}x{}", row.width, row.height))
    }

    /// The rows of both batteries of the distance to mate.
    pub fn in_batteries() -> Vec<Ending> {
        Group::ALL
            .iter()
            .flat_map(|group| group.battery())
            .map(Ending::of)
            .collect()
    }

    pub fn in_zeroing_battery() -> Vec<Ending> {
        let ending = |row: &zeroing::Row| {
            Ending::named(row.material, &format!("{}x{}", row.width, row.height))
                .under(row.rule_plies)
        };
        zeroing::BATTERY.iter().map(ending).collect()
    }

    pub fn solve(self, engine: &Tablebase) -> Result<Solution> {
        Ok(engine.solve_in(self.material, self.board, self.metric)?)
    }

    pub fn each_on(board: Board, materials: impl Iterator<Item = Material>) -> Vec<Ending> {
        materials
            .map(|material| Ending::new(material, board))
            .collect()
    }

    pub fn positions(self) -> u64 {
        self.material.positions(self.board)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rule = self.metric.rule().map(|rule| format!(" dtz {rule}"));
        f.pad(&format!(
            "{} {}{}",
            self.material,
            self.board,
            rule.unwrap_or_default()
        ))
    }
}

/// The 35 materials of three and four men, one of each colour-swapped pair.
pub fn small_materials() -> impl Iterator<Item = Material> + Clone {
    Material::with_men(3).chain(Material::with_men(4))
}

/// For a board written in the source.
pub fn board(text: &str) -> Board {
    text.parse().expect("the source names a real board")
}
