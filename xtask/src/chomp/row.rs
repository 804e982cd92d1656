//! One game for both solvers.

use std::fmt;

use anyhow::Result;
use fourmen_engine::chomp::{Cell, Game, Rules};
use fourmen_reference::chomp::{Sides, Variant};

/// It prints as the arguments of `fourmen chomp`.
#[derive(Clone, Debug)]
pub struct Row {
    pub start: String,
    pub variant: Variant,
    /// Whether the fingerprint is that of the Grundy values.
    pub grundy: bool,
}

impl Row {
    pub fn ordinary(start: impl Into<String>) -> Self {
        Self {
            start: start.into(),
            variant: Variant::default(),
            grundy: false,
        }
    }

    /// The same game in the engine's terms.
    pub fn game(&self) -> Result<Game> {
        let Variant {
            misere,
            poison,
            partisan,
            slip,
        } = &self.variant;
        let mut rules = Rules::default();
        if *misere {
            rules = rules.misere();
        }
        if let Some(poison) = poison {
            rules = rules.poison(cell(poison));
        }
        if let Some(slip) = slip {
            rules = rules.slip(slip.to_string().parse()?);
        }
        rules = match partisan {
            None => rules,
            Some(Sides::Diagonal) => rules.partisan(),
            Some(Sides::Sets { left, right }) => rules.partisan_cells(
                left.iter().map(|at| cell(at)),
                right.iter().map(|at| cell(at)),
            ),
        };
        Ok(Game::new(self.start.parse()?, rules)?)
    }
}

/// A cell of the reference as the engine's.
pub fn cell(coordinates: &[usize]) -> Cell {
    Cell::new(Vec::from_iter(coordinates.iter().map(|&at| at as u32)))
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Variant {
            misere,
            poison,
            partisan,
            slip,
        } = &self.variant;
        let poison = poison.as_ref().map(|at| cell(at).to_string());
        let flags = [
            self.grundy.then(|| "grundy".to_owned()),
            misere.then(|| "misere".to_owned()),
            poison.map(|at| format!("poison {}", at.trim_matches(['(', ')']))),
            partisan.as_ref().map(|_| "partisan".to_owned()),
            slip.as_ref().map(|slip| format!("slip {slip}")),
        ];
        f.write_str(&self.start)?;
        flags
            .iter()
            .flatten()
            .try_for_each(|flag| write!(f, " --{flag}"))
    }
}
