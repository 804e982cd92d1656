//! Best play from a position.

use fourmen_rules::{Error, Game, LineMove, Wdl};
use fourmen_text::output::Pgn;

use super::inquiry::FiftyMoves;
use super::words::either;
use crate::chess::tablebase::Tablebase;

impl Tablebase {
    /// The moves to mate, when each side plays the first of its [ranking](Tablebase::rank). A cursed
    /// win goes on until a draw can be claimed. Any other draw has no line beyond an only-move, and an
    /// unknown result has none.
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
        while line.len() < usize::from(u16::MAX) && !fifty.allows_claim(&game) {
            let ranking = self.rank(&game, fifty)?;
            let is_only_move = ranking.only_move().is_some();
            let goes_on = (ranking.value.category())
                .is_some_and(|it| it != Wdl::Draw || is_only_move && line.is_empty());
            let Some(best) = ranking.moves.first().filter(|_| goes_on) else {
                break;
            };
            line.push(LineMove::new(best.mv, is_only_move));
            game.play_move(best.mv)?;
        }
        Ok(line)
    }

    /// [`Tablebase::best_line`] as a game of PGN, with the result in its first comment. A result that
    /// is unknown is an error that names the missing table.
    pub fn best_game(&self, game: &Game, fifty: FiftyMoves) -> Result<String, Error> {
        let (position, ranking) = (game.position(), self.rank(game, fifty)?);
        if let (None, Some(key)) = (ranking.value.category(), ranking.missing_table()) {
            return Err(Error::MissingTable(key));
        }
        let (category, mut comment) = (ranking.value.at_least, ranking.value.describe(position));
        if category == Wdl::Draw && !ranking.moves.is_empty() && !position.is_dead() {
            comment += &format!(", held by {}", either(&ranking.sans(ranking.sound_moves())));
        }
        let mut pgn = Pgn::new(game.clone());
        pgn.set_tag("Event", &format!("{}, best play", position.material()));
        pgn.comment(&(comment + "."));
        pgn.play_line(&self.best_line(game, fifty)?);
        Ok(pgn.finish(Pgn::result(category.winner(position.turn()))))
    }
}
