//! Numbering the positions of a table is a bijection, identical men included, and storing them
//! merges nothing but mirror images.

use anyhow::{Result, ensure};
use fourmen_compare::ending::Keys as _;
use fourmen_compare::packing::{require_bijection, require_kept_as_images};
use fourmen_compare::solvers;
use fourmen_engine::chess::{Color, MAX_MEN, Options, Piece, Square, TableKey};
use proptest::prelude::any;
use proptest::sample::Index;

use super::cases;
use crate::gate::Context;
use crate::support::property::holds;

const CASES: u32 = 200;
const KBBK_POSITIONS: u64 = 2 * 64 * (64 * 63 / 2) * 64;
const CHUNKS: u64 = 128;

/// With KBBvK, every order of axes and every group of symmetries that a table can have.
const OTHER_LAYOUTS: [(&str, &str); 9] = [
    ("KQvKR", "5x5"),
    ("KBNvK", "6x3"),
    ("KPvKP", "3x8"),
    ("KRvKP", "4x5"),
    ("KNNNvK", "4x4"),
    ("KRPvKR", "4x3"),
    ("KRBvKN", "3x3"),
    ("KRRvKNN", "3x3"),
    ("KNNNNvK", "4x3"),
];

pub fn exhaustive(cx: &Context) -> Result<String> {
    let ending = TableKey::named("KBBvK", "8x8");
    let placements = cases::placements(ending);
    ensure!(
        placements.count() == KBBK_POSITIONS,
        "{ending} has {} indices",
        placements.count()
    );
    let chunk = KBBK_POSITIONS / CHUNKS;
    cx.each(&Vec::from_iter(0..CHUNKS), |&number| {
        // Chunks overlap by one, so that the order is checked across their edges.
        let indices = (number * chunk).saturating_sub(1)..(number + 1) * chunk;
        require_bijection(ending, indices, &|at| placements.get(at), &|turn, men| {
            placements.index_of(turn, men)
        })
    })?;
    let others = OTHER_LAYOUTS.map(|(material, board)| TableKey::named(material, board));
    let mirrored = cx.each_in_turn(&[&[ending], &others[..]].concat(), |&ending| {
        storage(cx, ending)
    })?;
    Ok(format!(
        "all {KBBK_POSITIONS} indices; {} positions of {} tables are kept as a mirror image",
        mirrored.iter().sum::<u64>(),
        mirrored.len()
    ))
}

fn storage(cx: &Context, ending: TableKey) -> Result<u64> {
    let engine = solvers::tablebase(Options::default());
    let table = engine.solve(ending.material, ending.board)?.into_table();
    let start = |chunk| ending.positions() * chunk / CHUNKS;
    let mirrored = cx.each(&Vec::from_iter(0..CHUNKS), |&chunk| {
        require_kept_as_images(ending, start(chunk)..start(chunk + 1), &|it| {
            table.stored_as(it)
        })
    })?;
    Ok(mirrored.iter().sum())
}

pub fn decoding_then_encoding(effort: u32) -> Result<()> {
    let strategy = (cases::ending(|_| true), any::<Index>());
    holds(
        "decoding then encoding",
        CASES * effort,
        strategy,
        |(ending, choice)| {
            let placements = cases::placements(ending);
            ensure!(
                placements.get(placements.count()).is_none(),
                "an index past the end decodes"
            );
            let start = cases::index_in(&placements, choice);
            let indices = start..placements.count().min(start + 100);
            require_bijection(ending, indices, &|at| placements.get(at), &|turn, men| {
                placements.index_of(turn, men)
            })
        },
    )
}

pub fn encoding_then_decoding(effort: u32) -> Result<()> {
    let strategy = (
        cases::ending(|_| true),
        any::<bool>(),
        any::<[Index; MAX_MEN]>(),
    );
    holds(
        "encoding then decoding",
        CASES * effort,
        strategy,
        |(ending, white, choices)| {
            let turn = if white { Color::White } else { Color::Black };
            let board: Vec<Square> = ending.board.squares().collect();
            let squares: Vec<Square> = choices[..ending.material.men()]
                .iter()
                .map(|it| *it.get(&board))
                .collect();
            let as_set = |squares: &[Square]| {
                let mut men: Vec<(Piece, Square)> =
                    ending.material.pieces().zip(squares.to_vec()).collect();
                men.sort();
                men
            };
            let placements = cases::placements(ending);
            let decoded = placements
                .index_of(turn, &squares)
                .and_then(|index| placements.get(index));
            let twins_collide = as_set(&squares).windows(2).any(|pair| pair[0] == pair[1]);
            let expected = (!twins_collide).then(|| (turn, as_set(&squares)));
            ensure!(
                decoded.map(|(turn, men)| (turn, as_set(&men))) == expected,
                "{squares:?} does not come back"
            );
            Ok(())
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;

    #[test]
    fn each_way_of_not_being_a_bijection_is_red() {
        let ending = TableKey::named("KBBvK", "3x3");
        let placements = cases::placements(ending);
        let decode = |index| placements.get(index);
        let encode = |turn, squares: &[Square]| placements.index_of(turn, squares);
        let repeating = |index: u64| decode(index.min(5));
        let exchanging =
            |index| decode(index).map(|(turn, at)| (turn, vec![at[0], at[2], at[1], at[3]]));

        assert_red(
            require_bijection(ending, 0..9, &repeating, &encode),
            "index 6 does not come after",
        );
        assert_red(
            require_bijection(ending, 0..9, &exchanging, &encode),
            "identical men do not ascend",
        );
        assert_red(
            require_bijection(ending, 0..9, &decode, &|_, _| Some(0)),
            "index 1 does not encode back",
        );
    }

    #[test]
    fn a_cell_that_serves_another_position_or_none_is_red() {
        let ending = TableKey::named("KPvK", "3x4");
        let check = |stored_as| require_kept_as_images(ending, 0..ending.positions(), stored_as);
        let upside_down = |it: &_| Some(super::super::symmetry::upside_down(it).unwrap_or(*it));
        assert_red(check(&upside_down), "no mirror image of it");
        assert_red(check(&|_| None), "has no cell");
    }
}
