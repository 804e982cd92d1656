//! The reference solvers with one wrong rule at a time: the controls of the gate.

pub mod chess;
pub mod chomp;
