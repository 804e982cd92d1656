//! What is solved: a material on a board.

use std::fmt;

use anyhow::Result;
use fourmen_broken_reference::chess::{Group, Row};
use fourmen_engine::chess::{Board, Material};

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

/// For a board written in the source.
pub fn board(text: &str) -> Board {
    text.parse().expect("the source names a real board")
}
