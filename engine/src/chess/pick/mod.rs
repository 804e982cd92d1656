//! Seeded samples of an ending's positions. Start from [`Tablebase::pick`].

mod filter;
mod mirrors;

use std::sync::Arc;

pub use filter::Filter;
use fourmen_kernel::table::{Candidate, Table};
use fourmen_rules::{
    Board, Color, Dtz, Error, Game, Material, Metric, Placements, Plies, Position, Rule, shuffled,
};

use self::mirrors::Mirrors;
use crate::chess::answer::{FiftyMoves, Ranking, wants_table};
use crate::chess::tablebase::syzygy::RULE;
use crate::chess::tablebase::{Allowance, Tablebase};

/// The positions of an ending that pass a filter at a clock of zero.
pub struct Pick<'a> {
    tablebase: &'a Tablebase,
    /// Without one the positions are tried in turn, and valued by Syzygy's files.
    table: Option<Arc<Table>>,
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
        let mut mirrors = Mirrors::new(filter, self.material);
        let mut answer = move |position: Position| {
            tablebase.check_cancelled()?;
            if !mirrors.may_stand_for_all(&position) || !self.admits(&position)? {
                return Ok(None);
            }
            let ranking =
                tablebase.rank_within(&Game::from(position), self.fifty, &Allowance::none())?;
            Ok((filter.admits_play(&ranking) && mirrors.is_first(&position)).then_some(ranking))
        };
        (self.candidates(seed)).filter_map(move |it| answer(it).transpose())
    }

    fn candidates(&self, seed: u64) -> Box<dyn Iterator<Item = Position> + '_> {
        let Some(table) = &self.table else {
            let all = Placements::of_table(self.material, Board::STANDARD);
            return Box::new(shuffled(all.count(), seed).filter_map(move |it| all.position(it)));
        };
        // One table serves an ending and its colour-swapped twin.
        let (filter, is_flipped) = (self.filter, table.material() != self.material);
        let as_asked = move |it: Position| if is_flipped { it.flipped() } else { it };
        match table.metric().rule() {
            None => Box::new(
                (table.sample(seed, move |it| filter.admits(it, is_flipped))).map(as_asked),
            ),
            Some(rule) => Box::new(
                (table.sample_dtz(seed, move |it| filter.admits_under(rule, it, is_flipped)))
                    .map(as_asked),
            ),
        }
    }

    /// The filters that the candidates have not yet been held to, but for those of the moves.
    fn admits(&self, position: &Position) -> Result<bool, Error> {
        let Pick {
            tablebase, filter, ..
        } = *self;
        if let Some(table) = &self.table {
            let wants_mate = table.metric() != Metric::Dtm && filter.needs_mate();
            return Ok(!wants_mate || filter.admits_mate(tablebase.probe(position)?));
        }
        let (turn, span) = (position.turn(), tablebase.syzygy_span(position, false)?);
        let passed = position.passed().filter(|_| filter.zugzwang);
        let passed = passed
            .map(|it| tablebase.syzygy_span(&it, false))
            .transpose()?;
        let passed = passed.map(|it| it.at(it.least));
        let admits = |value| match self.fifty.rule() {
            None => filter.admits(&Candidate::new(turn, value, passed), false),
            Some(rule) => filter.admits_under(
                rule,
                &Candidate::new(turn, Dtz::of(value), passed.map(Dtz::of)),
                false,
            ),
        };
        Ok(
            match [span.least, span.most].map(|it| admits(span.at(it))) {
                [least, most] if least == most => least,
                _ => admits(tablebase.probe_dtz(position, RULE)?.distance()),
            },
        )
    }
}

impl Tablebase {
    /// Finds or solves the table that the `filter` needs. Where that may not be solved, Syzygy's files serve
    /// for all but the filters of mates. Filters that contradict each other are refused.
    pub fn pick<'a>(
        &'a self,
        material: Material,
        board: Board,
        filter: &'a Filter,
        fifty: FiftyMoves,
    ) -> Result<Pick<'a>, Error> {
        filter.check()?;
        let rule = self.rule_that_matters(material, board, filter, fifty);
        let table =
            rule.and_then(|it| self.table_in(material, board, it.map_or(Metric::Dtm, Metric::Dtz)));
        let has_files = board == Board::STANDARD && self.has_syzygy_distances(material);
        let files_serve =
            has_files && !filter.needs_mate() && fifty.rule().is_none_or(|it| it == RULE);
        let table = match table {
            Err(lack) if wants_table(&lack) && files_serve => None,
            table => Some(table?),
        };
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
