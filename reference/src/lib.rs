//! Slow, obvious solvers that share no code with the engine.

pub mod chess;
pub mod chomp;
