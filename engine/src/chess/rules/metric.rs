//! What a table measures, and what tells one table from another.

use std::fmt;

use super::board::Board;
use super::material::Material;

/// What the distances of a table count. It displays as its usual short name, such as `dtm`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// The plies to mate, with no fifty-move rule.
    #[default]
    Dtm,
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Metric::Dtm => "dtm",
        })
    }
}

/// All that a table is known by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TableKey {
    pub material: Material,
    pub board: Board,
    pub metric: Metric,
}

impl TableKey {
    pub fn dtm(material: Material, board: Board) -> TableKey {
        TableKey {
            material,
            board,
            metric: Metric::Dtm,
        }
    }

    /// The table that answers for other men, on the same board and in the same metric.
    pub fn for_material(self, material: Material) -> TableKey {
        TableKey {
            material: material.canonical(),
            ..self
        }
    }

    pub fn canonical(self) -> TableKey {
        self.for_material(self.material)
    }
}
