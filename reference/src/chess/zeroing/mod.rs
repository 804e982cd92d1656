//! The distance to zeroing: chess under the fifty-move rule, or a rule of another length.
//!
//! Reading order: `outcome` (what a position or move is worth), `rules` (the rule itself),
//! `stage` (the search), `solver`, `probe` and `table` (the answers).
//!
//! ```
//! use fourmen_reference::chess::{Value, zeroing::Solver};
//!
//! let mut solver = Solver::new(100)?;
//! let too_late = solver.probe("k2/2Q/1K1 w - - 100 80")?;
//! assert_eq!((too_late.value, too_late.category), (Value::Win(1), "cursed-win"));
//! assert_eq!(solver.solve("KQK", 3, 3)?.counts().cursed_wins, 0);
//! # Ok::<(), fourmen_reference::chess::Error>(())
//! ```

mod one_ply;
mod outcome;
mod probe;
mod rules;
mod solver;
mod stage;
mod table;
#[cfg(test)]
mod tests;

pub use one_ply::by_one_ply;
pub use outcome::Outcome;
pub use probe::{Probe, ProbedMove};
pub use rules::{Rules, Standard};
pub(super) use rules::{category, check_length};
pub use solver::Solver;
pub use table::{Counts, Table};
