//! Numbering the positions of a table is a bijection, identical men included.

use anyhow::{Context as _, Result, ensure};
use fourmen_engine::chess::{Color, Piece, Square};
use proptest::prelude::any;
use proptest::sample::Index;

use super::cases;
use crate::chess::Ending;
use crate::property::holds;
use crate::verify::{Check, Context, Outcome, Tier};

pub const EXHAUSTIVE: Check = Check::new(
    "packing",
    Tier::Quick,
    "each index of KBBvK on 8x8 decodes to a position of its own, and encodes back",
    exhaustive,
);

const CASES: u32 = 200;
const KBBK_POSITIONS: u64 = 2 * 64 * (64 * 63 / 2) * 64;
const CHUNKS: u64 = 128;

type Placement = (Color, Vec<Square>);

fn exhaustive(cx: &Context) -> Result<Outcome> {
    let ending = Ending::named("KBBvK", "8x8");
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
        require_bijection(
            ending,
            indices,
            |at| placements.get(at),
            |turn, men| placements.index_of(turn, men),
        )
    })?;
    Ok(Outcome::Pass(format!("all {KBBK_POSITIONS} indices")))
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
            require_bijection(
                ending,
                indices,
                |at| placements.get(at),
                |turn, men| placements.index_of(turn, men),
            )
        },
    )
}

pub fn encoding_then_decoding(effort: u32) -> Result<()> {
    let strategy = (cases::ending(|_| true), any::<bool>(), any::<[Index; 5]>());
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

/// Placements that strictly ascend are all different. With identical men ascending too, no two of
/// them are one position with those men exchanged.
fn require_bijection(
    ending: Ending,
    indices: std::ops::Range<u64>,
    decode: impl Fn(u64) -> Option<Placement>,
    encode: impl Fn(Color, &[Square]) -> Option<u64>,
) -> Result<()> {
    let pieces: Vec<Piece> = ending.material.pieces().collect();
    let twins: Vec<usize> = (1..pieces.len())
        .filter(|&man| pieces[man - 1] == pieces[man])
        .collect();
    let mut previous = None;
    for index in indices {
        let placement = decode(index).with_context(|| format!("index {index} does not decode"))?;
        let (turn, squares) = &placement;
        let twins_ascend = twins.iter().all(|&man| squares[man - 1] < squares[man]);
        ensure!(
            twins_ascend,
            "index {index}: identical men do not ascend in {squares:?}"
        );
        ensure!(
            previous.as_ref() < Some(&placement),
            "index {index} does not come after the one before"
        );
        ensure!(
            encode(*turn, squares) == Some(index),
            "index {index} does not encode back"
        );
        previous = Some(placement);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verify::assert_red;

    #[test]
    fn each_way_of_not_being_a_bijection_is_red() {
        let ending = Ending::named("KBBvK", "3x3");
        let placements = cases::placements(ending);
        let decode = |index| placements.get(index);
        let encode = |turn, squares: &[Square]| placements.index_of(turn, squares);
        let repeating = |index: u64| decode(index.min(5));
        let exchanging =
            |index| decode(index).map(|(turn, at)| (turn, vec![at[0], at[2], at[1], at[3]]));

        assert_red(
            require_bijection(ending, 0..9, repeating, encode),
            "index 6 does not come after",
        );
        assert_red(
            require_bijection(ending, 0..9, exchanging, encode),
            "identical men do not ascend",
        );
        assert_red(
            require_bijection(ending, 0..9, decode, |_, _| Some(0)),
            "index 1 does not encode back",
        );
    }
}
