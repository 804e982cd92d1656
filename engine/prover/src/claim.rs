//! What a search claims, and what that says of a result.

use fourmen_rules::{Color, Position, Rule, Wdl};

use super::goal::{Goal, PROVER};

/// What is proved of a position or a move, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The worst that the result may be.
    pub at_least: Wdl,
    /// The best.
    pub at_most: Wdl,
}

impl Bounds {
    /// Nothing.
    pub const OPEN: Bounds = Bounds {
        at_least: Wdl::Loss,
        at_most: Wdl::Win,
    };

    /// A result.
    pub fn exactly(result: Wdl) -> Bounds {
        Bounds {
            at_least: result,
            at_most: result,
        }
    }

    /// Whether they leave only one result.
    pub fn is_settled(self) -> bool {
        self.at_least >= self.at_most
    }
}

/// That a side wins, or does not lose, under a rule or with none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub side: Color,
    pub goal: Goal,
    pub rule: Option<Rule>,
    /// Whether it is about a game in which some positions are to be avoided.
    pub is_avoiding: bool,
}

impl Claim {
    /// The least result that it gives its side. Where the rule does not count, every win is one.
    pub fn level(self, rule_counts: bool) -> Wdl {
        match (self.goal, self.rule) {
            (Goal::Win, None) if rule_counts => Wdl::CursedWin,
            (Goal::Win, _) => Wdl::Win,
            (Goal::Hold, None) => Wdl::Draw,
            (Goal::Hold, Some(_)) => Wdl::BlessedLoss,
        }
    }

    /// Whether it is needed only where the clock or a repetition spoils a win.
    pub fn is_for_spoilt_wins(self) -> bool {
        (self.goal == Goal::Win) == self.rule.is_none()
    }

    /// The `bounds` of `turn` once it is proved, if it could be and they would be narrower.
    pub fn narrow(self, mut bounds: Bounds, turn: Color, rule_counts: bool) -> Option<Bounds> {
        let (before, level) = (bounds, self.level(rule_counts));
        match self.side == turn {
            true => bounds.at_least = bounds.at_least.max(level),
            false => bounds.at_most = bounds.at_most.min(-level),
        }
        (bounds != before && bounds.at_least <= bounds.at_most).then_some(bounds)
    }

    /// A position as its search has it, or back.
    pub fn orient(self, position: &Position) -> Position {
        if self.side == PROVER {
            *position
        } else {
            position.flipped()
        }
    }
}
