//! What a position is worth in a game, where the clock runs.

use fourmen_rules::{Dtz, Error, Metric, Plies, Position, Rule, Value, Wdl};

use crate::chess::tablebase::{Generate, Tablebase};

/// What an answer makes of the fifty-move rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FiftyMoves {
    /// Nothing: pure mates, as composers want them.
    Ignore,
    /// It counts. A distance to zeroing is looked up only where the mate does not fit the clock. If
    /// that table is missing and may not be solved, the answer is [unchecked](Basis::Unchecked).
    Obey(Rule),
    /// It counts, and every position gets its distance to zeroing, or else there is no answer.
    Measure(Rule),
}

impl FiftyMoves {
    /// The rule, unless it is ignored.
    pub fn rule(self) -> Option<Rule> {
        match self {
            FiftyMoves::Ignore => None,
            FiftyMoves::Obey(rule) | FiftyMoves::Measure(rule) => Some(rule),
        }
    }
}

/// The worth of a position or a move to the side that is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outlook {
    /// The result, with the clock counted.
    pub category: Wdl,
    /// What that rests on.
    pub basis: Basis,
    /// The value without the rule. `None` if only the other table could be had.
    pub mate: Option<Value>,
    /// The distance to zeroing, if it was looked up.
    pub dtz: Option<Dtz>,
}

/// What the category of an [`Outlook`] rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// The distance to mate: it fits the clock, there is none, or the rule is ignored.
    Mate,
    /// The distance to zeroing.
    Zeroing,
    /// The distance to mate, though it does not fit the clock: the rule may draw the game.
    Unchecked,
    /// A position comes for the third time. Only [`Tablebase::heed_repetition`] says so.
    Repetition,
}

/// Which missing tables of each metric may be solved.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub mate: Generate,
    pub dtz: Generate,
}

impl Outlook {
    /// Whether the side to move is mated now.
    pub fn is_checkmate(&self) -> bool {
        self.mate == Some(Value::Loss(Plies(0))) || self.dtz == Some(Dtz::Loss(Plies(0)))
    }

    /// Whether a move of this worth comes before one of the `other` in a [ranking](super::Ranking::moves).
    pub fn is_better_than(&self, other: &Outlook) -> bool {
        self.merit() > other.merit()
    }

    pub(super) fn of_mate(mate: Value) -> Outlook {
        Outlook {
            category: mate.category().into(),
            basis: Basis::Mate,
            mate: Some(mate),
            dtz: None,
        }
    }

    /// The worth of a move into a position with this outlook.
    pub(super) fn back_up(self, fifty: FiftyMoves, is_zeroing: bool) -> Outlook {
        let dtz = self.dtz.zip(fifty.rule());
        Outlook {
            category: -self.category,
            basis: self.basis,
            mate: self.mate.map(Value::back_up),
            dtz: dtz.map(|(dtz, rule)| dtz.back_up(rule, is_zeroing)),
        }
    }

    /// Greater for the better move. Within a category the winner takes the fastest mate that fits
    /// the clock, or else the cheapest move, and the loser the reverse.
    pub(super) fn merit(&self) -> (Wdl, i32, i32) {
        let to_mate = self.mate.and_then(Value::plies);
        let (certainty, distance) = match self.basis {
            Basis::Repetition => (3, to_mate),
            Basis::Mate => (2, to_mate),
            Basis::Zeroing => (1, self.dtz.and_then(Dtz::plies)),
            Basis::Unchecked => (0, to_mate),
        };
        let side = self.category.signed().signum();
        let plies = distance.map_or(0, |it| it.0);
        (self.category, side * certainty, -side * i32::from(plies))
    }
}

impl Tablebase {
    /// The outlook of a position with `clock` plies gone.
    pub(super) fn look_up(
        &self,
        position: &Position,
        clock: u32,
        fifty: FiftyMoves,
        allowance: Allowance,
    ) -> Result<Outlook, Error> {
        let mate = || self.distance(position, Metric::Dtm, allowance.mate);
        let Some(rule) = fifty.rule() else {
            return mate().map(Outlook::of_mate);
        };
        let dtz = || {
            self.distance(position, Metric::Dtz(rule), allowance.dtz)
                .map(Dtz::of)
        };
        let fits = |mate| rule.allows_mate(clock, mate);
        let (mate, dtz) = if fifty == FiftyMoves::Measure(rule) {
            let dtz = dtz()?;
            (if_available(mate())?.ok(), dtz)
        } else {
            let mate = if_available(mate())?;
            if let Ok(mate) = mate
                && fits(mate)
            {
                return Ok(Outlook::of_mate(mate));
            }
            let Ok(dtz) = if_available(dtz())? else {
                return Ok(Outlook {
                    basis: Basis::Unchecked,
                    ..Outlook::of_mate(mate?)
                });
            };
            (mate.ok(), dtz)
        };
        Ok(Outlook {
            category: dtz.wdl(rule, clock),
            basis: if mate.is_some_and(fits) {
                Basis::Mate
            } else {
                Basis::Zeroing
            },
            mate,
            dtz: Some(dtz),
        })
    }
}

/// Sets apart the errors which say only that a table may not be made, so that another may answer.
pub(super) fn if_available<T>(outcome: Result<T, Error>) -> Result<Result<T, Error>, Error> {
    match outcome {
        Ok(_)
        | Err(
            Error::MissingTable { .. }
            | Error::MissingDtzTable { .. }
            | Error::NotEnoughMemory { .. },
        ) => Ok(outcome),
        Err(error) => Err(error),
    }
}
