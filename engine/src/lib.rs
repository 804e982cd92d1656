//! Exact solvers for small games: chess endings and Chomp.

#![deny(missing_docs, clippy::float_arithmetic)]
#![deny(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro)]

mod memory;
mod simd;
mod sort;
mod stopwatch;
mod workers;

pub mod chess;
pub mod chomp;
