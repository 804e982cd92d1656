//! The fifty-move rule, one method for each of its parts.

use super::Outcome;
use crate::chess::{self, Error, Kind, Move, Position, Value};

/// The rule as it is played.
pub struct Standard;

impl Rules for Standard {}

/// The default methods are the true rule. A control overrides one to get it wrong.
///
/// In a table, a move that is neither a capture nor a pawn move is quiet whatever these say.
pub trait Rules: Sync {
    /// How the men move, and when the game is over.
    fn chess(&self) -> &'static dyn chess::Rules {
        &chess::Standard
    }

    /// The plies that a run may take under a rule of this length.
    fn limit(&self, rule_plies: u16) -> u16 {
        rule_plies
    }

    /// Captures and pawn moves reset the clock.
    fn is_zeroing(&self, played: Move) -> bool {
        is_irreversible(played)
    }

    /// A run may end on the very last ply, and a mate on the board stands whatever the clock says.
    fn is_in_time(&self, limit: u16, clock: u32, outcome: Outcome) -> bool {
        match outcome.value.plies() {
            None | Some(0) => true,
            Some(plies) => clock.saturating_add(plies.into()) <= limit.into(),
        }
    }

    /// What a move is worth to the mover, given the outcome of the position `after` it.
    fn worth(&self, limit: u16, _before: &Position, played: Move, after: Outcome) -> Outcome {
        if !self.is_zeroing(played) {
            after.by_quiet_move()
        } else if self.is_in_time(limit, 0, after) {
            after.by_zeroing_move(1)
        } else {
            after.by_zeroing_move(limit + 1)
        }
    }
}

/// Refuses a rule that is too short or too long.
pub(in crate::chess) fn check_length(rule_plies: u16) -> Result<(), Error> {
    if !(2..=250).contains(&rule_plies) {
        let why = format!("a rule has 2 to 250 plies, not {rule_plies}");
        return Err(Error(why));
    }
    Ok(())
}

/// Whether the position before the move can never come back.
pub(super) fn is_irreversible(played: Move) -> bool {
    played.captures.is_some() || played.man.kind == Kind::Pawn
}

/// The name of a value, given whether its run ends before the rule draws the game.
pub(in crate::chess) fn category(value: Value, in_time: bool) -> &'static str {
    match value {
        Value::Win(_) if in_time => "win",
        Value::Win(_) => "cursed-win",
        Value::Draw | Value::Invalid => "draw",
        Value::Loss(_) if in_time => "loss",
        Value::Loss(_) => "blessed-loss",
    }
}
