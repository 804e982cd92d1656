//! The verdict on a move that was played.

use std::fmt;

use fourmen_rules::{Error, Game, Metric, Move, TableKey, Wdl};
use serde::Serialize;

use super::inquiry::{FiftyMoves, Inquiry, if_available};
use super::outlook::{Basis, Outlook, Source};
use super::ranking::Ranking;
use crate::chess::tablebase::{Allowance, Extent, Tablebase};

/// The result of [`Tablebase::judge`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// What the position was worth with best play.
    pub before: Outlook,
    /// The worth of the move to the side that plays it, the move itself counted.
    pub worth: Outlook,
    /// All the moves that there were.
    pub ranking: Ranking,
    /// The harm that it does. A shorter defence of a lost position is none.
    pub mistake: Option<Mistake>,
    /// The table for want of which it is unknown whether the move changes the result.
    pub missing: Option<TableKey>,
}

/// What is wrong with a move. It displays as in `threw away the win`, and serialises as in `threw_win`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mistake {
    /// A win became a draw or a loss, be it by the clock or by repetition.
    ThrewWin,
    /// A draw became a loss.
    ThrewDraw,
    /// It still wins, but later than a mate that fits the clock.
    LengthenedMate,
}

impl Mistake {
    /// Whether the result of the game changes, and not just its length.
    pub fn changes_result(self) -> bool {
        self != Mistake::LengthenedMate
    }

    /// The mark that annotators give it: `??` or `?!`.
    pub fn glyph(self) -> &'static str {
        if self.changes_result() { "??" } else { "?!" }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Mistake::ThrewWin => "threw away the win",
            Mistake::ThrewDraw => "threw away the draw",
            Mistake::LengthenedMate => "lengthened the mate",
        })
    }
}

impl Verdict {
    /// It is an error if a proof leaves it open.
    fn new(mut ranking: Ranking, mv: Move, inquiry: Inquiry) -> Result<Verdict, Error> {
        let played = ranking.moves.iter().find(|rated| rated.mv == mv);
        let played = *played.ok_or(Error::IllegalMove(mv))?;
        let (before, worth) = (ranking.moves[0].worth, played.worth);
        let is_slower =
            ranking.value.basis == Basis::Mate && worth.mate.is_some() && worth.mate < before.mate;
        let mistake = match (
            ranking.value.at_least.max(before.at_least).result(),
            worth.at_most.result(),
        ) {
            (Wdl::Win, Wdl::Draw | Wdl::Loss) => Some(Mistake::ThrewWin),
            (Wdl::Draw, Wdl::Loss) => Some(Mistake::ThrewDraw),
            _ => (worth.at_least == Wdl::Win && is_slower).then_some(Mistake::LengthenedMate),
        };
        let may_be_worse = worth.at_least.result() < ranking.value.at_most.result();
        let is_open = mistake.is_none() && may_be_worse && ranking.moves.len() > 1;
        if let Some(obstacle) = ranking.obstacle.filter(|_| is_open) {
            return Err(Error::Unproved(obstacle));
        }
        if mistake == Some(Mistake::ThrewDraw) {
            inquiry.resist(&mut ranking, &Allowance::none())?;
        }
        let unknown = ranking
            .value
            .category()
            .map_or(&ranking.position, |_| &played.position);
        let key = |rule| TableKey::of(unknown, Metric::Dtz(rule));
        Ok(Verdict {
            before,
            worth,
            mistake,
            missing: worth.rule.filter(|_| is_open).map(key),
            ranking,
        })
    }
}

impl Tablebase {
    /// Judges a move of a game. That it is played shows that the game [went on](FiftyMoves::unclaimed).
    /// Unlike [`Tablebase::rank`] this also solves a table that only the move needs, if the options allow.
    /// Where it takes a proof and none is found, the error is [`Error::Unproved`].
    ///
    /// ```
    /// # use fourmen_engine::chess::{FiftyMoves, Mistake, Tablebase, input::Entry};
    /// let game = "8/8/8/3R4/7P/5K2/8/6k1 w - - 99 90".parse::<Entry>()?.game();
    /// let mv = game.position().parse_move("Ra5")?;
    /// let verdict = Tablebase::default().judge(&game, mv, FiftyMoves::default())?;
    /// assert_eq!(verdict.mistake, Some(Mistake::ThrewWin));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn judge(&self, game: &Game, mv: Move, fifty: FiftyMoves) -> Result<Verdict, Error> {
        let by_tables = self.judge_by_tables(game, mv, fifty);
        if !(by_tables.as_ref()).map_or_else(Error::wants_table, |it| it.missing.is_some()) {
            return by_tables;
        }
        match self
            .judge_by_proof(game, mv, fifty, &self.allowance())
            .transpose()
        {
            Some(Err(Error::Unproved(_))) if by_tables.is_ok() => by_tables,
            by_proof => by_proof.unwrap_or(by_tables),
        }
    }

    pub(crate) fn judge_by_tables(
        &self,
        game: &Game,
        mv: Move,
        fifty: FiftyMoves,
    ) -> Result<Verdict, Error> {
        let inquiry = Inquiry::new(self, game, fifty.unclaimed(game));
        let verdict = Verdict::new(Ranking::by_tables(inquiry)?, mv, inquiry)?;
        if let Some(key) = verdict.missing
            && verdict.ranking.value.source != Source::Syzygy
            && if_available(self.probe_in(&game.position().play(mv), key.metric))?.is_ok()
        {
            return Verdict::new(Ranking::by_tables(inquiry)?, mv, inquiry);
        }
        Ok(verdict)
    }

    /// `None` if no proof may be tried.
    pub(crate) fn judge_by_proof(
        &self,
        game: &Game,
        mv: Move,
        fifty: FiftyMoves,
        allowance: &Allowance,
    ) -> Result<Option<Verdict>, Error> {
        let inquiry = Inquiry::new(self, game, fifty.unclaimed(game));
        let ranking = inquiry.prove(&allowance.extent(Extent::Move(mv)))?;
        ranking.map(|it| Verdict::new(it, mv, inquiry)).transpose()
    }
}
