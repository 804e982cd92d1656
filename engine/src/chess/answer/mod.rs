//! What values mean to a player: ranked moves, the best line, and the verdict on a move.

mod analysis;

pub use analysis::{Analysis, RankedMove};
