//! Seeded samples of an ending's positions, and searches of games. Start from [`Tablebase::pick`],
//! [`Tablebase::mine`] or [`Tablebase::examples`].

mod dataset;
mod filter;
mod mine;
mod mirrors;
mod play;

use std::sync::Arc;

pub use dataset::{Example, Sampling};
pub use filter::Filter;
use fourmen_kernel::table::{Candidate, Table};
use fourmen_rules::{
    Board, Color, Dtz, Error, Game, Material, Metric, Placements, Plies, Position, Rule, Square,
    Value, shuffled,
};
pub use mine::{Finds, Mine};

use self::mirrors::Mirrors;
use crate::chess::answer::{FiftyMoves, Ranking};
use crate::chess::tablebase::syzygy::RULE;
use crate::chess::tablebase::{Allowance, Tablebase};

/// The positions of an ending that pass a filter at a clock of zero.
#[derive(Clone)]
pub struct Pick<'a> {
    tablebase: &'a Tablebase,
    /// Without one the positions are tried in turn, and valued by Syzygy's files.
    table: Option<Arc<Table>>,
    material: Material,
    board: Board,
    /// The squares that the filter leaves to each man.
    axes: Vec<Vec<Square>>,
    filter: &'a Filter,
    fifty: FiftyMoves,
}

impl Pick<'_> {
    /// The answer to each. All are equally likely, none comes twice, and a `seed` always gives one order.
    pub fn sample(&self, seed: u64) -> impl Iterator<Item = Result<Ranking, Error>> {
        let Pick {
            tablebase, filter, ..
        } = *self;
        let mut mirrors = Mirrors::new(filter, Some(self.material));
        let rate = |game: &Game| tablebase.rate(game, self.fifty, &Allowance::none());
        let mut answer = move |position: Position| {
            tablebase.check_cancelled()?;
            if !mirrors.may_stand_for_all(&position) || !self.admits(&position)? {
                return Ok(None);
            }
            let game = Game::from(position);
            let ranking = rate(&game)?;
            let passes = filter.admits_play(&game, &ranking, &|it| rate(it).map(Some))?;
            Ok((passes && mirrors.is_first(&position)).then_some(ranking))
        };
        (self.candidates(seed)).filter_map(move |it| answer(it).transpose())
    }

    /// Those of the first so many `tries` that are `wanted`, and pass all but the filters of the moves.
    fn passing(
        &self,
        seed: u64,
        tries: usize,
        wanted: &dyn Fn(&Position) -> bool,
    ) -> impl Iterator<Item = Result<Position, Error>> {
        let passes = move |position| {
            self.tablebase.check_cancelled()?;
            Ok((self.admits(&position)? && wanted(&position)).then_some(position))
        };
        (self.candidates(seed).take(tries)).filter_map(move |it| passes(it).transpose())
    }

    fn candidates(&self, seed: u64) -> Box<dyn Iterator<Item = Position> + '_> {
        if !self.filter.places.is_empty() {
            return Box::new(self.placed(seed));
        }
        let Some(table) = &self.table else {
            let all = Placements::of_table(self.material, self.board);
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

    /// A scan of the whole table would pass over nearly all of it.
    fn placed(&self, seed: u64) -> impl Iterator<Item = Position> {
        let wishes = self.material.wishes(&self.axes);
        let count = 2 * self.axes.iter().map(|it| it.len() as u64).product::<u64>();
        shuffled(count, seed).filter_map(move |mut number| {
            let squares = Vec::from_iter(self.axes.iter().map(|axis| {
                let place = number % axis.len() as u64;
                number /= axis.len() as u64;
                axis[place as usize]
            }));
            let men = squares
                .iter()
                .zip(&wishes)
                .map(|(&square, wish)| (square, wish.0));
            let position = Position::new(self.board, Color::ALL[number as usize], men).ok()?;
            // Identical men may fit in several orders.
            (position.first_fit(&wishes)? == squares).then_some(position)
        })
    }

    /// The filters that the candidates have not yet been held to, but for those of the moves.
    fn admits(&self, position: &Position) -> Result<bool, Error> {
        let Pick {
            tablebase, filter, ..
        } = *self;
        let passed = position.passed().filter(|_| filter.zugzwang);
        let admits = |rule: Option<Rule>, value, passed: Option<Value>| match rule {
            None => filter.admits(&Candidate::new(position.turn(), value, passed), false),
            Some(rule) => {
                let candidate =
                    Candidate::new(position.turn(), Dtz::of(value), passed.map(Dtz::of));
                filter.admits_under(rule, &candidate, false)
            }
        };
        if !filter.admits_men(position) {
            return Ok(false);
        } else if let Some(metric) = self.table.as_ref().map(|it| it.metric()) {
            let value = |it: &Position| tablebase.probe_in(it, metric);
            let wants_mate = metric != Metric::Dtm && filter.needs_mate();
            return Ok((filter.places.is_empty()
                || admits(
                    metric.rule(),
                    value(position)?,
                    passed.as_ref().map(value).transpose()?,
                ))
                && (!wants_mate || filter.admits_mate(tablebase.probe(position)?)));
        }
        let span = tablebase.syzygy_span(position, false)?;
        let passed = passed
            .map(|it| tablebase.syzygy_span(&it, false))
            .transpose()?;
        let admits = |value| admits(self.fifty.rule(), value, passed.map(|it| it.at(it.least)));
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
        filter.check(fifty)?;
        let axes = filter.places.axes(material, board)?;
        let rule = self.rule_that_matters(material, board, filter, fifty);
        let table =
            rule.and_then(|it| self.table_in(material, board, it.map_or(Metric::Dtm, Metric::Dtz)));
        let has_files = board == Board::STANDARD && self.has_syzygy_distances(material);
        let files_serve =
            has_files && !filter.needs_mate() && fifty.rule().is_none_or(|it| it == RULE);
        let table = match table {
            Err(lack) if lack.wants_table() && files_serve => None,
            table => Some(table?),
        };
        Ok(Pick {
            tablebase: self,
            table,
            material,
            board,
            axes,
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
            _ => Ok(fifty.rule()),
        }
    }
}
