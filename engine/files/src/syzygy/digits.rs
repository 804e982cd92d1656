//! What each value of a digit means: the placements of one group, in the format's order.

use fourmen_rules::{KING, Role};

use super::order::{Group, GroupKind};

/// The squares b1, c1, d1, c2, d2 and d3, and then a1, b2, c3 and d4.
const BELOW_DIAGONAL: [u8; 6] = [1, 2, 3, 10, 11, 19];
const ON_DIAGONAL: [u8; 4] = [0, 9, 18, 27];

/// For each man of a group and each value of its digit, the man's *seat*: its place among the
/// squares that the men before it have left. `taken` men come before the group.
pub(super) fn seats(group: &Group, taken: u8, file: u8) -> Vec<Vec<u8>> {
    let (count, mut seats) = (group.men.len(), vec![Vec::new(); group.men.len()]);
    let mut add = |squares: &[u8]| {
        for (i, seats) in seats.iter_mut().enumerate() {
            let passed = squares[..i].iter().filter(|&&other| other < squares[i]);
            seats.push(squares[i] - passed.count() as u8);
        }
    };
    match (group.kind, group.men[0].role, count) {
        (GroupKind::Lead, Role::Pawn, _) => leading_pawns(count, file, &mut add),
        (GroupKind::Lead, _, 2) => kings(&mut add),
        (GroupKind::Lead, _, _) => three_men(&mut add),
        (GroupKind::OtherPawns, ..) => choices(8, 56 - taken, &mut vec![], count, &mut add),
        (GroupKind::Pieces, ..) => choices(0, 64 - taken, &mut vec![], count, &mut add),
    }
    seats
}

/// Adds `more` numbers of `low..high` to those `chosen`, in every way. The largest varies slowest.
fn choices(low: u8, high: u8, chosen: &mut Vec<u8>, more: usize, add: &mut dyn FnMut(&[u8])) {
    if more == 0 {
        return add(chosen);
    }
    for largest in low..high {
        chosen.push(largest);
        choices(low, largest, chosen, more - 1, add);
        chosen.pop();
    }
}

/// The first pawn is the one nearest to an edge and then to the first rank. It stands on `file`.
fn leading_pawns(count: usize, file: u8, add: &mut dyn FnMut(&[u8])) {
    let from_edge = (0..4).flat_map(|file| (1..7).map(move |rank| 8 * rank + file));
    let mut from_centre = Vec::from_iter(from_edge.flat_map(|square| [square, square ^ 7]));
    from_centre.reverse();
    for rank in 0..6 {
        let first = 47 - 2 * (6 * file + rank);
        choices(0, first, &mut vec![first], count - 1, &mut |places| {
            let square = |&place: &u8| from_centre[usize::from(place)];
            add(&Vec::from_iter(places.iter().map(square)));
        });
    }
}

/// The first king is in the triangle a1-d1-d4, and the first one off the diagonal is below it.
pub(super) fn kings(add: &mut dyn FnMut(&[u8])) {
    let cases: [(&[u8], Filter); 3] = [
        (&BELOW_DIAGONAL, anywhere),
        (&ON_DIAGONAL, is_below),
        (&ON_DIAGONAL, is_on),
    ];
    for (firsts, second) in cases {
        for &first in firsts {
            let is_apart =
                |&square: &u8| square != first && KING[first as usize] >> square & 1 == 0;
            ((0..64).filter(second).filter(is_apart)).for_each(|second| add(&[first, second]));
        }
    }
}

/// As for the kings, but these men may touch.
pub(super) fn three_men(add: &mut dyn FnMut(&[u8])) {
    let cases: [(&[u8], Filter, Filter); 4] = [
        (&BELOW_DIAGONAL, anywhere, anywhere),
        (&ON_DIAGONAL, is_below, anywhere),
        (&ON_DIAGONAL, is_on, is_below),
        (&ON_DIAGONAL, is_on, is_on),
    ];
    for (firsts, second, third) in cases {
        for &first in firsts {
            for second in (0..64).filter(second).filter(|&it| it != first) {
                let thirds = (0..64)
                    .filter(third)
                    .filter(|&it| it != first && it != second);
                thirds.for_each(|third| add(&[first, second, third]));
            }
        }
    }
}

type Filter = fn(&u8) -> bool;

fn anywhere(_: &u8) -> bool {
    true
}

fn is_below(square: &u8) -> bool {
    square / 8 < square % 8
}

fn is_on(square: &u8) -> bool {
    square / 8 == square % 8
}
