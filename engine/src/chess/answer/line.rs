//! Best play from a position.

use fourmen_rules::{Error, Game, LineMove, Rule, Wdl};

use super::outlook::FiftyMoves;
use crate::chess::tablebase::Tablebase;

impl Tablebase {
    /// The moves to mate, when each side plays the first of its [ranking](Tablebase::rank). A cursed
    /// win goes on until the clock runs out, and any other draw has no line beyond an only-move.
    ///
    /// ```
    /// # use fourmen_engine::chess::{FiftyMoves, Tablebase, input::Entry};
    /// let game = "7k/8/1R6/R7/8/8/8/4K3 w".parse::<Entry>()?.game();
    /// let line = Tablebase::default().best_line(&game, FiftyMoves::Ignore)?;
    /// assert_eq!(Vec::from_iter(line.iter().map(|it| it.mv.to_string())), ["a5a7", "h8g8", "b6b8"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best_line(&self, game: &Game, fifty: FiftyMoves) -> Result<Vec<LineMove>, Error> {
        let (mut game, mut line) = (game.clone(), Vec::new());
        // Sound tables end it far sooner.
        while line.len() < usize::from(u16::MAX) {
            let ranking = self.rank(&game, fifty)?;
            let is_only_move = ranking.only_move().is_some();
            let is_over = |rule: Rule| rule.plies_left(game.counters().clock) == 0;
            let is_drawn = ranking.outlook.category == Wdl::Draw;
            let goes_on = !fifty.rule().is_some_and(is_over)
                && (!is_drawn || is_only_move && line.is_empty());
            let Some(best) = ranking.moves.first().filter(|_| goes_on) else {
                break;
            };
            line.push(LineMove::new(best.mv, is_only_move));
            game.play_move(best.mv)?;
        }
        Ok(line)
    }
}
