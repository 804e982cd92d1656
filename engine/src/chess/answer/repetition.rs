//! Keeps a won game from reaching one position for the third time.
//!
//! Best play brings the mate or the zeroing move nearer with every ply, so it never repeats itself.
//! It may still run into a position that the game had twice before. A short search shows whether
//! the winner can get past all of those.

use std::collections::HashSet;

use fourmen_rules::{Dtz, Error, Game, Metric, Position, Value, Wdl};

use super::outlook::{Basis, FiftyMoves, Outlook};
use super::ranking::{Ranking, RatedMove};
use crate::chess::tablebase::{Generate, Tablebase};

/// The positions that are ranked in one search. Past that a repetition is too far off to worry
/// about yet.
const MOST_POSITIONS: usize = 2000;

impl Tablebase {
    /// Corrects the ranking of a game for the draw by threefold repetition. A win that the opponent
    /// can force into one becomes a cursed win, and a loss that makes one at once a blessed loss.
    /// The search ends at the first move that wins; of the later ones only the move itself is seen.
    pub fn heed_repetition(&self, game: &Game, ranking: &mut Ranking) -> Result<(), Error> {
        if game.repeated_positions().is_empty() {
            return Ok(());
        }
        let mut search = Search {
            tablebase: self,
            fifty: ranking.fifty,
            safe: HashSet::new(),
            positions_left: MOST_POSITIONS,
        };
        for rated in &mut ranking.moves {
            let category = match rated.worth.category {
                Wdl::Win if search.is_won_after(game, rated)? => {
                    search.positions_left = 0;
                    continue;
                }
                Wdl::Win => Wdl::CursedWin,
                Wdl::Loss if is_third_time(game, rated) => Wdl::BlessedLoss,
                _ => continue,
            };
            (rated.worth.category, rated.after.category) = (category, -category);
            (rated.worth.basis, rated.after.basis) = (Basis::Repetition, Basis::Repetition);
        }
        ranking.sort();
        if let Some(best) = ranking
            .moves
            .first()
            .filter(|it| it.worth.basis == Basis::Repetition)
        {
            ranking.outlook = best.worth;
        }
        Ok(())
    }
}

fn is_third_time(game: &Game, rated: &RatedMove) -> bool {
    game.repeated_positions().contains(&rated.position)
}

struct Search<'a> {
    tablebase: &'a Tablebase,
    fifty: FiftyMoves,
    /// Those from which the winner was found to get through.
    safe: HashSet<Position>,
    positions_left: usize,
}

impl Search<'_> {
    /// Whether the winner, be it either side, still wins after a move.
    fn is_won_after(&mut self, game: &Game, rated: &RatedMove) -> Result<bool, Error> {
        if is_third_time(game, rated) || !matches!(rated.after.category, Wdl::Win | Wdl::Loss) {
            return Ok(false);
        }
        let mut game = game.clone();
        game.play_move(rated.mv)?;
        if self.positions_left == 0
            || self.safe.contains(&rated.position)
            || self.is_past_all_repetitions(&game, &rated.after)?
        {
            return Ok(true);
        }
        self.positions_left -= 1;
        let is_winners_turn = rated.after.category == Wdl::Win;
        let ranking = self.tablebase.rank(&game, self.fifty)?;
        // The winner needs one move that gets through, and the loser one that does not.
        let mut is_won = !is_winners_turn;
        for next in ranking.sound_moves() {
            if self.is_won_after(&game, next)? == is_winners_turn {
                is_won = is_winners_turn;
                break;
            }
        }
        self.safe.extend(is_won.then_some(rated.position));
        Ok(is_won)
    }

    /// Whether no position that came twice is nearer the end than the game now is.
    fn is_past_all_repetitions(&self, game: &Game, now: &Outlook) -> Result<bool, Error> {
        let (metric, now) = match (now.basis, self.fifty.rule()) {
            (Basis::Zeroing, Some(rule)) => (Metric::Dtz(rule), now.dtz.and_then(Dtz::plies)),
            _ => (Metric::Dtm, now.mate.and_then(Value::plies)),
        };
        for position in game.repeated_positions() {
            let then = self.tablebase.distance(position, metric, Generate::Never)?;
            if then.plies().is_some_and(|then| Some(then) < now) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
