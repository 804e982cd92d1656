//! The result of a position in one game: the tables' values, held against its clock and its history.

use fourmen_rules::{Dtz, Error, Game, Metric, Position, Rule, Value};

use super::outlook::{Basis, Outlook};
use super::ranking::Ranking;
use crate::chess::tablebase::{Allowance, Extent, Generate, Scale, Tablebase};

/// What an answer makes of the fifty-move rule and of repetition. The default obeys both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FiftyMoves {
    /// Nothing: pure mates, as composers want them.
    Ignore,
    /// They count. A distance to zeroing is looked up only where the mate does not fit the clock. If
    /// that table is missing and may not be solved, the result is proved, or else unknown.
    Obey(Rule),
    /// They count, and every position gets its distance to zeroing, or else there is no answer: a
    /// proof has none.
    Measure(Rule),
}

impl Default for FiftyMoves {
    fn default() -> FiftyMoves {
        FiftyMoves::Obey(Rule::FIFTY_MOVES)
    }
}

impl FiftyMoves {
    /// What obeys the `rule`, if there is one.
    #[doc(hidden)]
    pub fn obeying(rule: Option<Rule>) -> FiftyMoves {
        rule.map_or(FiftyMoves::Ignore, FiftyMoves::Obey)
    }

    /// The rule, unless it is ignored.
    pub fn rule(self) -> Option<Rule> {
        match self {
            FiftyMoves::Ignore => None,
            FiftyMoves::Obey(rule) | FiftyMoves::Measure(rule) => Some(rule),
        }
    }

    /// What counts in a `game` that goes on. Once the clock has run out and nobody has claimed the
    /// draw, that is the seventy-five-move rule.
    #[must_use]
    pub fn unclaimed(self, game: &Game) -> FiftyMoves {
        match self.rule().filter(|_| self.has_run_out(game)) {
            Some(rule) => FiftyMoves::Obey(rule.max(Rule::SEVENTY_FIVE_MOVES)),
            None => self,
        }
    }

    /// Whether a draw can be claimed in `game`, by the clock or by repetition.
    pub fn allows_claim(self, game: &Game) -> bool {
        self.has_run_out(game) || self != FiftyMoves::Ignore && game.occurrences() > 2
    }

    pub(super) fn has_run_out(self, game: &Game) -> bool {
        (self.rule()).is_some_and(|rule| rule.plies_left(game.counters().clock) == 0)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Inquiry<'a> {
    pub tablebase: &'a Tablebase,
    pub game: &'a Game,
    pub fifty: FiftyMoves,
    /// Which missing tables of each metric may be solved. `None` asks for no mate at all.
    pub mates: Option<Generate>,
    pub zeroings: Generate,
}

/// A distance in a game, and whether a repetition draws it. It is then that of the table.
type Reading = (Value, bool);

impl<'a> Inquiry<'a> {
    pub fn new(tablebase: &'a Tablebase, game: &'a Game, fifty: FiftyMoves) -> Self {
        Inquiry {
            tablebase,
            game,
            fifty,
            mates: Some(tablebase.may_generate()),
            zeroings: tablebase.may_generate(),
        }
    }

    /// The outlook of the game's position or of one after it, with `clock` plies gone.
    pub fn look_up(&self, position: &Position, clock: u32) -> Result<Outlook, Error> {
        let measures_otherwise =
            matches!(self.fifty, FiftyMoves::Measure(rule) if rule != Rule::FIFTY_MOVES);
        match self.tablebase.has_syzygy_for(position) && !measures_otherwise {
            true => self.with_syzygy(position, clock),
            false => self.in_tables(position, clock),
        }
    }

