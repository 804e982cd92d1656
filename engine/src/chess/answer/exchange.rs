//! What a player who only counts men makes of a position. It orders equal moves, and never gives a value.

use fourmen_rules::Position;

/// More than any lead.
const ENDLESS: i32 = 1000;

/// The lead that the side to move has once the captures and promotions that pay are made. A game that is
/// drawn on the board leaves nobody a lead.
pub fn lead(position: &Position) -> i32 {
    lead_within(position, -ENDLESS, ENDLESS)
}

/// The same if it may first make any move, or `enough` if it can have that much.
pub fn lead_after_a_move(position: &Position, enough: i32) -> i32 {
    let mut best = None;
    if !position.is_dead() {
        position.for_each_move(|_, after| {
            let so_far = best.unwrap_or(-ENDLESS);
            if so_far < enough {
                best = Some(so_far.max(-lead_within(&after, -enough, -so_far)));
            }
        });
    }
    best.unwrap_or_else(|| lead(position)).min(enough)
}

/// At either bound and beyond, it is only a bound.
fn lead_within(position: &Position, low: i32, high: i32) -> i32 {
    if position.is_dead() {
        return 0;
    } else if !position.can_move() {
        return -ENDLESS * i32::from(position.is_check());
    }
    let standing = position.lead();
    let mut best = standing;
    if best < high {
        position.for_each_zeroing_move(|after| {
            if best < high && -after.lead() > standing {
                best = best.max(-lead_within(&after, -high, -low.max(best)));
            }
        });
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    fn position(fen: &str) -> Position {
        fen.parse().unwrap()
    }

    #[test]
    fn a_lead_counts_the_captures_that_pay_and_nothing_in_a_drawn_game() {
        for (fen, expected) in [
            ("8/8/8/3k4/R7/8/1n6/6K1 b", 0),
            ("8/8/8/3k4/8/R7/1n6/6K1 b", -2),
            ("4k3/4p3/3p4/8/8/8/3R4/4K3 w", 3),
            ("k7/2Q5/1K6/8/8/8/8/8 b", 0),
            ("7k/P7/8/8/8/8/8/K7 w", 9),
        ] {
            assert_eq!(lead(&position(fen)), expected, "{fen}");
        }
    }

    #[test]
    fn one_more_move_shows_a_fork() {
        let forked = position("7k/8/8/8/8/8/2n5/R3K3 w");
        assert_eq!((lead(&forked), lead_after_a_move(&forked, 2)), (2, 0));
        assert_eq!(
            lead_after_a_move(&position("7k/8/8/8/8/1n6/8/R3K3 w"), 2),
            2
        );
    }
}
