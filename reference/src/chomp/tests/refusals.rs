//! Bad starts and variants get an error that names the cause.

use super::{ordinary, poisoned, slipping, split};
use crate::chomp::{Error, Shape, Sides, Variant, solve};

fn refusal(start: &str, variant: Variant) -> Error {
    let solved = start.parse().and_then(|start| solve(&start, &variant));
    solved.map(drop).unwrap_err()
}

#[test]
fn bad_starts() {
    for text in ["", "3x", "3x4,2", "-1", "three"] {
        assert_eq!(refusal(text, ordinary()), Error::Unreadable(text.into()));
    }
    assert_eq!(refusal("3x0", ordinary()), Error::Empty);
    assert_eq!(refusal("3,0", ordinary()), Error::Empty);
    assert_eq!(Shape::bar(&[]), Err(Error::Empty));
    assert_eq!(refusal("2,3", ordinary()), Error::GrowingRows);
}

#[test]
fn starts_too_large_for_brute_force() {
    assert_eq!(Shape::bar(&[usize::MAX, 2]), Err(Error::TooManyCells(1024)));
    assert_eq!(
        Shape::rows(&[usize::MAX, 2]),
        Err(Error::TooManyCells(1024))
    );
    assert_eq!(
        refusal("10x42", ordinary()),
        Error::TooManyPositions(1_000_000)
    );
}

#[test]
fn bad_variants() {
    for cell in [&[2, 2][..], &[0, 1], &[1, 1, 1]] {
        assert_eq!(
            refusal("2,1", poisoned(cell, ordinary())),
            Error::PoisonOutside(cell.to_vec())
        );
    }
    for slip in ["5/4", "-1/4"] {
        assert_eq!(refusal("2x2", slipping(slip)), Error::SlipOutOfRange);
    }
    assert_eq!(refusal("2x2x2", split(Sides::Diagonal)), Error::NoDiagonal);
    let both = Variant {
        partisan: Some(Sides::Diagonal),
        ..slipping("1/4")
    };
    assert_eq!(refusal("2x2", both), Error::PartisanSlip);
}
