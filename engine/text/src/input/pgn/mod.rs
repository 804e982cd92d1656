//! PGN, in three steps: `file` finds where each game ends, `parser` reads its lines, and `words` says
//! what each piece of a line means.

mod file;
mod game;
mod parser;
mod words;

pub use file::PgnFile;
pub use game::{PgnGame, Token};
