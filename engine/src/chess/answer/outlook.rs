//! What a position or a move is worth in a game.

use fourmen_rules::{Dtz, Plies, Position, Rule, Value, Wdl};
use serde::Serialize;

use crate::chess::tablebase::syzygy::{RULE, Span};

/// The [pace](Outlook::pace) where only the result is known.
pub(super) const NO_PACE: u16 = u16::MAX;

/// More plies than any mate of six men, or any zeroing of seven, is away.
const FARTHEST: u16 = 1500;

/// The worth of a position or a move to the side that is to move. It displays as in `win in 7 plies`
/// and `cursed-win`, and serialises as in an [`Answer`](super::Answer).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outlook {
    /// The worst that the result may be, with the clock and repetition counted.
    pub at_least: Wdl,
    /// The best. Where the two are equal, that is the [category](Outlook::category).
    pub at_most: Wdl,
    /// What the result rests on.
    pub basis: Basis,
    /// Where it came from.
    pub source: Source,
    /// The distance to mate without the rule, if the source knows it. It need not come in time:
    /// [`Outlook::sure_mate`] is the one to announce.
    pub mate: Option<Value>,
    /// The distance to zeroing, if it was looked up and is known to the ply. Else there may be a
    /// [rounded one](Outlook::rounded_dtz).
    pub dtz: Option<Dtz>,
    /// The rule that counts, if any does.
    pub rule: Option<Rule>,
    /// Ranks the moves of a win or a loss that is not from our tables. It grows with the plies that the source
    /// takes to force a capture, a pawn's move or mate, though a shorter way may exist.
    pub(super) pace: u16,
    /// What Syzygy's files say.
    pub(super) span: Option<Span>,
}

/// What the result of an [`Outlook`] rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Basis {
    /// The loser can make a position occur for the third time.
    Repetition,
    /// That or the next: a proof does not tell them apart.
    RepetitionOrZeroing,
    /// Whether a capture or a pawn's move comes before the clock runs out.
    Zeroing,
    /// The distance to mate: it fits the clock, there is none, or the rule is ignored.
    Mate,
}

/// Where a value came from. It serialises in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Source {
    /// Our own tables.
    Table,
    /// Syzygy's files. They have no distance to mate, so that is known only where a table of ours is at hand too.
    Syzygy,
    /// A proof of this one position. It gives the result and, as a rule, no distance.
    Proof,
}

impl Outlook {
    /// The result, unless it is unknown.
    pub fn category(&self) -> Option<Wdl> {
        (self.at_least == self.at_most).then_some(self.at_least)
    }

    /// How the game ends, unless that is unknown: a cursed win and a blessed loss are draws.
    pub fn result(&self) -> Option<Wdl> {
        Some(self.at_least.result()).filter(|&it| it == self.at_most.result())
    }

    /// Whether enough is known to play a move of this worth: its result, that it does not lose, or that it wins
    /// or loses but for the clock.
    pub fn is_of_use(&self) -> bool {
        self.category().is_some()
            || self.at_least > Wdl::Loss
            || self.mate.is_some()
            || self.span.is_some()
    }

    /// The mate if it is known to come in time, or the draw if neither side could force one.
    pub fn sure_mate(&self) -> Option<Value> {
        match self.category()? {
            Wdl::Draw => Some(Value::Draw),
            Wdl::Win | Wdl::Loss if self.basis == Basis::Mate => self.mate,
            Wdl::Loss if self.dtz == Some(Dtz::Loss(Plies(0))) => Some(Value::Loss(Plies(0))),
            _ => None,
        }
    }

    /// The distance to zeroing where Syzygy's files have rounded it: the true one is this, or one ply more.
    pub fn rounded_dtz(&self) -> Option<Dtz> {
        let is_rounded = |span: &Span| span.most - span.least == 1 && self.rule == Some(RULE);
        self.span
            .filter(is_rounded)
            .map(|span| Dtz::of(span.at(span.least)))
    }

