//! The fingerprint against its definition.

use sha2::{Digest, Sha256};

use super::{impartial, misere, ordinary, slipping, solution, split};
use crate::chomp::{Sides, Solution, Variant};

fn fingerprint(start: &str, variant: Variant) -> String {
    solution(start, variant).fingerprint()
}

#[test]
fn the_worked_example_of_the_definition() {
    let found = [
        fingerprint("2x2", ordinary()),
        fingerprint("2x2", misere(ordinary())),
        solution("2x2", ordinary()).grundy_fingerprint().unwrap(),
        fingerprint("2x2", split(Sides::Diagonal)),
        fingerprint("2x2", slipping("1/4")),
    ];
    let documented = [
        "0911c47c739e8de35f6ed51cb143fdad57d7c01064d6340d7c62cd8bb867bb4d",
        "b123d2433e7bff1dcbe14b142fcfed5418cfd10caba46f6fbcc05f670038c75b",
        "fad4ca07cd709f37f6b0e2082ba48530e2b123f2a9af8a97e01d36f12ea116b7",
        "5252f1167b3df71a723a0f937b3746b114c0f71f5e284f9772e2b4aa1332a2ee",
        "122458c49e06f49a2f1e3eb6c7e1cee36b6c47b2239668e769cad223cb16429a",
    ];
    assert_eq!(found, documented);
}

#[test]
fn the_same_game_in_the_same_order_has_one_fingerprint() {
    for same in ["5x3", "1x3x5", "5,5,5"] {
        assert_eq!(
            fingerprint(same, ordinary()),
            fingerprint("3x5", ordinary()),
            "{same}"
        );
    }
}

#[test]
fn a_tall_start_is_sorted_by_columns_but_still_shown_as_rows() {
    let table = impartial("2,1,1", ordinary());
    let order: Vec<_> = table.positions().map(|(rows, _)| rows).collect();
    assert_eq!(
        order,
        [
            [1, 0, 0],
            [2, 0, 0],
            [1, 1, 0],
            [2, 1, 0],
            [1, 1, 1],
            [2, 1, 1]
        ]
    );
}

#[test]
fn offsets_start_again_in_the_second_leaf() {
    let table = impartial("9x10", ordinary());
    let mut leaves = [Vec::new(), Vec::new()];
    for (number, (_, value)) in table.positions().enumerate() {
        if !value.verdict.wins {
            leaves[number >> 16].extend([number as u8, (number >> 8) as u8]);
        }
    }
    let expected = Sha256::new()
        .chain_update(92_377_u64.to_le_bytes())
        .chain_update(Sha256::digest(&leaves[0]))
        .chain_update(Sha256::digest(&leaves[1]))
        .finalize();
    assert_eq!(
        Solution::Impartial(table).fingerprint(),
        format!("{expected:x}")
    );
}

#[test]
fn only_impartial_normal_play_has_a_grundy_fingerprint() {
    for variant in [misere(ordinary()), split(Sides::Diagonal), slipping("1/4")] {
        assert_eq!(solution("2x2", variant).grundy_fingerprint(), None);
    }
}
