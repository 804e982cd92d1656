//! What values mean to a player: ranked moves, the best line, and the verdict on a move.

mod analysis;
mod line;
mod schema;
mod verdict;

pub use analysis::{Analysis, RankedMove};
pub use line::LineMove;
pub use schema::Answer;
pub use verdict::{Mistake, Verdict};
