//! PGN, in three steps: `file` finds where each game ends, `draft` reads its lines, and `words` says
//! what each piece of a line means.

mod draft;
mod file;
mod game;
mod words;

pub use file::PgnFile;
pub use game::{PgnGame, Token};