    /// The same from our own tables alone.
    pub fn in_tables(&self, position: &Position, clock: u32) -> Result<Outlook, Error> {
        let Some(rule) = self.fifty.rule() else {
            let allow = self.mates.unwrap_or(Generate::Never);
            return (self.tablebase.distance(position, Metric::Dtm, allow)).map(Outlook::of_mate);
        };
        let in_time = |distance| rule.allows_mate(clock, distance);
        let read = |metric, allow| self.read(position, metric, allow, in_time);
        let mut dtz = match self.fifty {
            FiftyMoves::Measure(_) => Some(read(Metric::Dtz(rule), self.zeroings)?),
            _ => None,
        };
        let mate = self
            .mates
            .map(|allow| if_available(read(Metric::Dtm, allow)));
        let (mate, refusal) = match mate.transpose()? {
            Some(Err(refusal)) => (None, Some(refusal)),
            mate => (mate.and_then(Result::ok), None),
        };
        let settling_mate = mate.filter(|&(mate, repeats)| repeats || in_time(mate));
        if dtz.is_none() && settling_mate.is_none() {
            dtz = if_available(read(Metric::Dtz(rule), self.zeroings))?.ok();
        }
        let Some((distance, repeats)) = settling_mate.or(dtz).or(mate) else {
            return Err(refusal.expect("with no distance to zeroing the mate was asked for"));
        };
        let mut outlook = Outlook {
            basis: match settling_mate {
                _ if repeats => Basis::Repetition,
                Some(_) => Basis::Mate,
                None => Basis::Zeroing,
            },
            mate: mate.map(|(mate, _)| mate),
            dtz: dtz.map(|(dtz, _)| Dtz::of(dtz)),
            rule: Some(rule),
            ..Outlook::of_mate(distance)
        };
        if repeats || !in_time(distance) {
            outlook.claim();
            // A mate that is too far off may yet pass a capture or a pawn's move in time.
            if !repeats && dtz.is_none() && rule.plies_left(clock) > 0 {
                outlook.at_least = outlook.at_least.min(distance.category());
                outlook.at_most = outlook.at_most.max(distance.category());
            }
        }
        Ok(outlook)
    }

    pub fn read(
        &self,
        position: &Position,
        metric: Metric,
        allow: Generate,
        in_time: impl Fn(Value) -> bool,
    ) -> Result<Reading, Error> {
        let plain = self.tablebase.distance(position, metric, allow)?;
        let (barred, is_third_time) =
            (self.game.repeated_positions(), self.is_third_time(position));
        // A repetition can only put the end off, so what comes too late without it stays so.
        if barred.is_empty() || plain == Value::Draw || !is_third_time && !in_time(plain) {
            return Ok((plain, false));
        } else if is_third_time {
            return Ok((plain, true));
        }
        let table = |it: &Position| self.tablebase.distance(it, metric, allow);
        Ok(
            match (self.tablebase).distance_barring(
                position,
                barred,
                Scale::exact(metric),
                &table,
            )? {
                Value::Draw => (plain, true),
                value => (value, false),
            },
        )
    }

    pub fn is_third_time(&self, position: &Position) -> bool {
        position != self.game.position() && self.game.repeated_positions().contains(position)
    }
}

impl Tablebase {
    /// The [value](Ranking::value) that [`Tablebase::rank`] gives, without the cost of the
    /// moves. With [`FiftyMoves::Measure`] it leaves out the mate, and so needs only one table.
    pub fn outlook(&self, game: &Game, fifty: FiftyMoves) -> Result<Outlook, Error> {
        self.outlook_within(game, fifty, || self.allowance())
    }

    /// Most questions need no proof, and so no `allowance`.
    pub(super) fn outlook_within(
        &self,
        game: &Game,
        fifty: FiftyMoves,
        allowance: impl FnOnce() -> Allowance,
    ) -> Result<Outlook, Error> {
        let mut inquiry = Inquiry::new(self, game, fifty);
        inquiry
            .mates
            .take_if(|_| matches!(fifty, FiftyMoves::Measure(_)));
        match inquiry.look_up(game.position(), game.counters().clock) {
            Ok(outlook) if outlook.category().is_some() && !fifty.allows_claim(game) => Ok(outlook),
            Err(error) if !error.wants_table() => Err(error),
            _ => Ok(Ranking::of(inquiry, &allowance().extent(Extent::Position))?.value),
        }
    }

    /// Whether [`Tablebase::outlook`] has all that it needs in memory, and so returns at once.
    pub fn is_at_hand(&self, game: &Game, fifty: FiftyMoves) -> bool {
        let (position, clock) = (game.position(), game.counters().clock);
        let has_zeroing = |rule| self.peek_dtz(position, rule).is_some();
        let has_tables = match fifty {
            FiftyMoves::Ignore => return self.peek(position).is_some(),
            FiftyMoves::Obey(rule) => (self.peek(position))
                .is_some_and(|mate| rule.allows_mate(clock, mate) || has_zeroing(rule)),
            FiftyMoves::Measure(rule) => has_zeroing(rule),
        };
        has_tables
            && !self.has_syzygy_for(position)
            && game.repeated_positions().is_empty()
            && !fifty.has_run_out(game)
    }
}

/// Sets apart the errors which say only that a table may not be made, so that another may answer.
pub(super) fn if_available<T>(outcome: Result<T, Error>) -> Result<Result<T, Error>, Error> {
    match outcome {
        Ok(_) | Err(Error::MissingTable(_) | Error::NotEnoughMemory { .. }) => Ok(outcome),
        Err(error) => Err(error),
    }
}
