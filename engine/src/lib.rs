//! Exact solvers for small games: chess endings and Chomp.

#![deny(missing_docs, clippy::float_arithmetic)]

mod memory;
mod simd;
mod workers;

pub mod chess;
pub mod chomp;
