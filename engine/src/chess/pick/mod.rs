//! Seeded samples of an ending's positions. Start from [`Tablebase::pick`].

mod filter;
mod mirrors;

use std::sync::Arc;

pub use filter::Filter;
use fourmen_kernel::table::Table;
use fourmen_rules::{Board, Color, Error, Game, Material, Metric, Plies, Position, Rule};

use self::mirrors::Mirrors;
use crate::chess::answer::{FiftyMoves, Ranking};
use crate::chess::tablebase::{Allowance, Tablebase};

/// The positions of an ending that pass a filter at a clock of zero.
pub struct Pick<'a> {
    tablebase: &'a Tablebase,
    table: Arc<Table>,
    material: Material,
    filter: &'a Filter,
    fifty: FiftyMoves,
}

impl Pick<'_> {
    /// The answer to each. All are equally likely, none comes twice, and a `seed` always gives one order.
    pub fn sample(&self, seed: u64) -> impl Iterator<Item = Result<Ranking, Error>> {
        let Pick {
            tablebase, filter, ..
        } = *self;
        // One table serves an ending and its colour-swapped twin.
        let (is_flipped, rule) = (
            self.table.material() != self.material,
            self.table.metric().rule(),
        );
        let sample: Box<dyn Iterator<Item = Position>> = match rule {
            None => Box::new(
                self.table
                    .sample(seed, move |it| filter.admits(it, is_flipped)),
            ),
            Some(rule) => Box::new(
                (self.table).sample_dtz(seed, move |it| filter.admits_under(rule, it, is_flipped)),
            ),
        };
        let mut mirrors = Mirrors::new(filter, self.material);
        let mut answer = move |position: Position| {
            self.table.executor.check_cancelled()?;
            if !mirrors.may_stand_for_all(&position)
                || rule.is_some()
                    && filter.needs_mate()
                    && !filter.admits_mate(tablebase.probe(&position)?)
            {
                return Ok(None);
            }
            let ranking =
                tablebase.rank_within(&Game::from(position), self.fifty, &Allowance::none())?;
            Ok((filter.admits_play(&ranking) && mirrors.is_first(&position)).then_some(ranking))
        };
        sample.filter_map(move |it| answer(if is_flipped { it.flipped() } else { it }).transpose())
    }
}

impl Tablebase {
    /// Finds or solves the table that the `filter` needs. Filters that contradict each other are refused.
    pub fn pick<'a>(
        &'a self,
        material: Material,
        board: Board,
        filter: &'a Filter,
        fifty: FiftyMoves,
    ) -> Result<Pick<'a>, Error> {
        filter.check()?;
        let rule = self.rule_that_matters(material, board, filter, fifty)?;
        let table = self.table_in(material, board, rule.map_or(Metric::Dtm, Metric::Dtz))?;
        Ok(Pick {
            tablebase: self,
            table,
            material,
            filter,
            fifty,
        })
    }

    /// The rule, unless the distances to mate tell all that the filter asks.
    fn rule_that_matters(
        &self,
        material: Material,
        board: Board,
        filter: &Filter,
        fifty: FiftyMoves,
    ) -> Result<Option<Rule>, Error> {
        match fifty {
            FiftyMoves::Obey(rule) if !filter.needs_rule() => {
                let table = self.table(material, board)?;
                // The longest loss is a ply longer, and so is a move into that.
                let is_late = |win: Plies| win.0 + 2 > rule.plies();
                let has_late = Color::ALL
                    .into_iter()
                    .any(|turn| table.longest_win(turn).is_some_and(is_late));
                Ok((has_late && !filter.is_beyond_reach_of(rule)).then_some(rule))
            }
            FiftyMoves::Ignore if filter.needs_rule() => {
                Err(Error::Input("the filters need the fifty-move rule".into()))
            }
            _ => Ok(fifty.rule()),
        }
    }
}
