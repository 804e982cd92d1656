//! The positions of real games that pass a filter.

use std::time::Duration;

use fourmen_rules::{Error, Game, Material};
use fourmen_text::input::PgnGame;

use super::filter::{Filter, is_within};
use super::mirrors::Mirrors;
use crate::chess::answer::{FiftyMoves, Ranking};
use crate::chess::report::misplayed;
use crate::chess::tablebase::{Allowance, Extent, Tablebase};

/// Searches games one after another. From [`Tablebase::mine`].
pub struct Mine<'a> {
    tablebase: &'a Tablebase,
    ending: Option<Material>,
    filter: &'a Filter,
    fifty: FiftyMoves,
    mirrors: Mirrors<'a>,
}

/// What one game holds.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Finds {
    /// In the order of play.
    pub positions: Vec<Ranking>,
    /// How many others had few enough pieces for a table or a proof, and no value.
    pub unknown: u64,
    /// Why the game could not be followed to its end.
    pub error: Option<Error>,
}

impl Tablebase {
    /// A search of games for the positions that pass a `filter`, of any ending or of one with either side as
    /// the stronger. No large table is solved for it, and nothing is proved unless
    /// [the options](crate::chess::Options::proof_time) give a time, which is then for each game.
    pub fn mine<'a>(
        &'a self,
        ending: Option<Material>,
        filter: &'a Filter,
        fifty: FiftyMoves,
    ) -> Result<Mine<'a>, Error> {
        filter.check(fifty)?;
        Ok(Mine {
            tablebase: self,
            ending: ending.map(Material::canonical),
            filter,
            fifty,
            mirrors: Mirrors::new(filter, None),
        })
    }
}

impl Mine<'_> {
    /// Looks at each position of the main line by itself: with its clock, and without its history.
    pub fn game(&mut self, pgn: &PgnGame) -> Result<Finds, Error> {
        let (mut finds, mut games) = (Finds::default(), Vec::new());
        finds.error = self.gather(pgn, &mut games).err();
        let allowance = self.tablebase.allowance_or(Duration::ZERO);
        // A proof builds on those of the later positions.
        for game in games.iter().rev() {
            self.tablebase.check_cancelled()?;
            match self
                .rate(game, &allowance)?
                .filter(|it| it.value.category().is_some())
            {
                Some(ranking) if self.admits(game, &ranking, &allowance)? => {
                    finds.positions.push(ranking)
                }
                Some(_) => {}
                None => finds.unknown += 1,
            }
        }
        finds.positions.reverse();
        finds
            .positions
            .retain(|it| self.mirrors.is_first(&it.position));
        Ok(finds)
    }

    fn gather(&self, pgn: &PgnGame, games: &mut Vec<Game>) -> Result<(), Error> {
        let (mut game, mut moves) = (pgn.start()?, pgn.moves());
        loop {
            let position = game.position();
            if self.tablebase.may_answer(position)
                && game.occurrences() == 1
                && self
                    .ending
                    .is_none_or(|it| it == position.material().canonical())
                && self.filter.admits_men(position)
            {
                games.push(Game::new(*position, game.counters()));
            }
            let Some((line, text)) = moves.next() else {
                return Ok(());
            };
            game.play(text)
                .map_err(|cause| misplayed(line, &game, cause))?;
        }
    }

    fn rate(&self, game: &Game, allowance: &Allowance) -> Result<Option<Ranking>, Error> {
        let allowance = allowance.extent(Extent::SomeMoves);
        self.tablebase.rate_at_hand(game, self.fifty, &allowance)
    }

    fn admits(&self, game: &Game, ranking: &Ranking, allowance: &Allowance) -> Result<bool, Error> {
        let (filter, value) = (self.filter, ranking.value);
        let rate = |game: &Game| self.rate(game, allowance);
        let is_zugzwang = || {
            let passed = ranking
                .position
                .passed()
                .map(|it| Game::new(it, game.counters()));
            let passed = passed.map(|it| rate(&it)).transpose()?.flatten();
            Ok::<_, Error>(
                passed.is_some_and(|it| -it.value.at_most.result() > value.at_least.result()),
            )
        };
        Ok(
            filter.admits_result(ranking.position.turn(), false, value.at_least)
                && (!filter.needs_mate() || value.mate.is_some_and(|it| filter.admits_mate(it)))
                && is_within(&filter.dtz, value.dtz.and_then(|it| Some(it.plies()?.0)))
                && (!filter.zugzwang || is_zugzwang()?)
                && filter.admits_play(game, ranking, &rate)?,
        )
    }
}
