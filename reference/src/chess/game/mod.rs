//! A position in a game: with its castling rights, en passant right, clock and history.
//!
//! Reading order: `rules`, `rights` and `castling`, `state` (a position and its moves), `record`
//! (the counters and the history), `values`, `solver` (the search) and `probe` (the answers).
//!
//! ```
//! use fourmen_reference::chess::{self, Value, game, zeroing};
//!
//! let (mut to_mate, mut to_zeroing) = (chess::Solver::new(), zeroing::Solver::new(100)?);
//! let mut solver = game::Solver::new(&game::Standard, 100, |fen| {
//!     (to_mate.probe(fen).unwrap().value, to_zeroing.probe(fen).unwrap().value)
//! });
//! let there_and_back = ["c1c2", "a4a3", "c2c1", "a3a4"];
//! let third_time = solver.probe("k3/4/4/2RK w", &there_and_back.repeat(2))?;
//! assert_eq!((third_time.mate, third_time.category), (Value::Draw, "cursed-win"));
//! # Ok::<(), fourmen_reference::chess::Error>(())
//! ```

mod castling;
mod probe;
mod record;
mod rights;
mod rules;
mod solver;
mod state;
#[cfg(test)]
mod tests;
mod values;

pub use probe::{Probe, ProbedMove};
pub use record::{GameMove, moves};
pub use rules::{Rules, Standard};
pub use solver::Solver;
pub(super) use state::State;