    /// The result for a clock of zero, from -2 to 2, if the distance to zeroing or Syzygy's files tell it.
    pub fn wdl(&self) -> Option<i32> {
        let is_sure = |span: &Span| span.least > RULE.plies() || span.most <= RULE.plies();
        let (rule, stored) = (self.rule?, self.span.filter(is_sure).map(|it| it.wdl));
        let wdl = self
            .dtz
            .map(|it| it.wdl(rule, 0))
            .or(stored.filter(|_| rule == RULE));
        wdl.map(Wdl::signed)
    }

    /// Of a won or lost `position` without the rule: a number that the winner can make smaller with every ply,
    /// if the source has one.
    pub(crate) fn depth(&self, position: &Position) -> Option<Plies> {
        match self.mate {
            Some(mate) => mate.plies(),
            None if self.source != Source::Syzygy || self.pace >= FARTHEST => None,
            None => Some(Plies(FARTHEST * position.stage() as u16 + self.pace)),
        }
    }

    pub(super) fn of_mate(mate: Value) -> Outlook {
        Outlook {
            at_least: mate.category(),
            at_most: mate.category(),
            basis: Basis::Mate,
            source: Source::Table,
            mate: Some(mate),
            dtz: None,
            rule: None,
            pace: 0,
            span: None,
        }
    }

    /// The worth of a move into a position with this outlook.
    pub(super) fn back_up(self, is_zeroing: bool) -> Outlook {
        let dtz = self.dtz.zip(self.rule);
        let worth = Outlook {
            at_least: -self.at_most,
            at_most: -self.at_least,
            mate: self.mate.map(Value::back_up),
            dtz: dtz.map(|(dtz, rule)| dtz.back_up(rule, is_zeroing)),
            span: self.span.map(|it| it.back_up(is_zeroing)),
            ..self
        };
        match worth.span {
            Some(span) if self.source == Source::Syzygy => worth.spanning(span),
            _ => worth,
        }
    }

    /// With the distance that a span gives.
    pub(super) fn spanning(self, span: Span) -> Outlook {
        let exact = span
            .exact()
            .filter(|&it| self.rule == Some(RULE) || self.rule.is_some() && it == Value::Draw);
        Outlook {
            dtz: exact.map(Dtz::of),
            pace: if span.is_measured() {
                span.most
            } else {
                NO_PACE
            },
            span: Some(span),
            ..self
        }
    }

    /// Lets the loser claim a draw.
    pub(super) fn claim(&mut self) {
        (self.at_least, self.at_most) = (self.at_least.claimed(), self.at_most.claimed());
    }

