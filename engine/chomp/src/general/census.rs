//! Counts positions without listing them, so that a hopeless game is refused at once.

use fourmen_machine::sort;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::frame::Frame;
use crate::ranking::count_inside;

/// A lower bound on the number of positions, and whether it is (to within one) that number.
pub fn least_positions(frame: &Frame) -> (u128, bool) {
    let shape = &frame.shape;
    let corner_poison = frame
        .floors
        .iter()
        .map(|&floor| u64::from(floor))
        .sum::<u64>()
        == 1;
    // Whatever lies in the lines that the poison does not hold open can go in any order.
    let held = frame.floors.iter().filter(|&&floor| floor > 0).count();
    match (shape.sides().len(), corner_poison) {
        (2, true) => (count_inside(shape.rows()), true),
        (2, false) => {
            let (above, below) = shape.rows().split_at(held);
            let beside: Vec<u32> = above.iter().map(|row| row - frame.floors[0]).collect();
            (count_inside(&beside).max(count_inside(below)), false)
        }
        (dimensions, true) if shape.is_bar() => {
            let least = in_three_dimensions(shape.sides()).max(on_one_diagonal(frame));
            (least, dimensions == 3)
        }
        _ => (on_one_diagonal(frame), false),
    }
}

/// MacMahon's count of the plane partitions in a box. Beyond three dimensions, the shortest sides
/// are laid end to end as one: that only adds to what a bite removes, so it leaves fewer positions.
fn in_three_dimensions(sides: &[u32]) -> u128 {
    let mut sides = sides.to_vec();
    sort::descending(&mut sides, |&side| side.into());
    let folded = sides.drain(2..).product();
    sides.push(folded);
    sort::descending(&mut sides, |&side| side.into());
    let (mut numerator, mut denominator) = (BigUint::from(1_u32), BigUint::from(1_u32));
    for i in 0..sides[1] {
        for j in 0..sides[2] {
            numerator *= i + j + sides[0] + 1;
            denominator *= i + j + 1;
        }
    }
    (numerator / denominator).to_u128().unwrap_or(u128::MAX)
}

/// No cell removes another with the same sum of coordinates, so each subset of the safe cells
/// on such a diagonal marks a position of its own.
fn on_one_diagonal(frame: &Frame) -> u128 {
    let shape = &frame.shape;
    let mut changes = vec![0_i64; shape.sides().iter().sum::<u32>() as usize + 1];
    for ((place, length), floor) in shape.placed_rows().zip(&frame.floors) {
        let distance: u32 = place.iter().sum();
        changes[(distance + floor) as usize] += 1;
        changes[(distance + length) as usize] -= 1;
    }
    let widths = changes.iter().scan(0, |width, change| {
        *width += change;
        Some(*width)
    });
    2_u128.saturating_pow(widths.max().unwrap_or(0) as u32)
}
