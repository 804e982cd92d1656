//! Chomp and its variants by brute force.
//!
//! A position is a set of cells. Every safe bite is tried in every position, and nothing is known
//! about the game but its [`Rules`].
//!
//! ```
//! use fourmen_reference::chomp::{Solution, Variant, solve};
//!
//! let Solution::Impartial(table) = solve(&"3x4".parse()?, &Variant::default())? else {
//!     unreachable!("the ordinary game is impartial");
//! };
//! assert_eq!(table.start().verdict.winning_bites, [[2, 3]]);
//! assert_eq!(table.p_positions().count(), 7);
//! # Ok::<(), fourmen_reference::chomp::Error>(())
//! ```

mod error;
mod fingerprint;
mod rules;
mod search;
mod shape;
#[cfg(test)]
mod tests;
mod value;
mod variant;

pub use error::Error;
pub use num_rational::BigRational;
pub use rules::{Correct, Rules};
pub use search::Table;
pub use shape::{Cell, Shape};
pub use value::{Impartial, Outcome, Partisan, Stochastic, Verdict};
pub use variant::{Player, Sides, Variant};

use search::Game;

/// Solves every position inside `start` that holds the poison.
pub fn solve(start: &Shape, variant: &Variant) -> Result<Solution, Error> {
    solve_with(&Correct, start, variant)
}

/// Solves the same positions as [`solve`], played by other rules.
pub fn solve_with(rules: &dyn Rules, start: &Shape, variant: &Variant) -> Result<Solution, Error> {
    variant.check(start)?;
    let game = Game::new(rules, start, &variant.poison_in(start))?;
    let misere = variant.misere;
    Ok(if let Some(sides) = &variant.partisan {
        Solution::Partisan(game.solve(&|moves| Partisan::of(moves, rules, misere, sides)))
    } else if let Some(slip) = &variant.slip {
        Solution::Stochastic(game.solve(&|moves| Stochastic::of(moves, rules, misere, slip)))
    } else {
        Solution::Impartial(game.solve(&|moves| Impartial::of(moves, rules, misere)))
    })
}

/// The values of all positions. The variant decides what kind of value a position has.
#[derive(Clone, Debug)]
pub enum Solution {
    /// Neither partisan nor stochastic.
    Impartial(Table<Impartial>),
    /// Left and Right have their own cells.
    Partisan(Table<Partisan>),
    /// Bites can slip.
    Stochastic(Table<Stochastic>),
}