    /// Greater for the better move. Within a category the winner takes the fastest mate that fits
    /// the clock, or else the cheapest move, and the loser the reverse.
    pub(super) fn merit(&self) -> i32 {
        let distance = match (self.basis, self.dtz) {
            (Basis::Repetition, _) => None,
            (basis, _) if self.source != Source::Table && basis != Basis::Mate => {
                Some(Plies(self.pace))
            }
            (Basis::Zeroing, Some(dtz)) => dtz.plies(),
            _ => self.mate.and_then(Value::plies),
        };
        let (side, plies) = (
            self.at_least.signed().signum(),
            distance.map_or(0, |it| it.0),
        );
        // One number sorts far sooner than four.
        let bounds = 8 * self.at_least.signed() + self.at_most.signed();
        (8 * bounds + side * self.basis as i32) * (1 << 18) - side * i32::from(plies)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn proved(at_least: Wdl, at_most: Wdl) -> Outlook {
        Outlook {
            at_least,
            at_most,
            basis: Basis::Zeroing,
            source: Source::Proof,
            mate: None,
            rule: Some(RULE),
            ..Outlook::of_mate(Value::Draw)
        }
    }

    fn read(wdl: Wdl, least: u16, most: u16, rule: Option<Rule>) -> Outlook {
        let outlook = Outlook {
            source: Source::Syzygy,
            rule,
            ..proved(wdl, wdl)
        };
        outlook.spanning(Span { wdl, least, most })
    }

    #[test]
    fn a_move_that_may_lose_is_of_use_only_if_a_table_or_a_file_knows_it() {
        let open = proved(Wdl::Loss, Wdl::BlessedLoss);
        let (mate, span) = (
            Some(Value::Loss(Plies(120))),
            read(Wdl::Loss, 1, 100, None).span,
        );
        assert!(!open.is_of_use() && proved(Wdl::Draw, Wdl::Win).is_of_use());
        assert!(Outlook { mate, ..open }.is_of_use() && Outlook { span, ..open }.is_of_use());
    }

    #[test]
    fn a_distance_from_the_files_counts_only_under_their_rule() {
        let (own, other) = (Some(RULE), Some(Rule::SEVENTY_FIVE_MOVES));
        let (win, mated) = (Some(Dtz::Win(Plies(7))), Some(Dtz::Loss(Plies(0))));
        for (outlook, exact, rounded, wdl) in [
            (read(Wdl::Win, 7, 7, own), win, None, Some(2)),
            (read(Wdl::Win, 7, 8, own), None, win, Some(2)),
            (read(Wdl::Win, 7, 7, other), None, None, None),
            (read(Wdl::Win, 7, 8, other), None, None, None),
            (read(Wdl::Loss, 0, 0, own), mated, None, Some(-2)),
            (read(Wdl::Draw, 0, 0, other), Some(Dtz::Draw), None, Some(0)),
            (read(Wdl::Draw, 0, 0, None), None, None, None),
            (
                read(Wdl::CursedWin, 101, u16::MAX, own),
                None,
                None,
                Some(1),
            ),
            (read(Wdl::Win, 100, 102, own), None, None, None),
        ] {
            let found = (outlook.dtz, outlook.rounded_dtz(), outlook.wdl());
            assert_eq!(found, (exact, rounded, wdl), "{outlook:?}");
            assert_eq!(
                outlook.sure_mate() == Some(Value::Loss(Plies(0))),
                exact == mated
            );
        }
    }

    #[test]
    fn a_depth_falls_with_the_pace_and_with_any_zeroing() {
        let [before, after] = ["k2/3/1P1/K2 w", "k2/1P1/3/K2 b"].map(|it| it.parse().unwrap());
        let depth = |plies, at| read(Wdl::Win, plies, plies, None).depth(at).unwrap();
        assert_eq!(depth(9, &before).0, depth(8, &before).0 + 1);
        assert!(depth(1400, &after) < depth(1, &before));
        for unmeasured in [read(Wdl::Win, 1, 100, None), proved(Wdl::Win, Wdl::Win)] {
            assert_eq!(unmeasured.depth(&before), None);
        }
    }

    #[test]
    fn moves_rank_by_the_least_result_then_the_most_then_the_basis_then_the_distance() {
        let on = |basis, outlook| Outlook { basis, ..outlook };
        let mate = |plies| Outlook::of_mate(Value::Win(Plies(plies)));
        let from_files = |plies| Outlook {
            source: Source::Syzygy,
            ..mate(plies)
        };
        let cursed = proved(Wdl::CursedWin, Wdl::CursedWin);
        let best_first = [
            mate(3),
            from_files(5),
            from_files(7),
            read(Wdl::Win, 1, 2, None),
            read(Wdl::Loss, 2, 3, None).back_up(false),
            read(Wdl::Win, 5, 6, None),
            on(Basis::Repetition, proved(Wdl::CursedWin, Wdl::Win)),
            cursed,
            on(Basis::Repetition, cursed),
            proved(Wdl::Draw, Wdl::Win),
            proved(Wdl::Draw, Wdl::Draw),
            proved(Wdl::BlessedLoss, Wdl::Win),
        ];
        assert!(best_first.is_sorted_by(|a, b| a.merit() > b.merit()));
        let repeated = |pace| on(Basis::Repetition, Outlook { pace, ..cursed }).merit();
        assert_eq!(repeated(3), repeated(9));
        let (taking, quiet) = (
            read(Wdl::Loss, 9, 9, None).back_up(true),
            read(Wdl::Win, 2, 2, None),
        );
        assert!(taking.merit() > quiet.merit());
    }
}
