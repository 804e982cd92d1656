//! What must hold of Chomp on any shape, whatever the figures.
//!
//! Each property is told which rules to play by, so that a test can show it failing under others.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use fourmen_engine::chomp::{Cell, Game, Options, Outcome, Position, Rules, Solution, Solver};
use fourmen_reference::chomp::{self as reference, BigRational, Correct, Sides, Variant};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::answers::first_difference;
use super::row::Row;
use crate::gate::Context;
use crate::support::property::holds;

type Property = fn(&Rules) -> Result<()>;

const PROPERTIES: [Property; 7] = [
    ranking_is_a_bijection,
    |rules| transposing_changes_nothing(rules, 13),
    the_first_player_wins_every_bar,
    the_known_strategies_win,
    grundy_is_zero_on_p_positions,
    the_solvers_agree,
    |_| every_position_matches_the_reference(&Correct),
];

pub fn check(cx: &Context) -> Result<String> {
    cx.each(&PROPERTIES, |property| property(&Rules::default()))?;
    Ok(format!("{} properties hold", PROPERTIES.len()))
}

/// Where nobody may bite, every position is a P-position, so that list is the whole numbering.
fn ranking_is_a_bijection(rules: &Rules) -> Result<()> {
    holds("ranking", 40, shapes(6, 7), |start| {
        let listed = solve(&start, &rules.clone().partisan_cells([], []))?;
        let listed: Vec<Position> = listed.p_positions().collect();
        let mut reachable = vec![start.clone()];
        let mut seen = BTreeSet::from([start.rows().to_vec()]);
        while let Some(position) = reachable.pop() {
            let left = position
                .cells()
                .filter_map(|cell| position.bite(&cell).ok());
            reachable.extend(left.filter(|left| seen.insert(left.rows().to_vec())));
        }
        let ranks = solve(&start, rules)?.position_count();
        ensure!(
            ranks == seen.len() as u64,
            "{ranks} ranks for {} positions",
            seen.len()
        );
        ensure!(
            listed.len() == seen.len(),
            "{} positions are listed",
            listed.len()
        );
        ensure!(
            listed.iter().all(|position| seen.remove(position.rows())),
            "a position has two ranks"
        );
        Ok(())
    })
}

/// Asked of one solve of a square, since the engine itself turns a tall start on its side.
fn transposing_changes_nothing(rules: &Rules, side: u32) -> Result<()> {
    let square = solve(&Position::bar(&[side, side])?, rules)?;
    let mirror = |cell: &Cell| Cell::new([cell.coordinates()[1], cell.coordinates()[0]]);
    holds(
        "transposition",
        300,
        shapes(side as usize, side),
        |position| {
            let height =
                |column| position.rows().iter().filter(|&&row| row > column).count() as u32;
            let mirrored = Position::from_rows(&Vec::from_iter((0..side).map(height)))?;
            let mut bites: Vec<Cell> = square
                .winning_bites(&position)?
                .iter()
                .map(mirror)
                .collect();
            bites.sort();
            ensure!(
                square.winning_bites(&mirrored)? == bites,
                "its mirror image has other winning bites"
            );
            Ok(())
        },
    )
}

fn the_first_player_wins_every_bar(rules: &Rules) -> Result<()> {
    for sides in [&[3, 3, 4][..], &[2, 2, 2, 3], &[13, 13], &[5, 60], &[40, 6]] {
        let largest = Position::bar(sides)?;
        let solution = solve(&largest, rules)?;
        for corner in largest.cells() {
            let bar = Position::bar(corner.coordinates())?;
            let lost = solution.outcome(&bar)? == Outcome::P;
            ensure!(
                lost == (bar.cells().count() == 1),
                "the wrong player wins {bar}"
            );
        }
    }
    Ok(())
}

/// One row: leave the poison. Two rows: keep the first one cell longer. A square: leave two equal
/// arms, and keep them so.
fn the_known_strategies_win(rules: &Rules) -> Result<()> {
    let only_bite = |solution: &Solution, rows: &[u32], bite: [u32; 2]| {
        let position = Position::from_rows(rows)?;
        let bites = solution.winning_bites(&position)?;
        ensure!(
            bites == [Cell::new(bite)],
            "{position} is won by {bites:?}, not by {bite:?} alone"
        );
        Ok(())
    };
    let strip = solve(&Position::bar(&[2, 600])?, rules)?;
    for length in 2..=600 {
        only_bite(&strip, &[length], [1, 2])?;
        only_bite(&strip, &[length, length], [2, length])?;
        only_bite(&strip, &[length, length / 2 - 1], [1, length / 2 + 1])?;
    }
    let square = solve(&Position::bar(&[13, 13])?, rules)?;
    for side in 2..=13 {
        only_bite(&square, &vec![side; side as usize], [2, 2])?;
        for arm in 1..side {
            let hook = [vec![side], vec![1; arm as usize - 1]].concat();
            only_bite(&square, &hook, [1, arm + 1])?;
        }
    }
    Ok(())
}

