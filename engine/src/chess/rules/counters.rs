//! The two numbers at the end of a FEN.

use super::piece::Color;
use super::value::Value;

/// The plies without a capture or pawn move after which the fifty-move rule draws.
const CLOCK_LIMIT: u32 = 100;

/// The fifty-move clock and the move number. The default is the start of a game: 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Counters {
    /// Plies since the last capture or pawn move.
    pub clock: u32,
    /// From 1. It goes up after each of Black's moves.
    pub move_number: u32,
}

impl Counters {
    /// A move number of 0, which some programs write, is taken as 1.
    pub fn new(clock: u32, move_number: u32) -> Counters {
        Counters {
            clock,
            move_number: move_number.max(1),
        }
    }

    /// `12.` before a move of White's, `12...` before one of Black's.
    pub fn label(self, turn: Color) -> String {
        match turn {
            Color::White => format!("{}.", self.move_number),
            Color::Black => format!("{}...", self.move_number),
        }
    }

    /// The plies until the fifty-move rule draws, unless a capture or pawn move comes first.
    pub fn plies_left(self) -> u32 {
        CLOCK_LIMIT.saturating_sub(self.clock)
    }

    /// Whether the mate of `value` is further off than that.
    pub fn is_too_far(self, value: Value) -> bool {
        value.dtm().unsigned_abs() > self.plies_left()
    }

    pub(super) fn after(self, mover: Color, is_zeroing: bool) -> Counters {
        Counters {
            clock: if is_zeroing {
                0
            } else {
                self.clock.saturating_add(1)
            },
            move_number: (self.move_number).saturating_add((mover == Color::Black).into()),
        }
    }
}

impl Default for Counters {
    fn default() -> Counters {
        Counters::new(0, 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::rules::Plies;

    #[test]
    fn a_mate_on_the_hundredth_ply_is_in_time() {
        assert!(!Counters::new(53, 1).is_too_far(Value::Win(Plies(47))));
        assert!(Counters::new(54, 1).is_too_far(Value::Win(Plies(47))));
        assert!(Counters::default().is_too_far(Value::Loss(Plies(102))));
        assert!(!Counters::new(150, 1).is_too_far(Value::Draw));
    }
}
