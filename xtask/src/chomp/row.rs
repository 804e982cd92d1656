//! One game for both solvers, and the games that the snapshots keep.

use std::fmt;

use anyhow::Result;
use fourmen_engine::chomp::{Cell, Game, Rules};
use fourmen_reference::chomp::{BigRational, Sides, Variant};

/// It prints as the arguments of `fourmen chomp`.
#[derive(Clone, Debug)]
pub struct Row {
    pub start: String,
    pub variant: Variant,
    /// Whether the fingerprint is that of the Grundy values.
    pub grundy: bool,
}

/// Every bar up to 6x8 that is no taller than wide, and a few that are.
pub fn bars() -> Vec<Row> {
    let wide = (1..=6).flat_map(|rows| (rows..=8).map(move |columns| format!("{rows}x{columns}")));
    let others = ["7x2", "8x5", "5,3,2", "9,7,7,4,1", "4,4,3,3,2,2,1"].map(str::to_owned);
    wide.chain(others).map(Row::ordinary).collect()
}

pub fn variants() -> Vec<Row> {
    let mut rows = Vec::new();
    for start in [
        "2x2",
        "3x5",
        "6x4",
        "6,5,3,3,1",
        "2x2x2",
        "2x3x4",
        "2x2x2x3",
    ] {
        let dimensions = start.split('x').count().max(2);
        let with = |change: &dyn Fn(&mut Row)| {
            let mut row = Row::ordinary(start);
            change(&mut row);
            row
        };
        rows.extend([
            with(&|row| row.grundy = true),
            with(&|row| row.variant.misere = true),
            with(&|row| row.variant.poison = Some([vec![1; dimensions - 1], vec![2]].concat())),
            with(&|row| row.variant.slip = Some(BigRational::new(1.into(), 4.into()))),
        ]);
        rows.push(with(&|row| {
            row.variant.partisan = (dimensions == 2).then_some(Sides::Diagonal)
        }));
    }
    rows
}

/// Large enough for several leaves of the fingerprint and several levels of the sweep.
pub fn large() -> Vec<Row> {
    let starts = [
        "6x13",
        "8x10",
        "9x10",
        "3x75",
        "19x6",
        "14,13,11,11,9,8,6,5,2",
        "3x3x4",
    ];
    starts.map(Row::ordinary).to_vec()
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
