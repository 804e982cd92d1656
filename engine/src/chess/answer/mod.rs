//! The answer to a position in a game: its value, its moves ranked, best play, a move's verdict and the reason
//! for it, a map of one man's squares, and duals.

mod course;
mod detour;
mod dual;
mod exchange;
mod inquiry;
mod line;
mod map;
mod outlook;
mod proof;
mod ranking;
mod resistance;
mod schema;
mod syzygy;
mod verdict;
mod why;
mod words;

#[cfg(feature = "readers")]
pub(crate) use course::Course;
pub use dual::{Dual, DualKind};
pub use inquiry::FiftyMoves;
pub use line::BestGame;
pub use map::SquareMap;
pub use outlook::{Basis, Outlook, Source};
pub use ranking::{Ranking, RatedMove};
pub use schema::Answer;
pub use verdict::{Mistake, Verdict};
pub use why::{Explanation, Point};
pub use words::{either, mate_in_words};
