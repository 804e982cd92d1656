//! The fifty-move rule with one mistake at a time, and the battery of tables that exposes them.
//!
//! ```
//! use fourmen_broken_reference::chess::zeroing::WrongRule;
//! use fourmen_reference::chess::zeroing::Solver;
//!
//! let wrong = WrongRule::named("limit-one-short").unwrap();
//! let row = wrong.exposed_by();
//! let mut correct = Solver::new(row.rule_plies)?;
//! let right = row.solve(&mut correct)?;
//! let found = row.solve(&mut wrong.solver_reusing(&correct))?;
//! assert_ne!(found.fingerprint(), right.fingerprint());
//! # Ok::<(), fourmen_reference::chess::Error>(())
//! ```

mod battery;
mod catalogue;
mod mistakes;
#[cfg(test)]
mod tests;

pub use battery::{BATTERY, Row};
pub use catalogue::{WRONG_RULES, WrongRule};
