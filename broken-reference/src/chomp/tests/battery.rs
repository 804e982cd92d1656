//! The battery and the catalogue, taken together.

use std::collections::BTreeSet;

use fourmen_reference::chomp::{Correct, Shape, Solution, Variant, solve_with};

use crate::chomp::{Row, WRONG_RULES, battery};

fn has_dimensions(row: &Row, least: usize) -> bool {
    row.shape.parse::<Shape>().unwrap().dimensions() >= least
}

/// Whether a row uses the part of the rules that the named mistake gets wrong.
fn is_exposed(row: &Row, mistake: &str) -> bool {
    match mistake.split('-').next().unwrap() {
        "grundy" => row.grundy,
        "misere" => row.variant.misere,
        "poison" => row.variant.poison.is_some(),
        "third" => has_dimensions(row, 3),
        "fourth" => has_dimensions(row, 4),
        "diagonal" | "sides" => row.variant.partisan.is_some(),
        "slip" => row.variant.slip.is_some(),
        _ => true,
    }
}

#[test]
fn each_wrong_rule_changes_a_row_and_only_rows_that_use_the_rule() {
    let rows = battery();
    let correct: Vec<_> = rows.iter().map(|row| row.fingerprint(&Correct)).collect();
    for wrong in WRONG_RULES {
        let changed: Vec<&Row> = rows
            .iter()
            .zip(&correct)
            .filter(|&(row, correct)| row.fingerprint(wrong.rules) != *correct)
            .map(|(row, _)| row)
            .collect();
        assert!(!changed.is_empty(), "{} goes unnoticed", wrong.name);
        for row in changed {
            assert!(
                is_exposed(row, wrong.name),
                "{} changes {}",
                wrong.name,
                row.name
            );
        }
    }
}

#[test]
fn no_two_rows_share_a_fingerprint() {
    let rows = battery();
    let distinct: BTreeSet<_> = rows.iter().map(|row| row.fingerprint(&Correct)).collect();
    assert_eq!(distinct.len(), rows.len());
}

#[test]
fn the_partisan_row_has_all_four_outcomes() {
    let row = battery().into_iter().find(|row| row.name == "partisan");
    let Solution::Partisan(table) = row.unwrap().solve(&Correct) else {
        panic!("the row is not partisan");
    };
    let letters: BTreeSet<_> = table
        .positions()
        .map(|(_, value)| value.outcome().letter())
        .collect();
    assert_eq!(String::from_iter(letters), "LNPR");
}

#[test]
fn names_are_distinct_and_kebab_case() {
    let rules = WRONG_RULES.iter().map(|wrong| wrong.name);
    let names: Vec<_> = battery().iter().map(|row| row.name).chain(rules).collect();
    assert_eq!(BTreeSet::from_iter(&names).len(), names.len());
    for word in names.iter().flat_map(|name| name.split('-')) {
        assert!(
            !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase()),
            "{word:?}"
        );
    }
}

#[test]
fn wrong_rules_finish_on_degenerate_starts() {
    let sides: [&[usize]; 6] = [&[1], &[3], &[1, 1], &[1, 3], &[3, 1], &[1, 1, 1, 1, 2]];
    for start in sides.map(|sides| Shape::bar(sides).unwrap()) {
        for (row, poison) in battery()
            .iter()
            .flat_map(|row| start.cells().iter().map(move |cell| (row, cell)))
        {
            let variant = Variant {
                poison: Some(poison.clone()),
                ..row.variant.clone()
            };
            let refusal = solve_with(&Correct, &start, &variant).err();
            for wrong in WRONG_RULES {
                assert_eq!(
                    solve_with(wrong.rules, &start, &variant).err(),
                    refusal,
                    "{}",
                    wrong.name
                );
            }
        }
    }
}
