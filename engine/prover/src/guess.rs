//! Guesses at the slices that are not solved. They steer the work, and no proof rests on one.

use fourmen_rules::{Board, Color, forward};

use super::goal::{Goal, PROVER};
use super::slice::{MOST_BLOCKS, MOST_PIECES, Slice};

/// How much is guessed in the prover's favour. What is good for it in one tier is so in all later ones.
pub type Tier = usize;

/// Nothing is guessed: an unsolved exit goes against the prover.
pub const SURE: Tier = 0;
pub const LIKELY: Tier = 1;
pub const DARING: Tier = 2;
/// Whatever could be solved is good.
pub const BLIND: Tier = 3;
pub const TIERS: usize = 4;

/// A slice with more blocks takes about a second.
const HEAVY_BLOCKS: u64 = 30_000;

/// The first tier in which the unsolved slice `to` is good for the prover, or [`TIERS`]. `is_planned` says
/// that the prover's steps in `from` are up to the [policy](super::policy).
pub fn first_tier(goal: Goal, board: Board, [from, to]: [Slice; 2], is_planned: bool) -> Tier {
    if to.is_bare(goal.attacker()) {
        return if goal == Goal::Hold { SURE } else { TIERS };
    } else if to.piece_count() > MOST_PIECES || to.blocks(board) > MOST_BLOCKS {
        return TIERS;
    }
    let [before, after] = [from, to].map(|it| worth(it, PROVER));
    let lead = after - worth(to, !PROVER);
    let (threat, hope) = (
        promotion_due(to, board, !PROVER),
        promotion_due(to, board, PROVER),
    );
    let by_material = match goal {
        Goal::Win if lead >= 3 && can_mate(to) => LIKELY,
        Goal::Win if lead + hope >= -1 && can_mate(to) => DARING,
        Goal::Hold if lead - threat >= 2 => LIKELY,
        Goal::Hold if lead + hope >= -3 => DARING,
        _ => BLIND,
    };
    let is_step = after == before && from.pawns_of(PROVER) != to.pawns_of(PROVER);
    let is_lesser = is_under_promotion([from, to], PROVER);
    let is_heavy = |slice| is_heavy(slice, board);
    by_material.max(match () {
        _ if is_step && is_planned => BLIND,
        _ if is_lesser && is_heavy(to) => BLIND,
        _ if is_step || is_lesser => DARING,
        _ if is_heavy(to) && (is_heavy(from) || goal == Goal::Hold) => DARING,
        _ => LIKELY,
    })
}

pub fn is_heavy(slice: Slice, board: Board) -> bool {
    slice.piece_count() > 2 && slice.blocks(board) > HEAVY_BLOCKS
}

pub fn is_under_promotion([from, to]: [Slice; 2], color: Color) -> bool {
    (1..8).contains(&(worth(to, color) - worth(from, color)))
}

/// Whether a slice is worth solving before any play is known to reach it.
pub fn is_promising(goal: Goal, slice: Slice) -> bool {
    let lead = worth(slice, PROVER) - worth(slice, !PROVER);
    match goal {
        Goal::Win => slice.pawns_of(PROVER) != 0 || lead >= 0 && can_mate(slice),
        Goal::Hold => !slice.is_bare(!PROVER),
    }
}

/// In pawns.
pub fn worth(slice: Slice, color: Color) -> i32 {
    let pieces = slice
        .kinds()
        .map(|it| it.piece())
        .filter(|it| it.color == color);
    let values = pieces.map(|piece| piece.role.worth());
    values.sum::<i32>() + slice.pawns_of(color).count_ones() as i32
}

/// As a rule: a lone knight or bishop does not.
fn can_mate(slice: Slice) -> bool {
    slice.pawns_of(PROVER) != 0 || worth(slice, PROVER) > 3
}

/// What a side gains if a pawn that is one step from promotion makes it.
fn promotion_due(slice: Slice, board: Board, color: Color) -> i32 {
    8 * i32::from(forward(color, slice.pawns_of(color)) & !board.pawn_mask() != 0)
}

#[cfg(test)]
mod tests {
    use fourmen_rules::{Role, Square};

    use super::*;
    use crate::slice::Kind;
    use crate::slice::tests::slice;

    #[test]
    fn a_heavy_slice_is_hoped_for_last_unless_a_new_queen_wins_in_it() {
        let (light, heavy) = ("k7/r6P/8/8/8/8/8/1K4R1 w", "k7/r6P/8/8/8/8/n7/1K4R1 w");
        for (from, to, tiers) in [
            (light, "k6Q/r7/8/8/8/8/8/1K4R1 b", [LIKELY, DARING]),
            (light, "k6R/r7/8/8/8/8/8/1K4R1 b", [BLIND, BLIND]),
            (
                "k7/r6P/8/8/8/8/8/1K4Q1 w",
                "k7/7r/8/8/8/8/8/1K4Q1 w",
                [LIKELY, LIKELY],
            ),
            (
                "k7/r5p1/8/8/8/8/R7/1K4R1 w",
                "k7/r5R1/8/8/8/8/R7/1K6 b",
                [DARING, DARING],
            ),
            (heavy, "k6Q/r7/8/8/8/8/n7/1K4R1 b", [TIERS, TIERS]),
        ] {
            let tier = |goal| first_tier(goal, Board::STANDARD, [from, to].map(slice), false);
            assert_eq!([Goal::Win, Goal::Hold].map(tier), tiers, "{to}");
        }
    }

    #[test]
    fn a_slice_with_too_many_pieces_is_never_good_however_small() {
        let (board, bishop) = ("3x3".parse().unwrap(), Role::Bishop.of(PROVER));
        let more = |it: &Slice| Some(it.with(Kind::of(bishop, Square::default())));
        let all = std::iter::successors(Some(slice("k2/3/1BK w")), more);
        let tiers = all.map(|it| first_tier(Goal::Win, board, [it, it], false));
        assert_eq!(tiers.take(9).position(|it| it == TIERS), Some(MOST_PIECES));
    }
}
