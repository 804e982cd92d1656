//! PGN, in four steps: `file` finds where each game ends, `parser` reads its lines, `words` says
//! what each piece of a line means, and `language` what the letters of its moves do.

mod file;
mod game;
mod language;
mod parser;
mod words;

pub use file::PgnFile;
pub use game::{PgnGame, Token};
