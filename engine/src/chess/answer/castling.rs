//! The one move that no table has.

use super::outlook::{FiftyMoves, Outlook};
use crate::chess::error::Error;
use crate::chess::rules::Game;
use crate::chess::tablebase::Tablebase;

impl Tablebase {
    /// The castlings that [`Tablebase::rank`] leaves out, in UCI notation, each with its worth to the
    /// side that plays it. That is the worth of the position after it, where nobody castles.
    pub fn rate_castlings(
        &self,
        game: &Game,
        fifty: FiftyMoves,
    ) -> Result<Vec<(String, Outlook)>, Error> {
        let rate = |(uci, after): (String, Game)| {
            Ok((uci, self.rank(&after, fifty)?.outlook.back_up(fifty, false)))
        };
        game.castlings().map(rate).collect()
    }
}
