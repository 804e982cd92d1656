//! The tables that the source of the checks names.

use anyhow::Result;
use fourmen_broken_reference::chess::{Group, Row, zeroing};
use fourmen_engine::chess::{Board, Material, Metric, Rule, Solution, TableKey, Tablebase};

/// Short ways to write and use a key. Unless it is put [`Keys::under`] a rule, it is of the distance to mate.
pub trait Keys: Sized {
    fn mates(material: Material, board: Board) -> TableKey {
        TableKey::new(material, board, Metric::Dtm)
    }

    fn parse(material: &str, board: &str) -> Result<TableKey> {
        Ok(Self::mates(material.parse()?, board.parse()?))
    }

    /// For an ending written in the source.
    fn named(material: &str, board: &str) -> TableKey {
        Self::parse(material, board).expect("the source names a real ending")
    }

    fn of_row(row: &Row) -> TableKey {
        Self::named(row.material, &format!("{}x{}", row.width, row.height))
    }

    /// The rows of both batteries of the distance to mate.
    fn in_batteries() -> Vec<TableKey> {
        let rows = Group::ALL.iter().flat_map(|group| group.battery());
        rows.map(Self::of_row).collect()
    }

    fn in_zeroing_battery() -> Vec<TableKey> {
        let ending = |row: &zeroing::Row| {
            Self::named(row.material, &format!("{}x{}", row.width, row.height))
                .under(row.rule_plies)
        };
        zeroing::BATTERY.iter().map(ending).collect()
    }

    fn each_on(board: Board, materials: impl Iterator<Item = Material>) -> Vec<TableKey> {
        materials.map(|it| Self::mates(it, board)).collect()
    }

    /// With the distance to zeroing, under a rule written in the source.
    fn under(self, rule_plies: u16) -> TableKey;

    fn solve(self, engine: &Tablebase) -> Result<Solution>;
}

impl Keys for TableKey {
    fn under(self, rule_plies: u16) -> TableKey {
        let rule = Rule::new(rule_plies).expect("the source names a real rule");
        TableKey::new(self.material, self.board, Metric::Dtz(rule))
    }

    fn solve(self, engine: &Tablebase) -> Result<Solution> {
        Ok(engine.solve_in(self.material, self.board, self.metric)?)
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
