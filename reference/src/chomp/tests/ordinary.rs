//! The ordinary game: cases that can be checked on paper, then published figures.

use super::{impartial, ordinary, winning_bites};
use crate::chomp::Outcome;

#[test]
fn the_poison_alone_is_lost() {
    let table = impartial("1x1", ordinary());
    let start = table.start();
    assert_eq!(start.outcome(), Outcome::P);
    assert_eq!((start.grundy, start.verdict.length), (Some(0), 0));
    assert_eq!(table.p_positions().collect::<Vec<_>>(), [[1]]);
}

#[test]
fn two_rows_are_lost_when_the_first_is_one_longer() {
    let table = impartial("2x4", ordinary());
    let lost: Vec<_> = table.p_positions().collect();
    assert_eq!(lost, [[1, 0], [2, 1], [3, 2], [4, 3]]);
}

#[test]
fn a_square_is_won_next_to_the_poison() {
    assert_eq!(winning_bites("5x5", ordinary()), [[2, 2]]);
}

#[test]
fn an_l_is_two_nim_heaps() {
    assert_eq!(impartial("6,1,1,1", ordinary()).start().grundy, Some(5 ^ 3));
    assert_eq!(winning_bites("6,1,1,1", ordinary()), [[1, 5]]);
}

#[test]
fn the_loser_delays() {
    // One cell at a time from an arm of three, each answered on the other arm.
    assert_eq!(impartial("4,1,1,1", ordinary()).start().verdict.length, 6);
}

#[test]
fn the_winner_hurries() {
    // The wins leave 2,2,1 or 3,1,1 or 3,2, each of which lasts four more bites.
    assert_eq!(impartial("3,2,1", ordinary()).start().verdict.length, 5);
    let table = impartial("5x5", ordinary());
    let length_after = |rows: &[usize], bite: &[usize]| {
        let cut = |(&length, row): (&usize, usize)| {
            if row < bite[0] {
                length
            } else {
                length.min(bite[1] - 1)
            }
        };
        let left: Vec<_> = rows.iter().zip(1..).map(cut).collect();
        let (_, after) = table.positions().find(|(rows, _)| *rows == left).unwrap();
        after.verdict.length
    };
    let mut slower_wins = 0;
    for (rows, value) in table.positions() {
        for bite in &value.verdict.winning_bites {
            let length = 1 + length_after(rows, bite);
            assert!(value.verdict.length <= length, "{rows:?}");
            slower_wins += usize::from(value.verdict.length < length);
        }
    }
    assert!(slower_wins > 0);
}

/// Padhi, arXiv:2608.11290.
#[test]
fn published_bars_with_two_winning_bites() {
    assert_eq!(winning_bites("6x13", ordinary()), [[4, 12], [5, 9]]);
    assert_eq!(winning_bites("8x10", ordinary()), [[4, 9], [5, 6]]);
}

/// 8x8 from georgeyanceyjr-hash/chomp-fast and 6x13 from DomTheDeveloper/ProofPlaygrond, on GitHub.
#[test]
fn published_counts_of_p_positions() {
    assert_eq!(impartial("8x8", ordinary()).p_positions().count(), 322);
    assert_eq!(impartial("6x13", ordinary()).p_positions().count(), 895);
}

/// OEIS A029899 (counts) and A069001 (Grundy values).
#[test]
fn published_figures_for_three_rows() {
    let (counts, grundy): (Vec<_>, Vec<_>) = (1..=20)
        .map(|columns| impartial(&format!("3x{columns}"), ordinary()))
        .map(|table| (table.p_positions().count(), table.start().grundy.unwrap()))
        .unzip();
    assert_eq!(
        counts,
        [
            1, 3, 5, 7, 10, 13, 17, 20, 25, 29, 33, 39, 44, 51, 56, 62, 70, 76, 85, 92
        ]
    );
    assert_eq!(
        grundy,
        [
            2, 4, 5, 9, 11, 12, 13, 16, 19, 21, 24, 26, 28, 31, 32, 35, 36, 39, 42, 41
        ]
    );
}

/// calr3/transfinite-chomp-wxwxw on GitHub.
#[test]
fn published_cubes() {
    assert_eq!(winning_bites("2x2x2", ordinary()), [[2, 2, 2]]);
    assert_eq!(winning_bites("3x3x3", ordinary()), [[2, 2, 2]]);
    assert_eq!(
        winning_bites("4x4x4", ordinary()),
        [[3, 4, 4], [4, 3, 4], [4, 4, 3]]
    );
}
