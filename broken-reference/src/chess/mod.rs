//! Chess with one wrong rule at a time, and the batteries of tables that expose them.
//!
//! ```
//! use fourmen_broken_reference::chess::WrongRule;
//! use fourmen_reference::chess::Solver;
//!
//! let wrong = WrongRule::named("stalemate-as-mate").unwrap();
//! let row = wrong.exposed_by();
//! assert_ne!(
//!     row.solve(&mut wrong.solver())?.fingerprint(),
//!     row.solve(&mut Solver::new())?.fingerprint(),
//! );
//! # Ok::<(), fourmen_reference::chess::Error>(())
//! ```

mod batteries;
mod catalogue;
pub mod game;
mod mistakes;
#[cfg(test)]
mod tests;
pub mod zeroing;

pub use batteries::{Group, Row};
pub use catalogue::{WRONG_RULES, WrongRule};
