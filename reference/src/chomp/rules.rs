//! The rules of Chomp, one method each.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use num_rational::BigRational;

use super::{Player, Sides};

/// The rules. The default methods are the correct ones; a control overrides one of them.
///
/// The search ends whatever they answer, because a bite that removes nothing is not a move.
pub trait Rules {
    /// Whether a bite at `bite` takes `cell` with it.
    fn removes(&self, bite: &[usize], cell: &[usize]) -> bool {
        bite.iter().zip(cell).all(|(bite, cell)| cell >= bite)
    }

    /// Whether a bite at `bite` may be played at all.
    fn is_safe(&self, bite: &[usize], poison: &[usize]) -> bool {
        !self.removes(bite, poison)
    }

    /// Whether a player who has no safe bite wins.
    fn stuck_player_wins(&self, misere: bool) -> bool {
        misere
    }

    /// Whether `player` may bite at `bite` in a partisan game.
    fn may_bite(&self, sides: &Sides, player: Player, bite: &[usize]) -> bool {
        match (sides, player) {
            (Sides::Diagonal, Player::Left) => bite[0] >= bite[1],
            (Sides::Diagonal, Player::Right) => bite[1] >= bite[0],
            (Sides::Sets { left, .. }, Player::Left) => left.contains(bite),
            (Sides::Sets { right, .. }, Player::Right) => right.contains(bite),
        }
    }

    /// The mover's chance of winning if the bite slips. The chosen bite alone would give
    /// `_chosen`, and the chances of all `count` safe bites, that one included, add up to `total`.
    fn chance_after_slip(
        &self,
        _chosen: &BigRational,
        total: &BigRational,
        count: usize,
    ) -> BigRational {
        total / BigInt::from(count)
    }

    /// The Grundy value of a position, given the values that one bite can reach.
    fn grundy(&self, reachable: &BTreeSet<u32>) -> u32 {
        let mut least_missing = 0;
        while reachable.contains(&least_missing) {
            least_missing += 1;
        }
        least_missing
    }
}

/// The rules with nothing overridden.
#[derive(Clone, Copy, Debug)]
pub struct Correct;

impl Rules for Correct {}
