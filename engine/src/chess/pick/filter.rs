//! Which positions `pick` may draw.

use std::ops::RangeInclusive;

use fourmen_kernel::table::Candidate;
use fourmen_rules::{Color, Dtz, Error, Rule, Value, Wdl};

use crate::chess::answer::{Ranking, RatedMove};

/// What a position must be like. The default lets all pass.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// The result for the side to move.
    pub result: Option<Wdl>,
    /// The side to move.
    pub turn: Option<Color>,
    /// The side to move mates in this many moves.
    pub mate_in: Option<RangeInclusive<u16>>,
    /// Mate, by either side, is this many plies away.
    pub plies: Option<RangeInclusive<u16>>,
    /// The distance to zeroing, for either side, is this many plies.
    pub dtz: Option<RangeInclusive<u16>>,
    /// Exactly one of several moves wins, or in a draw holds it.
    pub unique: bool,
    /// No best move is a capture, a promotion or a check.
    pub quiet: bool,
    /// Each side would get a better result if the other had to move.
    pub zugzwang: bool,
    /// Only one of the positions that mirror each other, and a zugzwang for only one side to move.
    pub no_mirrors: bool,
}

impl Filter {
    /// Refuses filters that contradict each other, before a whole table is searched in vain.
    pub(super) fn check(&self) -> Result<(), Error> {
        let clash = match self.wanted_result() {
            Some(Wdl::Draw | Wdl::BlessedLoss | Wdl::Loss) if self.mate_in.is_some() => {
                "--mate-in picks wins; for losses use --plies"
            }
            Some(Wdl::Draw) if self.plies.is_some() => "a draw has no distance in --plies",
            Some(Wdl::Draw) if self.dtz.is_some() => "a draw has no distance in --dtz",
            Some(Wdl::Loss) if self.unique => "no move of a lost position is --unique",
            Some(Wdl::Win) if self.zugzwang => "the side to move never wins a mutual --zugzwang",
            _ => return Ok(()),
        };
        Err(Error::Input(format!(
            "the filters contradict each other: {clash}"
        )))
    }

    /// Whether it asks for what only the distances to zeroing can tell.
    pub fn needs_rule(&self) -> bool {
        self.dtz.is_some() || matches!(self.result, Some(Wdl::CursedWin | Wdl::BlessedLoss))
    }

    pub(super) fn needs_mate(&self) -> bool {
        self.mate_in.is_some() || self.plies.is_some()
    }

    /// Whether it asks only for mates that the rule cannot touch, and nothing of slower ones.
    pub(super) fn is_beyond_reach_of(&self, rule: Rule) -> bool {
        let ends_by = |range: &Option<RangeInclusive<u16>>, last| {
            range.as_ref().is_some_and(|it| *it.end() <= last)
        };
        let is_short =
            ends_by(&self.plies, rule.plies()) || ends_by(&self.mate_in, rule.plies() / 2);
        is_short && !self.unique && !self.zugzwang
    }

    /// The filters that need only the table, which may have the colours the other way round.
    pub(super) fn admits(&self, candidate: &Candidate, is_flipped: bool) -> bool {
        self.admits_result(candidate.turn, is_flipped, candidate.value.category())
            && (!self.zugzwang || candidate.is_mutual_zugzwang())
            && self.admits_mate(candidate.value)
    }

    /// The same for a table of distances to zeroing, which leaves [`Filter::admits_mate`] to do.
    pub(super) fn admits_under(
        &self,
        rule: Rule,
        candidate: &Candidate<Dtz>,
        is_flipped: bool,
    ) -> bool {
        self.admits_result(candidate.turn, is_flipped, candidate.value.wdl(rule, 0))
            && (!self.zugzwang || candidate.is_mutual_zugzwang(rule))
            && is_within(&self.dtz, candidate.value.plies().map(|plies| plies.0))
    }

    pub(super) fn admits_mate(&self, value: Value) -> bool {
        is_within(&self.plies, value.plies().map(|plies| plies.0))
            && is_within(&self.mate_in, value.plies().map(|plies| plies.moves()))
    }

    /// The filters that need the value of every move.
    pub(super) fn admits_play(&self, ranking: &Ranking) -> bool {
        let (best, men) = (ranking.best_moves(), ranking.position.material());
        let is_quiet =
            |rated: &RatedMove| rated.position.material() == men && !rated.position.is_check();
        (!self.unique || ranking.only_move().is_some())
            && (!self.quiet || !best.is_empty() && best.iter().all(is_quiet))
    }

    /// Whether a position could pass with one side to move, and not with the other.
    pub(super) fn depends_on_the_turn(&self) -> bool {
        self.turn.is_some()
            || self.wanted_result().is_some()
            || self.needs_mate()
            || self.needs_rule()
            || self.quiet
    }

    fn admits_result(&self, turn: Color, is_flipped: bool, result: Wdl) -> bool {
        let turn = if is_flipped { !turn } else { turn };
        self.turn.is_none_or(|wanted| wanted == turn)
            && self.wanted_result().is_none_or(|wanted| wanted == result)
    }

    fn wanted_result(&self) -> Option<Wdl> {
        let implies_win = self.unique || self.mate_in.is_some();
        self.result.or(implies_win.then_some(Wdl::Win))
    }
}

fn is_within(range: &Option<RangeInclusive<u16>>, distance: Option<u16>) -> bool {
    (range.as_ref()).is_none_or(|range| distance.is_some_and(|distance| range.contains(&distance)))
}
