//! The filters that need the value of every move.

use fourmen_rules::{Error, Game, Position, Role, Wdl};

use super::filter::Filter;
use crate::chess::answer::{Ranking, RatedMove};

/// The ranking of a game, if there is one.
pub type Rate<'a> = &'a dyn Fn(&Game) -> Result<Option<Ranking>, Error>;

impl Filter {
    pub(super) fn admits_play(
        &self,
        game: &Game,
        ranking: &Ranking,
        rate: Rate,
    ) -> Result<bool, Error> {
        let (best, men) = (ranking.best_moves(), ranking.position.material());
        let is_quiet =
            |rated: &RatedMove| rated.position.material() == men && !rated.position.is_check();
        let is_underpromotion =
            |it: &RatedMove| it.mv.promotion().is_some_and(|it| it != Role::Queen);
        Ok(
            (!self.quiet || !best.is_empty() && best.iter().all(is_quiet))
                && (!self.underpromotion || must(ranking, &is_underpromotion))
                && (!self.stalemate || must(ranking, &|it| can_stalemate(&it.position)))
                && has_run(game, ranking, self.run(), rate)?,
        )
    }
}

/// Whether only moves of some kind keep the win or the draw, and there are others.
fn must(ranking: &Ranking, is_of_kind: &dyn Fn(&RatedMove) -> bool) -> bool {
    let result = ranking.value.at_least.result();
    let is_worse = |it: &RatedMove| it.worth.at_most.result() < result;
    ranking.moves.iter().any(is_worse)
        && ranking
            .moves
            .iter()
            .all(|it| is_worse(it) || is_of_kind(it))
}

fn can_stalemate(position: &Position) -> bool {
    let mut found = false;
    position.for_each_move(|_, after| found = found || after.is_stalemate());
    found
}

fn has_run(game: &Game, ranking: &Ranking, moves: u16, rate: Rate) -> Result<bool, Error> {
    let only = match ranking.only_move() {
        Some(only) if moves > 1 => only,
        only => return Ok(moves == 0 || only.is_some()),
    };
    let mut game = game.clone();
    game.play_move(only.mv)?;
    let replies = rate(&game)?.filter(|it| it.value.category().is_some());
    for reply in replies.iter().flat_map(Ranking::best_moves) {
        let mut game = game.clone();
        game.play_move(reply.mv)?;
        // To go round in a circle is no run.
        if game.occurrences() == 1
            && let Some(ranking) = rate(&game)?.filter(|it| it.value.at_least > Wdl::Loss)
            && has_run(&game, &ranking, moves - 1, rate)?
        {
            return Ok(true);
        }
    }
    Ok(false)
}
