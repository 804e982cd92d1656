//! Best play from a position.

use fourmen_rules::{Error, Game, LineMove, Wdl};
use fourmen_text::output::Pgn;

use super::inquiry::{FiftyMoves, Inquiry};
use super::outlook::Source;
use super::proof::wants_table;
use super::ranking::Ranking;
use super::words::either;
use crate::chess::tablebase::{Allowance, Extent, Tablebase};

impl Tablebase {
    /// The moves to mate, when each side plays the first of its [ranking](Tablebase::rank). A cursed
    /// win goes on until a draw can be claimed. Any other draw has no line beyond an only-move, and an
    /// unknown result has none.
    ///
    /// Where Syzygy's files or proofs give the moves, the win is sure but need not be the fastest. The line ends
    /// early where [progress is not known](Ranking::knows_progress), or the [allowance](Tablebase::allowance) runs out.
    ///
    /// ```
    /// # use fourmen_engine::chess::{FiftyMoves, Tablebase, input::Entry};
    /// let game = "7k/8/1R6/R7/8/8/8/4K3 w".parse::<Entry>()?.game();
    /// let line = Tablebase::default().best_line(&game, FiftyMoves::Ignore)?;
    /// assert_eq!(Vec::from_iter(line.iter().map(|it| it.mv.to_string())), ["a5a7", "h8g8", "b6b8"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best_line(&self, game: &Game, fifty: FiftyMoves) -> Result<Vec<LineMove>, Error> {
        self.best_line_within(game, fifty, &self.allowance())
    }

    /// [`Tablebase::best_line`] with an allowance for all its proofs together.
    pub fn best_line_within(
        &self,
        game: &Game,
        fifty: FiftyMoves,
        allowance: &Allowance,
    ) -> Result<Vec<LineMove>, Error> {
        let (mut game, mut line, mut is_proved) = (game.clone(), Vec::new(), false);
        // Sound tables end it far sooner.
        while line.len() < usize::from(u16::MAX) && !fifty.allows_claim(&game) {
            let inquiry = Inquiry::new(self, &game, fifty);
            // A proof stores nothing, so nor does the play after one.
            let inquiry = if is_proved {
                inquiry.without_large_solves()
            } else {
                inquiry
            };
            let ranking = match Ranking::of(inquiry, &allowance.extent(Extent::Play)) {
                Err(error) if is_proved && wants_table(&error) => break,
                ranking => ranking?,
            };
            is_proved |= ranking.value.source != Source::Table;
            let is_only_move = ranking.only_move().is_some();
            let goes_on = (ranking.value.category())
                .is_some_and(|it| it != Wdl::Draw || is_only_move && line.is_empty());
            let Some(best) = ranking
                .moves
                .first()
                .filter(|_| goes_on && ranking.knows_progress())
            else {
                break;
            };
            line.push(LineMove::new(best.mv, is_only_move));
            game.play_move(best.mv)?;
        }
        Ok(line)
    }

    /// [`Tablebase::best_line`] as a game of PGN, with the result in its first comment. A result that
    /// is unknown is an error that names the missing table, or says why no proof was found.
    pub fn best_game(&self, game: &Game, fifty: FiftyMoves) -> Result<String, Error> {
        let (position, allowance) = (game.position(), self.allowance());
        let mut ranking = self.rank_within(game, fifty, &allowance.extent(Extent::Position))?;
        if ranking.value.category().is_none() {
            let lack = ranking.obstacle.map(Error::Unproved);
            lack.or(ranking.missing_table().map(Error::MissingTable))
                .map_or(Ok(()), Err)?;
        }
        let mut line = self.best_line_within(game, fifty, &allowance)?;
        let is_proof = ranking.value.source == Source::Proof;
        if is_proof {
            // The other moves get what the line has left, so that an only-move can be marked.
            ranking = self.rank_within(game, fifty, &allowance.extent(Extent::SomeMoves))?;
            let only = ranking.only_move().map(|it| LineMove::new(it.mv, true));
            line.splice(..usize::from(only.is_some()).min(line.len()), only);
        }
        let (category, mut comment) = (ranking.value.at_least, ranking.value.describe(position));
        if category == Wdl::Draw && !ranking.moves.is_empty() && !position.is_dead() {
            comment += &format!(", held by {}", either(&ranking.sans(ranking.sound_moves())));
        }
        if is_proof && category != Wdl::Draw {
            comment += ", by a proof: there may be a faster way";
        } else if ranking.value.source == Source::Syzygy && ranking.value.mate.is_none() {
            comment += ", by Syzygy's files: there may be a faster way";
        }
        let mut pgn = Pgn::new(game.clone());
        pgn.set_tag("Event", &format!("{}, best play", position.material()));
        pgn.comment(&(comment + "."));
        pgn.play_line(&line);
        let end = line.iter().fold(*position, |before, it| before.play(it.mv));
        if category.result() != Wdl::Draw && !end.is_checkmate() {
            pgn.comment(match self.has_syzygy_for(&end) {
                true => "Progress is not known: the Syzygy files have no distance here, and there is no proof.",
                false => "The proof of the rest was not found in the time allowed.",
            });
        }
        Ok(pgn.finish(Pgn::result(category.winner(position.turn()))))
    }
}
