//! One position of up to ten men under the fifty-move rule, where no whole table is in reach.
//!
//! Only what can be reached from the position is valued, so the board must be small or the pawns
//! blocked. Reading order: `solver` (the answers), `search` (which positions are needed) and
//! `region` (their distances).
//!
//! ```
//! use fourmen_reference::chess::single::Solver;
//!
//! let wall = "1k1/3/1p1/pPp/P1P/3/1K1 w - - 0 1";
//! let found = Solver::new(100, 1000)?.probe(wall)?;
//! assert_eq!(found.map(|found| found.category), Some("draw"));
//! assert_eq!(Solver::new(100, 10)?.probe(wall)?, None);
//! # Ok::<(), fourmen_reference::chess::Error>(())
//! ```

mod region;
mod search;
mod solver;
#[cfg(test)]
mod tests;

pub use solver::{Probe, Solver};
