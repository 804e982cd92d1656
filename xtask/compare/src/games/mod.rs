//! Positions in games, with rights to castle, clocks and histories.

pub mod answers;
pub mod play;
pub mod questions;
pub mod resistance;
