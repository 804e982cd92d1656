//! Small games that between them expose every wrong rule.

use fourmen_reference::chomp::{BigRational, Rules, Sides, Solution, Variant, solve_with};

/// One game of the battery. Each can be asked of `fourmen chomp`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// A stable kebab-case name.
    pub name: &'static str,
    /// The start, as the command line spells it.
    pub shape: &'static str,
    /// The game played on it.
    pub variant: Variant,
    /// Whether the row stands for the Grundy values and not for the outcomes.
    pub grundy: bool,
    /// Why the row is in the battery, in one line.
    pub why: &'static str,
}

impl Row {
    /// Solves the row by these rules.
    ///
    /// # Panics
    ///
    /// If the row was changed into a game that the reference refuses.
    pub fn solve(&self, rules: &dyn Rules) -> Solution {
        let solved = self
            .shape
            .parse()
            .and_then(|start| solve_with(rules, &start, &self.variant));
        solved.expect("every row of the battery is a valid game")
    }

    /// The row's fingerprint by these rules; for a Grundy row, that of the Grundy values.
    pub fn fingerprint(&self, rules: &dyn Rules) -> String {
        let solution = self.solve(rules);
        if self.grundy {
            solution
                .grundy_fingerprint()
                .expect("a Grundy row is impartial normal play")
        } else {
            solution.fingerprint()
        }
    }
}

/// The rows. No two have the same fingerprint, and each wrong rule changes at least one.
pub fn battery() -> Vec<Row> {
    vec![
        Row {
            name: "wide-bar",
            shape: "4x6",
            variant: Variant::default(),
            grundy: false,
            why: "The ordinary game, with enough rows to have no simple pattern.",
        },
        Row {
            name: "tall-bar",
            shape: "5x3",
            variant: Variant::default(),
            grundy: false,
            why: "More rows than columns, so the positions are sorted by columns.",
        },
        Row {
            name: "staircase",
            shape: "6,4,4,1",
            variant: Variant::default(),
            grundy: false,
            why: "A start that is not a full bar.",
        },
        Row {
            name: "grundy",
            shape: "3x7",
            variant: Variant::default(),
            grundy: true,
            why: "Grundy values, which can be wrong while every outcome is right.",
        },
        Row {
            name: "misere",
            shape: "4x5",
            variant: Variant {
                misere: true,
                ..Variant::default()
            },
            grundy: false,
            why: "The player with no safe bite wins.",
        },
        Row {
            name: "moved-poison",
            shape: "4x5",
            variant: Variant {
                poison: Some(vec![2, 3]),
                ..Variant::default()
            },
            grundy: false,
            why: "A poison off both edges and off the diagonal.",
        },
        Row {
            name: "three-dimensions",
            shape: "2x3x3",
            variant: Variant::default(),
            grundy: false,
            why: "A bite must compare a third coordinate.",
        },
        Row {
            name: "four-dimensions",
            shape: "2x2x2x2",
            variant: Variant::default(),
            grundy: false,
            why: "A solver written for three dimensions is not enough.",
        },
        Row {
            name: "partisan",
            shape: "4x5",
            variant: Variant {
                partisan: Some(Sides::Diagonal),
                ..Variant::default()
            },
            grundy: false,
            why: "All four outcomes, on a bar that is not symmetric between the players.",
        },
        Row {
            name: "slip",
            shape: "3x4",
            variant: Variant {
                slip: Some(fraction(1, 4)),
                ..Variant::default()
            },
            grundy: false,
            why: "Exact chances of winning.",
        },
        Row {
            name: "misere-poison-in-three-dimensions",
            shape: "2x2x3",
            variant: Variant {
                misere: true,
                poison: Some(vec![1, 1, 2]),
                ..Variant::default()
            },
            grundy: false,
            why: "The three impartial variants at once.",
        },
        Row {
            name: "partisan-misere-poison",
            shape: "5x4",
            variant: Variant {
                misere: true,
                poison: Some(vec![2, 1]),
                partisan: Some(Sides::Diagonal),
                ..Variant::default()
            },
            grundy: false,
            why: "On a tall bar, where transposing must carry the poison and the sides along.",
        },
        Row {
            name: "slip-misere-poison",
            shape: "4,3,2",
            variant: Variant {
                misere: true,
                poison: Some(vec![1, 2]),
                slip: Some(fraction(2, 3)),
                ..Variant::default()
            },
            grundy: false,
            why: "A slip draws only from the bites that the moved poison leaves safe.",
        },
    ]
}

fn fraction(numerator: u32, denominator: u32) -> BigRational {
    BigRational::new(numerator.into(), denominator.into())
}