/// The values come from the general solver and the outcomes from the sweep.
fn grundy_is_zero_on_p_positions(rules: &Rules) -> Result<()> {
    let bar = Position::bar(&[7, 9])?;
    let values = Game::new(bar.clone(), Rules::default())?.grundy(&Options::default())?;
    let outcomes = solve(&bar, rules)?;
    for position in solve(&bar, &Rules::default().partisan_cells([], []))?.p_positions() {
        let (value, outcome) = (values.value(&position)?, outcomes.outcome(&position)?);
        ensure!(
            (value == 0) == (outcome == Outcome::P),
            "{position} is {outcome} with value {value}"
        );
    }
    Ok(())
}

fn the_solvers_agree(rules: &Rules) -> Result<()> {
    let shapes = prop_oneof![shapes(11, 11), shapes(5, 30), shapes(3, 90)];
    holds("solvers", 60, (shapes, 1..5_usize), |(start, threads)| {
        let fingerprint = |rules: &Rules, solver| -> Result<String> {
            let options = Options::default().solver(solver).threads(threads);
            Ok(Game::new(start.clone(), rules.clone())?
                .solve(&options)?
                .fingerprint())
        };
        let expected = fingerprint(rules, Solver::General)?;
        for solver in [Solver::Sweep, Solver::PortableSweep] {
            ensure!(
                fingerprint(&Rules::default(), solver)? == expected,
                "{solver:?} differs"
            );
        }
        Ok(())
    })
}

/// Bites and lengths are in no fingerprint, so here they are compared position by position.
fn every_position_matches_the_reference(rules: &dyn reference::Rules) -> Result<()> {
    holds("reference", 200, games(), |row| {
        match first_difference(&row, rules)? {
            Some(difference) => bail!("{row}: {difference}"),
            None => Ok(()),
        }
    })
}

fn solve(start: &Position, rules: &Rules) -> Result<Solution> {
    Ok(Game::new(start.clone(), rules.clone())?.solve(&Options::default())?)
}

fn shapes(rows: usize, width: u32) -> impl Strategy<Value = Position> {
    vec(1..=width, 1..=rows).prop_map(|mut rows| {
        rows.sort_by(|a, b| b.cmp(a));
        Position::from_rows(&rows).expect("the rows are sorted")
    })
}

/// Small games with any mixture of variants.
fn games() -> impl Strategy<Value = Row> {
    let solids = select(&["2x2x3", "3x2x2", "1x3x3", "3x1x2", "2x2x2x2"][..]);
    let flat = shapes(5, 5).prop_map(|shape| shape.to_string());
    let starts = prop_oneof![3 => flat, 1 => solids.prop_map(str::to_owned)];
    let choices = (
        any::<bool>(),
        any::<Option<Index>>(),
        0..4,
        0..=6_u8,
        vec(0..4_u8, 25),
    );
    (starts, choices).prop_map(|(start, (misere, poison, kind, sixths, owners))| {
        let shape: reference::Shape = start.parse().expect("both solvers read these");
        let owned = |player: u8| {
            let cells = shape.cells().iter().zip(&owners);
            cells
                .filter(|&(_, owners)| owners & player != 0)
                .map(|(cell, _)| cell.clone())
                .collect()
        };
        let variant = Variant {
            misere,
            poison: poison.map(|index| index.get(shape.cells()).clone()),
            partisan: match kind {
                1 if shape.dimensions() == 2 => Some(Sides::Diagonal),
                2 => Some(Sides::Sets {
                    left: owned(1),
                    right: owned(2),
                }),
                _ => None,
            },
            slip: (kind == 3).then(|| BigRational::new(sixths.into(), 6.into())),
        };
        Row {
            start,
            variant,
            grundy: kind == 0 && !misere,
        }
    })
}

#[cfg(test)]
mod tests {
    use fourmen_broken_reference::chomp::WRONG_RULES;

    use super::*;
    use crate::support::expect::assert_red;

    #[test]
    fn each_law_is_red_under_other_rules() {
        let (misere, partisan) = (Rules::default().misere(), Rules::default().partisan());
        assert_red(ranking_is_a_bijection(&misere), "0 positions are listed");
        assert_red(transposing_changes_nothing(&partisan, 5), "mirror image");
        assert_red(
            the_first_player_wins_every_bar(&misere),
            "the wrong player wins 1x1",
        );
        assert_red(the_known_strategies_win(&partisan), "1x2 is won by []");
        assert_red(
            grundy_is_zero_on_p_positions(&misere),
            "1x1 is N with value 0",
        );
        assert_red(the_solvers_agree(&misere), "Sweep differs");
    }

    #[test]
    fn a_wrong_reference_is_red() {
        let result = every_position_matches_the_reference(WRONG_RULES[0].rules);
        assert_red(result, ", reference ");
    }
}
