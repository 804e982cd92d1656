//! What the reports on games and on studies share.

mod gap;
mod heading;

use fourmen_rules::{Error, Game};
pub use gap::{Gap, Gaps};
pub use heading::Heading;

/// Says at which line of a file, and at which move after `game`, something is wrong.
pub(super) fn misplayed(line: u64, game: &Game, cause: impl std::fmt::Display) -> Error {
    let number = game.counters().move_number;
    Error::Input(format!("line {line}, move {number}: {cause}"))
}
