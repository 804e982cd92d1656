//! The overrides. `catalogue` names and describes them.

use fourmen_reference::chess::zeroing::{Outcome, Rules, Standard};
use fourmen_reference::chess::{self, Kind, Move, Position, Value};

use crate::chess::mistakes::NoEnPassant;

pub struct PawnMoveDoesNotZero;

impl Rules for PawnMoveDoesNotZero {
    fn is_zeroing(&self, played: Move) -> bool {
        played.captures.is_some()
    }
}

pub struct CaptureDoesNotZero;

impl Rules for CaptureDoesNotZero {
    fn is_zeroing(&self, played: Move) -> bool {
        played.man.kind == Kind::Pawn
    }
}

/// Adds so many plies to the rule.
pub struct LimitOffBy(pub i16);

impl Rules for LimitOffBy {
    fn limit(&self, rule_plies: u16) -> u16 {
        rule_plies.saturating_add_signed(self.0)
    }
}

pub struct LastPlyMateDoesNotCount;

impl Rules for LastPlyMateDoesNotCount {
    /// Looks at the clock before it looks for mate. A zeroing move on the last ply still counts.
    fn is_in_time(&self, limit: u16, clock: u32, outcome: Outcome) -> bool {
        let plies = outcome.value.plies().map_or(0, u32::from);
        let mates_too_late = outcome.ends_in_mate && clock.saturating_add(plies) >= limit.into();
        !mates_too_late && Standard.is_in_time(limit, clock, outcome)
    }
}

pub struct CaptureIntoCursedWinWins;

impl Rules for CaptureIntoCursedWinWins {
    fn worth(&self, limit: u16, before: &Position, played: Move, after: Outcome) -> Outcome {
        match played.captures {
            Some(_) => after.by_zeroing_move(1),
            None => Standard.worth(limit, before, played, after),
        }
    }
}

pub struct ForcedZeroingValuedAsQuiet;

impl Rules for ForcedZeroingValuedAsQuiet {
    fn worth(&self, limit: u16, before: &Position, played: Move, after: Outcome) -> Outcome {
        if matches!(after.value, Value::Win(_)) && must_zero(before) {
            return after.by_quiet_move();
        }
        Standard.worth(limit, before, played, after)
    }
}

fn must_zero(position: &Position) -> bool {
    let mut all_zero = true;
    let mut note = |played, _: &Position| all_zero &= Standard.is_zeroing(played);
    Standard.chess().for_each_move(position, &mut note);
    all_zero
}

pub struct EnPassantIgnored;

impl Rules for EnPassantIgnored {
    fn chess(&self) -> &'static dyn chess::Rules {
        &NoEnPassant
    }
}
