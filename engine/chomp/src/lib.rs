//! Chomp and its variants.
//!
//! Two players take turns to bite a bar of chocolate. A bite at a [`Cell`] removes it and every
//! cell at least as far along in each coordinate. The cell (1,1) is poisoned, and a player who
//! can only bite it loses.
//!
//! A [`Game`] is a starting [`Position`] under some [`Rules`]. Solving it answers questions about
//! every position inside the start:
//!
//! ```
//! use fourmen_engine::chomp::{Cell, Game, Options, Outcome, Position, Rules};
//!
//! let bar: Position = "8x10".parse()?;
//! let solution = Game::new(bar.clone(), Rules::default())?.solve(&Options::default())?;
//!
//! let bites = solution.winning_bites(&bar)?;
//! assert_eq!(bites, [Cell::new([4, 9]), Cell::new([5, 6])]);
//! assert_eq!(solution.outcome(&bar.bite(&bites[0])?)?, Outcome::P);
//! # Ok::<(), fourmen_engine::chomp::Error>(())
//! ```

#![deny(missing_docs, clippy::float_arithmetic)]
#![deny(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro)]

mod cell;
mod chances;
mod error;
mod fingerprint;
mod frame;
mod game;
mod general;
mod grundy;
mod lengths;
mod notation;
mod opening;
mod options;
mod position;
mod probability;
mod ranking;
mod rules;
mod solution;
mod sweep;

pub use cell::Cell;
pub use chances::Chances;
pub use error::Error;
pub use game::Game;
pub use grundy::Grundy;
pub use lengths::Lengths;
pub use opening::Opening;
pub use options::{Options, Solver};
pub use position::Position;
pub use probability::Probability;
pub use rules::{Player, Rules};
pub use solution::{Outcome, Solution};
