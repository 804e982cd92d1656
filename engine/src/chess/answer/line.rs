//! Best play from a position.

use fourmen_rules::{Error, Game, LineMove, Wdl};
use fourmen_text::output::Pgn;

use super::inquiry::{FiftyMoves, Inquiry};
use super::outlook::Source;
use super::ranking::Ranking;
use super::words::either;
use crate::chess::tablebase::{Allowance, Extent, Tablebase};

/// A draw that rests on proofs is played for no more plies: each takes a proof, and none brings an end nearer.
const PROVED_DRAW_PLIES: usize = 20;

/// The result of [`Tablebase::best_game`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BestGame {
    /// Its moves.
    pub moves: Vec<LineMove>,
    /// `1-0`, `0-1` or `1/2-1/2`.
    pub result: &'static str,
    /// The game, with the result in words as its first comment.
    pub pgn: String,
}

impl Tablebase {
    /// The moves to the end of the game, when each side plays the first of its [ranking](Tablebase::rank): to
    /// mate, or until a draw is on the board or can be claimed. An unknown result has no line.
    ///
    /// Where Syzygy's files or proofs give the moves, the win is sure but need not be the fastest. The line ends
    /// early where [progress is not known](Ranking::knows_progress), or the [allowance](Tablebase::allowance) runs out.
    /// A proved draw is played for ten moves.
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
        self.play_until(game, fifty, allowance, &mut |_| Ok(false))
    }

    /// Best play, until a position that it reaches `is_enough`.
    pub(super) fn play_until(
        &self,
        game: &Game,
        fifty: FiftyMoves,
        allowance: &Allowance,
        is_enough: &mut dyn FnMut(&Game) -> Result<bool, Error>,
    ) -> Result<Vec<LineMove>, Error> {
        let (mut game, mut line, mut is_proved) = (game.clone(), Vec::new(), false);
        // Sound tables end it far sooner.
        while line.len() < usize::from(u16::MAX)
            && !fifty.allows_claim(&game)
            && !game.position().is_dead()
        {
            let inquiry = Inquiry::new(self, &game, fifty);
            // A proof stores nothing, so nor does the play after one.
            let inquiry = if is_proved {
                inquiry.without_large_solves()
            } else {
                inquiry
            };
            let ranking = match Ranking::resisting(inquiry, &allowance.extent(Extent::Play)) {
                Err(error) if is_proved && error.wants_table() => break,
                ranking => ranking?,
            };
            is_proved |= ranking.value.source != Source::Table;
            // Without the rule nothing else would end a draw.
            let is_spent = (fifty == FiftyMoves::Ignore
                && FiftyMoves::default().allows_claim(&game))
                || ranking.value.source == Source::Proof && line.len() >= PROVED_DRAW_PLIES;
            let goes_on = (ranking.value.category()).is_some_and(|it| it != Wdl::Draw || !is_spent);
            let Some(best) = ranking
                .moves
                .first()
                .filter(|_| goes_on && ranking.knows_progress())
            else {
                break;
            };
            line.push(LineMove::new(best.mv, ranking.only_move().is_some()));
            game.play_move(best.mv)?;
            if is_enough(&game)? {
                break;
            }
        }
        Ok(line)
    }

    /// [`Tablebase::best_line`] with its PGN. A result that is unknown is an error
    /// that names the missing table, or says why no proof was found.
    pub fn best_game(&self, game: &Game, fifty: FiftyMoves) -> Result<BestGame, Error> {
        let (position, allowance) = (game.position(), self.allowance());
        let mut ranking = self.rank_within(game, fifty, &allowance.extent(Extent::Play))?;
        if ranking.value.category().is_none() {
            ranking.lack().map_or(Ok(()), Err)?;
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
        let mut end = game.clone();
        line.iter().try_for_each(|it| end.play_move(it.mv))?;
        if category == Wdl::Draw && !line.is_empty() {
            pgn.comment(match end.position() {
                it if it.is_dead() => "Neither side can mate.",
                it if it.is_stalemate() => "Stalemate.",
                _ if end.occurrences() > 2 => "The position has occurred three times.",
                _ if fifty.has_run_out(&end) => "The clock has run out.",
                _ => "And so on.",
            });
        } else if category.result() != Wdl::Draw && !end.position().is_checkmate() {
            pgn.comment(match self.has_syzygy_for(end.position()) {
                true => "Progress is not known: the Syzygy files have no distance here, and there is no proof.",
                false => "The proof of the rest was not found in the time allowed.",
            });
        }
        let result = Pgn::result(category.winner(position.turn()));
        Ok(BestGame {
            moves: line,
            result,
            pgn: pgn.finish(result),
        })
    }
}
