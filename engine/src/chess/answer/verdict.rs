//! The verdict on a move that was played.

use std::fmt;

use fourmen_rules::{Category, Error, Game, Move};
use serde::Serialize;

use super::outlook::{Basis, FiftyMoves, Outlook, if_available};
use super::ranking::Ranking;
use crate::chess::tablebase::Tablebase;

/// The result of [`Tablebase::judge`] and [`Ranking::verdict`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// What the position was worth with best play.
    pub before: Outlook,
    /// The worth of the move to the side that plays it, the move itself counted.
    pub worth: Outlook,
    /// The [best moves](Ranking::best_moves).
    pub best: Vec<Move>,
    /// The harm that it does. A shorter defence of a lost position is none.
    pub mistake: Option<Mistake>,
}

/// What is wrong with a move. It displays as in `threw away the win`, and serialises as in `threw_win`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mistake {
    /// A win became a draw or a loss, be it by the clock.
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
    /// Whether it would stand whatever a missing table of distances to zeroing says.
    pub fn is_checked(&self) -> bool {
        self.before.basis != Basis::Unchecked && self.worth.basis != Basis::Unchecked
    }
}

impl Ranking {
    /// Judges one of the ranked moves.
    pub fn verdict(&self, mv: Move) -> Result<Verdict, Error> {
        let rated = self.moves.iter().find(|rated| rated.mv == mv);
        let worth = rated.ok_or(Error::IllegalMove(mv))?.worth;
        let best = self.moves[0].worth;
        // The two differ once the clock has run out: a draw may be claimed, but no move need keep it.
        let at_stake = self.outlook.category.min(best.category).result();
        let is_slower = best.basis != Basis::Zeroing && worth.mate < best.mate;
        let mistake = match (at_stake, worth.category.result()) {
            (Category::Win, Category::Win) if is_slower => Some(Mistake::LengthenedMate),
            (Category::Win, Category::Draw | Category::Loss) => Some(Mistake::ThrewWin),
            (Category::Draw, Category::Loss) => Some(Mistake::ThrewDraw),
            _ => None,
        };
        Ok(Verdict {
            before: if best.category == self.outlook.category {
                best
            } else {
                self.outlook
            },
            worth,
            best: self.best_moves().iter().map(|rated| rated.mv).collect(),
            mistake,
        })
    }
}

impl Tablebase {
    /// Judges a move of a game. Unlike [`Tablebase::rank`] it also solves a table that only this
    /// move needs, if the options allow it.
    ///
    /// ```
    /// # use fourmen_engine::chess::{FiftyMoves, Mistake, Rule, Tablebase, input::Entry};
    /// let game = "8/8/8/3R4/7P/5K2/8/6k1 w - - 99 90".parse::<Entry>()?.game();
    /// let mv = game.position().parse_move("Ra5")?;
    /// let verdict = Tablebase::default().judge(&game, mv, FiftyMoves::Obey(Rule::FIFTY_MOVES))?;
    /// assert_eq!(verdict.mistake, Some(Mistake::ThrewWin));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn judge(&self, game: &Game, mv: Move, fifty: FiftyMoves) -> Result<Verdict, Error> {
        let verdict = self.rank(game, fifty)?.verdict(mv)?;
        if let Some(rule) = fifty.rule()
            && verdict.worth.basis == Basis::Unchecked
            && if_available(self.probe_dtz(&game.position().play(mv), rule))?.is_ok()
        {
            return self.rank(game, fifty)?.verdict(mv);
        }
        Ok(verdict)
    }
}
