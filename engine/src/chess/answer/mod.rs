//! What values mean to a player: ranked moves, the best line, the verdict on a move, and duals.

mod analysis;
mod detour;
mod dual;
mod line;
mod outlook;
mod ranking;
mod repetition;
mod schema;
mod verdict;

pub use analysis::{Analysis, RankedMove};
pub use dual::{Dual, DualKind};
pub use outlook::{Basis, FiftyMoves, Outlook};
pub use ranking::{Ranking, RatedMove};
pub use schema::Answer;
pub use verdict::{Mistake, Verdict};
