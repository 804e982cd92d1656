//! What one search sets out to show.

use fourmen_rules::Color;

/// Within a search the prover has the white men.
pub const PROVER: Color = Color::White;

/// What the prover sets out to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Win,
    /// That it does not lose.
    Hold,
}

impl Goal {
    /// The side whose wins the rounds find.
    pub fn attacker(self) -> Color {
        match self {
            Goal::Win => PROVER,
            Goal::Hold => !PROVER,
        }
    }
}
