//! Which of its own pawn steps the prover tries. The fewer, the fewer slices; leaving one out can make
//! a proof fail, but never make it wrong.

use fourmen_rules::{Board, NOT_FILE_A, Square, squares_of};

use super::goal::{Goal, PROVER};
use super::slice::Slice;

const FILE_A: u64 = !NOT_FILE_A;

/// The squares that the prover's pawns may step to.
pub type Policy = u64;

/// The whole files of some squares.
pub fn files_of(squares: u64) -> u64 {
    squares_of(squares).fold(0, |all, it| all | FILE_A << it.file())
}

/// About in how many ways the adversary's pawns can come to stand.
pub fn adversarys_placements(slice: Slice) -> u64 {
    let places = |pawn: Square| {
        let ahead = FILE_A << pawn.file() & (pawn.bit() - 1);
        let stop = (ahead & slice.pawns_of(PROVER))
            .checked_ilog2()
            .unwrap_or(0)
            / 8;
        u64::from(pawn.rank()) - u64::from(stop) + 1
    };
    squares_of(slice.pawns_of(!PROVER))
        .map(places)
        .fold(1, u64::saturating_mul)
        .min(u32::MAX.into())
}

/// The policies for a slice, from the cheapest to the one that allows all.
pub fn policies(goal: Goal, slice: Slice, board: Board) -> Vec<Policy> {
    let pawns = slice.pawns_of(PROVER);
    let file = |square: Square| FILE_A << square.file();
    let held = files_of(pawns);
    let mut files = Vec::from_iter((0..8).map(|it| FILE_A << it).filter(|it| it & held != 0));
    files.sort_by_key(|file| (file & pawns).leading_zeros());
    let chosen = |choice: u32| {
        let files = files
            .iter()
            .enumerate()
            .filter(|(i, _)| choice >> i & 1 == 1);
        // A pawn gets to any other file only by a capture.
        files.fold(0, |all, (_, file)| all | file) | if choice > 0 { !held } else { 0 }
    };
    let first = u32::from(goal == Goal::Win && pawns != 0);
    let mut all = Vec::from_iter((first..1 << files.len()).map(chosen));
    let placements = |policy: &Policy| -> u64 {
        let ahead = |pawn: Square| file(pawn) & board.pawn_mask() & policy & !(2 * pawn.bit() - 1);
        let places = squares_of(pawns).map(|pawn| u64::from(ahead(pawn).count_ones()) + 1);
        places.fold(1, u64::saturating_mul)
    };
    all.sort_by_key(placements);
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::slice::tests::slice;

    #[test]
    fn a_pawn_of_the_adversarys_may_stand_anywhere_before_the_pawn_that_stops_it() {
        let placements = |fen| adversarys_placements(slice(fen));
        assert_eq!(placements("k7/8/2p5/8/8/2P5/8/K7 w"), 4);
        assert_eq!(placements("k7/2P5/2p5/8/7p/1P6/8/K7 w"), 6 * 4);
    }

    #[test]
    fn a_win_needs_a_pawn_that_may_step_and_the_nearest_to_promotion_goes_first() {
        let pawns = slice("k7/8/6P1/8/8/1P6/8/K7 w");
        let [b, g] = [1, 6].map(|file| FILE_A << file);
        let all = |goal| policies(goal, pawns, Board::STANDARD);
        assert_eq!(all(Goal::Hold), [0, !b, !g, u64::MAX]);
        assert_eq!(all(Goal::Win), [!b, !g, u64::MAX]);
        let doubled = slice("7k/1P6/8/1P4P1/8/8/8/K7 w");
        assert_eq!(
            policies(Goal::Win, doubled, Board::STANDARD),
            [!g, !b, u64::MAX]
        );
    }
}
