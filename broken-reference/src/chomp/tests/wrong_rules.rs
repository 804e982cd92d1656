//! Each wrong rule is wrong in the way its name says, on a game small enough to check on paper.

use fourmen_reference::chomp::{Correct, Rules, Sides, Solution, Variant, solve_with};

use crate::chomp::WRONG_RULES;

/// What the correct rules and the named wrong rule say about the start.
fn right_and_wrong(name: &str, start: &str, variant: Variant) -> [String; 2] {
    let wrong = WRONG_RULES.iter().find(|wrong| wrong.name == name).unwrap();
    let both: [&dyn Rules; 2] = [&Correct, wrong.rules];
    both.map(|rules| summary(solve_with(rules, &start.parse().unwrap(), &variant).unwrap()))
}

/// The winning bites and `*` Grundy value, the winning bites of each side, or the chance.
fn summary(solution: Solution) -> String {
    match solution {
        Solution::Impartial(table) => {
            let start = table.start();
            let grundy = start.grundy.map(|value| format!(" *{value}"));
            format!(
                "{:?}{}",
                start.verdict.winning_bites,
                grundy.unwrap_or_default()
            )
        }
        Solution::Partisan(table) => {
            let start = table.start();
            format!(
                "left {:?} right {:?}",
                start.left.winning_bites, start.right.winning_bites
            )
        }
        Solution::Stochastic(table) => table.start().win_probability.to_string(),
    }
}

fn poison_at(row: usize, column: usize) -> Variant {
    Variant {
        poison: Some(vec![row, column]),
        ..Variant::default()
    }
}

fn partisan() -> Variant {
    Variant {
        partisan: Some(Sides::Diagonal),
        ..Variant::default()
    }
}

fn quarter_slip() -> Variant {
    Variant {
        slip: "1/4".parse().ok(),
        ..Variant::default()
    }
}

#[test]
fn a_bite_that_takes_only_its_row_makes_nim() {
    // Heaps of 1 and 2.
    let found = right_and_wrong("bite-takes-only-its-row", "2x2", Variant::default());
    assert_eq!(found, ["[[2, 2]] *2", "[[2, 2]] *3"]);
}

#[test]
fn an_off_by_one_quadrant_wins_a_column_early() {
    let found = right_and_wrong("quadrant-off-by-one", "1x3", Variant::default());
    assert_eq!(found, ["[[1, 2]] *2", "[[1, 1]] *2"]);
}

#[test]
fn a_harmless_poison_is_eaten() {
    let found = right_and_wrong("harmless-poison", "1x3", Variant::default());
    assert_eq!(found, ["[[1, 2]] *2", "[[1, 1]] *3"]);
}

#[test]
fn largest_plus_one_counts_the_safe_cells() {
    let found = right_and_wrong("grundy-is-largest-plus-one", "2x2", Variant::default());
    assert_eq!(found, ["[[2, 2]] *2", "[[2, 2]] *3"]);
}

#[test]
fn ignoring_misere_takes_the_last_bite() {
    let found = right_and_wrong(
        "misere-ignored",
        "1x3",
        Variant {
            misere: true,
            ..Variant::default()
        },
    );
    assert_eq!(found, ["[[1, 3]]", "[[1, 2]]"]);
}

#[test]
fn a_poison_left_in_the_corner_gives_the_ordinary_game() {
    let found = right_and_wrong("poison-stays-in-the-corner", "1x4", poison_at(1, 3));
    assert_eq!(found, ["[[1, 4]] *1", "[[1, 2]] *3"]);
}

#[test]
fn a_poison_that_guards_only_its_cell_is_eaten_from_the_corner() {
    let found = right_and_wrong("poison-guards-only-its-cell", "1x2", poison_at(1, 2));
    assert_eq!(found, ["[] *0", "[[1, 1]] *1"]);
}

#[test]
fn a_transposed_poison_protects_the_other_arm() {
    let found = right_and_wrong("poison-transposed", "2,1", poison_at(1, 2));
    assert_eq!(found, ["[[2, 1]] *1", "[[1, 2]] *1"]);
}

#[test]
fn an_ignored_third_dimension_cannot_be_bitten_into() {
    let found = right_and_wrong("third-dimension-ignored", "1x1x3", Variant::default());
    assert_eq!(found, ["[[1, 1, 2]] *2", "[] *0"]);
}

#[test]
fn an_ignored_fourth_dimension_cannot_be_bitten_into() {
    let found = right_and_wrong("fourth-dimension-ignored", "1x1x1x3", Variant::default());
    assert_eq!(found, ["[[1, 1, 1, 2]] *2", "[] *0"]);
}

#[test]
fn right_loses_the_winning_bite_on_the_diagonal() {
    let found = right_and_wrong("diagonal-is-left-only", "2x2", partisan());
    assert_eq!(
        found,
        ["left [[2, 2]] right [[2, 2]]", "left [[2, 2]] right []"]
    );
}

#[test]
fn swapped_sides_give_the_first_row_to_left() {
    let found = right_and_wrong("sides-swapped", "1x2", partisan());
    assert_eq!(found, ["left [] right [[1, 2]]", "left [[1, 2]] right []"]);
}

#[test]
fn an_ignored_slip_makes_the_win_certain() {
    let found = right_and_wrong("slip-ignored", "2x2", quarter_slip());
    assert_eq!(found, ["5/6", "1"]);
}

#[test]
fn a_slip_that_avoids_the_only_winning_bite_always_loses() {
    let found = right_and_wrong("slip-avoids-the-chosen-bite", "2x2", quarter_slip());
    assert_eq!(found, ["5/6", "3/4"]);
}
