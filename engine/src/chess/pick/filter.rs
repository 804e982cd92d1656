//! Which positions `pick` may draw.

use std::ops::RangeInclusive;

use fourmen_kernel::table::Candidate;
use fourmen_rules::{Color, Dtz, Error, Places, Position, Role, Rule, Value, Wdl, forward};

use crate::chess::answer::FiftyMoves;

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
    /// Every move that wins, or in a draw holds it, promotes to less than a queen.
    pub underpromotion: bool,
    /// It is drawn, some move loses, and every move that holds lets the opponent give stalemate.
    pub stalemate: bool,
    /// So many moves in a row are [unique](Filter::unique), if the opponent picks the right ones of its best.
    pub only_moves: u16,
    /// Where some men stand.
    pub places: Places,
    /// Only one of the positions that mirror each other, and a zugzwang for only one side to move.
    pub no_mirrors: bool,
}

impl Filter {
    /// Refuses filters that contradict each other, before a whole table is searched in vain.
    pub(super) fn check(&self, fifty: FiftyMoves) -> Result<(), Error> {
        let clash = match self.wanted_result() {
            _ if fifty == FiftyMoves::Ignore && self.needs_rule() => {
                return Err(Error::Input("the filters need the fifty-move rule".into()));
            }
            Some(Wdl::Draw | Wdl::BlessedLoss | Wdl::Loss) if self.mate_in.is_some() => {
                "--mate-in picks wins; for losses use --plies"
            }
            Some(Wdl::Draw) if self.plies.is_some() => "a draw has no distance in --plies",
            Some(Wdl::Draw) if self.dtz.is_some() => "a draw has no distance in --dtz",
            Some(Wdl::Loss) if self.run() > 0 => "no move of a lost position is --unique",
            Some(Wdl::Loss) if self.underpromotion => "no --underpromotion saves a lost position",
            Some(result) if self.stalemate && result != Wdl::Draw => {
                "a --stalemate defence is a draw"
            }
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
        is_short && self.run() == 0 && !self.underpromotion && !self.zugzwang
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

    /// The filters that need no value.
    pub(super) fn admits_men(&self, position: &Position) -> bool {
        let (turn, board) = (position.turn(), position.board());
        let steps = forward(turn, position.set_of(Role::Pawn.of(turn)));
        (!self.underpromotion || steps & !board.pawn_mask() != 0) && self.places.admit(position)
    }

    /// How many only-moves in a row it asks for.
    pub(super) fn run(&self) -> u16 {
        self.only_moves.max(self.unique.into())
    }

    /// Whether a position could pass with one side to move, and not with the other.
    pub(super) fn depends_on_the_turn(&self) -> bool {
        self.turn.is_some()
            || self.wanted_result().is_some()
            || self.needs_mate()
            || self.needs_rule()
            || self.quiet
            || self.underpromotion
    }

    pub(super) fn admits_result(&self, turn: Color, is_flipped: bool, result: Wdl) -> bool {
        let turn = if is_flipped { !turn } else { turn };
        self.turn.is_none_or(|wanted| wanted == turn)
            && self.wanted_result().is_none_or(|wanted| wanted == result)
    }

    fn wanted_result(&self) -> Option<Wdl> {
        let implies_win = self.run() > 0 || self.mate_in.is_some();
        let implied = self.stalemate.then_some(Wdl::Draw);
        self.result.or(implied).or(implies_win.then_some(Wdl::Win))
    }
}

pub(super) fn is_within(range: &Option<RangeInclusive<u16>>, distance: Option<u16>) -> bool {
    (range.as_ref()).is_none_or(|range| distance.is_some_and(|distance| range.contains(&distance)))
}
