//! Each variant and their combinations, on cases that can be checked on paper.

use super::{
    impartial, misere, ordinary, partisan, poisoned, sets, slipping, split, stochastic,
    winning_bites,
};
use crate::chomp::{Outcome, Shape, Sides, Variant};

fn chance(start: &str, variant: Variant) -> String {
    stochastic(start, variant)
        .start()
        .win_probability
        .to_string()
}

fn letters(start: &str, variant: Variant) -> String {
    let table = partisan(start, variant);
    table
        .positions()
        .map(|(_, value)| value.outcome().letter())
        .collect()
}

#[test]
fn misere_is_won_by_having_no_bite() {
    let table = impartial("1x1", misere(ordinary()));
    assert_eq!(table.start().outcome(), Outcome::N);
    assert_eq!(table.start().grundy, None);
    assert_eq!(winning_bites("1x5", misere(ordinary())), [[1, 3]]);
    assert_eq!(winning_bites("2x2", misere(ordinary())), [[1, 2], [2, 1]]);
}

#[test]
fn a_moved_poison_protects_every_cell_before_it() {
    // Only the last row and column can be bitten, and (3,3) leaves two equal heaps there.
    let table = impartial("3x3", poisoned(&[2, 2], ordinary()));
    assert!(table.positions().all(|(rows, _)| rows[1] >= 2));
    assert_eq!(table.p_positions().next().unwrap(), [2, 2, 0]);
    assert_eq!(table.start().verdict.winning_bites, [[3, 3]]);
    assert_eq!(
        winning_bites("1x5", poisoned(&[1, 3], ordinary())),
        [[1, 4]]
    );
    assert_eq!(
        winning_bites("1x5", poisoned(&[1, 3], misere(ordinary()))),
        [[1, 5]]
    );
}

#[test]
fn a_poison_in_the_far_corner_leaves_no_bite() {
    let table = impartial("2x3x2", poisoned(&[2, 3, 2], ordinary()));
    assert_eq!(table.positions().len(), 1);
    assert_eq!(table.start().outcome(), Outcome::P);
}

/// The Dedekind numbers (OEIS A000372), less the empty bar.
#[test]
fn every_position_of_a_hypercube_is_listed() {
    for (start, count) in [("2x2", 5), ("2x2x2", 19), ("2x2x2x2", 167)] {
        assert_eq!(impartial(start, ordinary()).positions().len(), count);
    }
}

#[test]
fn partisan_players_share_the_diagonal() {
    let table = partisan("2x2", split(Sides::Diagonal));
    assert_eq!(table.start().left.winning_bites, [[2, 2]]);
    assert_eq!(table.start().right.winning_bites, [[2, 2]]);
    assert_eq!(table.p_positions().collect::<Vec<_>>(), [[1, 0], [2, 1]]);
}

#[test]
fn the_longer_arm_wins_a_partisan_l() {
    let table = partisan("2,1,1", split(Sides::Diagonal));
    let start = table.start();
    assert_eq!(start.outcome(), Outcome::L);
    assert_eq!(start.left.winning_bites, [[3, 1]]);
    assert_eq!((start.left.length, start.right.length), (3, 2));
}

#[test]
fn partisan_combines_with_misere_and_a_moved_poison() {
    assert_eq!(letters("2x2", split(Sides::Diagonal)), "PLRPN");
    assert_eq!(letters("2x2", misere(split(Sides::Diagonal))), "NRLNN");
    // In the full bar Right can only bite (2,2), and Left answers (2,1).
    assert_eq!(
        letters("2x2", poisoned(&[1, 2], split(Sides::Diagonal))),
        "PLL"
    );
}

#[test]
fn partisan_takes_any_sets() {
    assert_eq!(letters("1x3", sets(&[vec![1, 3]], &[])), "PPL");
    let cube: Shape = "2x2x3".parse().unwrap();
    let shared = partisan("2x2x3", sets(cube.cells(), cube.cells()));
    let plain = impartial("2x2x3", ordinary());
    assert!(shared.p_positions().eq(plain.p_positions()));
}

#[test]
fn a_slip_can_land_on_the_chosen_bite() {
    // One of three bites wins: 3/4 + 1/4 × 1/3.
    assert_eq!(chance("2x2", slipping("1/4")), "5/6");
    assert_eq!(
        stochastic("2x2", slipping("1/4")).start().best_bites,
        [[2, 2]]
    );
}

#[test]
fn no_slip_is_the_ordinary_game() {
    let plain = impartial("3x4", ordinary());
    let steady = stochastic("3x4", slipping("0"));
    for ((rows, plain), (_, steady)) in plain.positions().zip(steady.positions()) {
        let expected = if plain.verdict.wins { "1" } else { "0" };
        assert_eq!(steady.win_probability.to_string(), expected, "{rows:?}");
    }
}

#[test]
fn a_certain_slip_makes_every_choice_equal() {
    assert_eq!(chance("2x2", slipping("1")), "1/3");
    assert_eq!(
        stochastic("2x2", slipping("1")).start().best_bites,
        [[1, 2], [2, 1], [2, 2]]
    );
}

#[test]
fn a_slip_combines_with_misere_and_a_moved_poison() {
    // Two of three bites win, then one of two.
    assert_eq!(chance("2x2", misere(slipping("1/4"))), "11/12");
    assert_eq!(chance("1x4", poisoned(&[1, 2], slipping("1/4"))), "7/8");
}
