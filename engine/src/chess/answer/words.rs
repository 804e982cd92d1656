//! Values in words, for reports and for the comments of games.

use std::fmt;

use fourmen_rules::{Plies, Position, Value, Wdl};
use fourmen_text::output::alternatives;

use super::outlook::{Basis, Outlook, Source};

/// `White mates in 2 (3 plies)`, `Draw by stalemate`
pub fn mate_in_words(position: &Position, value: Value) -> String {
    match value.winner(position.turn()).zip(value.plies()) {
        None if position.is_dead() => "Draw: neither side can mate".to_owned(),
        None if position.is_stalemate() => "Draw by stalemate".to_owned(),
        None => "Draw".to_owned(),
        Some((winner, Plies(0))) => format!("{} is checkmated", !winner),
        Some((winner, Plies(1))) => format!("{winner} mates in 1 (1 ply)"),
        Some((winner, plies)) => format!("{winner} mates in {} ({} plies)", plies.moves(), plies.0),
    }
}

/// `Ra7 or Rb7`, `Ra7, Rb7, Kd2 or 5 more`
pub fn either(moves: &[String]) -> String {
    alternatives(moves, 3)
}

impl Outlook {
    /// As the worth of `position`: `White mates in 2 (3 plies)`, `White wins under the fifty-move rule`,
    /// `Draw by repetition`.
    pub fn describe(&self, position: &Position) -> String {
        let (turn, cause) = (position.turn(), self.cause());
        match (self.sure_mate(), self.category().map(|it| it.winner(turn))) {
            (Some(mate), _) => mate_in_words(position, mate),
            (_, Some(Some(winner))) if self.source == Source::Proof || self.rule.is_none() => {
                format!("{winner} wins")
            }
            (_, Some(Some(winner))) => format!("{winner} wins under {cause}"),
            (_, Some(None)) => format!("Draw by {cause}"),
            (_, None) => match (self.at_least.result(), self.at_most.result()) {
                (Wdl::Loss, Wdl::Win) => "Unknown".to_owned(),
                (Wdl::Draw, Wdl::Draw) => format!("Draw, perhaps only by {cause}"),
                (least, _) => {
                    let side = if least == Wdl::Loss { !turn } else { turn };
                    match self.mate.is_some() || self.span.is_some() {
                        true => {
                            format!("Unknown: {side} cannot lose, but {cause} may draw the game")
                        }
                        false => format!("Unknown: {side} cannot lose"),
                    }
                }
            },
        }
    }

    /// As the side that holds it would say it: `mate in 2`, `draw`, `cursed win, dtz 31`, `at least a draw`.
    pub fn prospect(&self) -> String {
        let category = self.category().map(|it| it.to_string().replace('-', " "));
        match (self.sure_mate(), self.zeroing_in_words(), category) {
            (_, _, None) if self.source == Source::Syzygy => {
                let result = if self.at_least > Wdl::Draw {
                    "win"
                } else {
                    "loss"
                };
                format!("{result}, if in time")
            }
            (_, _, None) if self.source == Source::Table => "unknown".to_owned(),
            (_, _, None) => match (self.at_least.result(), self.at_most.result()) {
                (Wdl::Loss, Wdl::Win) => "unknown".to_owned(),
                (Wdl::Loss, _) => "at most a draw".to_owned(),
                (_, Wdl::Win) => "at least a draw".to_owned(),
                _ => "draw".to_owned(),
            },
            (Some(Value::Win(plies)), ..) => format!("mate in {}", plies.moves()),
            (Some(Value::Loss(Plies(0))), ..) => "checkmated".to_owned(),
            (Some(Value::Loss(plies)), ..) => format!("mated in {}", plies.moves()),
            (None, ..) if self.basis == Basis::Repetition => "draw by repetition".to_owned(),
            (_, Some(plies), Some(category)) => format!("{category}, dtz {plies}"),
            (_, None, Some(category)) => category,
        }
    }

    /// The plies to zeroing of a win or a loss: `31`, or where they are rounded `31 or 32`.
    pub fn zeroing_in_words(&self) -> Option<String> {
        let Plies(plies) = self.dtz.or(self.rounded_dtz())?.plies()?;
        Some(
            self.dtz
                .map_or(format!("{plies} or {}", plies + 1), |_| plies.to_string()),
        )
    }

    /// What decides the game if the mate does not: `the fifty-move rule`, `repetition`.
    pub fn cause(&self) -> String {
        match self.basis {
            Basis::Repetition => "repetition".to_owned(),
            Basis::RepetitionOrZeroing => {
                format!("repetition or {}", self.rule.unwrap_or_default().name())
            }
            _ => self.rule.unwrap_or_default().name(),
        }
    }
}

impl fmt::Display for Outlook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.sure_mate(), self.category()) {
            (Some(mate), _) => mate.fmt(f),
            (_, Some(category)) => category.fmt(f),
            _ => f.pad("unknown"),
        }
    }
}
