//! Proves the result of one position, by solving only the slices of its ending that the proof needs.
//! `docs/contributing/methods.md` has the idea.
//!
//! The *prover* is the side whose claim a search tries to show, and the *adversary* is the other.
//! The cost grows with the pieces: a slice has one block with none, some 3,700 with two and 220,000
//! with three. A bishop keeps to its colour, which halves that. A promotion whose piece is taken at
//! once needs no slice of its own.

#![deny(missing_docs, clippy::float_arithmetic)]
#![deny(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro)]

// Each uses only those above it. The blank lines keep rustfmt from sorting them.
mod goal;
mod means;

mod audit;

mod slice;

mod exits;
mod rows;

mod sets;

mod values;

mod ways;

mod rounds;

mod guess;

mod castling;
mod claim;
mod import;
mod policy;

mod graph;

mod growth;
mod promotions;
mod refresh;
mod walk;

mod search;

mod case;
mod strategy;

mod prover;

pub use case::{Case, Finding, Wish};
pub use claim::Bounds;
pub use means::{Fault, Means, Results, Tables};
pub use prover::{Audit, Prover, is_within_reach};
