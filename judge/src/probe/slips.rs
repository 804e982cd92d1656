//! Slips of convention in the `probe` protocol: in writing the value, or in looking up the position.

use anyhow::Result;
use fourmen_engine::chess::{Position, Square};

use super::tally::{Answer, Tally};
use crate::diagnosis::{Convention, Hint, MOST_SLIPS, permutations};
use crate::truth::Truth;

/// So many answers must be wrong without a misreading, for it to be more than a mirror image.
const LEAST_SHOWN: usize = 5;

/// A way of taking a FEN for another position.
struct Misreading {
    hint: Hint,
    swaps_turn: bool,
    mirrors_ranks: bool,
    /// For each man of the material, whose square he is given.
    order: Vec<usize>,
}

pub fn find(truth: Truth, tally: &Tally) -> Result<Option<Vec<Hint>>> {
    let slips = |convention: &Convention| convention.slips(truth.terms);
    if let Some(slips) = tally.conventions.first().map(slips) {
        return Ok(Some(slips).filter(|slips| slips.len() <= MOST_SLIPS));
    }
    let conventions = Convention::all(truth.terms);
    for misreading in Misreading::all(truth) {
        // The program may say anything of a position that is illegal as it reads it.
        let read = |answer: &Answer| Some((misreading.read(truth, &answer.position)?, *answer));
        let legal = tally
            .shallowest()
            .iter()
            .chain(tally.kept())
            .filter_map(read);
        let mut fitting = conventions.clone();
        for (position, answer) in legal.clone() {
            let value = truth.value(&position)?;
            fitting.retain(|it| it.write(truth.terms, position.turn(), value) == answer.answered);
            if fitting.is_empty() {
                break;
            }
        }
        let Some(convention) = fitting.first().filter(|it| slips(it).len() < MOST_SLIPS) else {
            continue;
        };
        let needs_it = |(_, it): &(Position, Answer)| {
            convention.write(truth.terms, it.position.turn(), it.value) != it.answered
        };
        if legal.filter(needs_it).count() >= LEAST_SHOWN {
            return Ok(Some([vec![misreading.hint], slips(convention)].concat()));
        }
    }
    Ok(None)
}

impl Misreading {
    fn all(truth: Truth) -> Vec<Misreading> {
        let men = Vec::from_iter(truth.ending.material.pieces());
        let plain = |name, description: &str| Misreading {
            hint: Hint::new(name, description),
            swaps_turn: false,
            mirrors_ranks: false,
            order: (0..men.len()).collect(),
        };
        let sides = Misreading {
            swaps_turn: true,
            ..plain(
                "sides-in-another-order",
                "Each answer is that for the other side to move.",
            )
        };
        let ranks = Misreading {
            mirrors_ranks: true,
            ..plain(
                "squares-in-another-order",
                "The ranks are read upside down. A FEN gives the last one first.",
            )
        };
        let reordered = permutations(men.len()).into_iter().skip(1).map(|order| {
            let moved = men
                .iter()
                .zip(&order)
                .filter(|&(man, &other)| *man != men[other]);
            let moved = moved.map(|(man, &other)| {
                format!("{} on the square of {}", man.char(), men[other].char())
            });
            let description = format!(
                "Each answer is that for {}.",
                Vec::from_iter(moved).join(", ")
            );
            Misreading {
                order,
                ..plain("men-in-another-order", &description)
            }
        });
        [sides, ranks].into_iter().chain(reordered).collect()
    }

    fn read(&self, truth: Truth, position: &Position) -> Option<Position> {
        let (board, men) = (position.board(), truth.ending.material.pieces());
        let standing = position.squares();
        let square = |slot: usize| match standing[slot] {
            at if self.mirrors_ranks => Square::new(at.file(), board.height() - 1 - at.rank()),
            at => Some(at),
        };
        let squares = Option::<Vec<_>>::from_iter(self.order.iter().map(|&slot| square(slot)))?;
        let turn = match self.swaps_turn {
            true => !position.turn(),
            false => position.turn(),
        };
        Position::new(board, turn, squares.into_iter().zip(men)).ok()
    }
}
