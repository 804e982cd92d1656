//! Which game is played.

use std::collections::BTreeSet;

use num_rational::BigRational;
use num_traits::{One, Signed};

use super::{Cell, Error, Shape};

/// Departures from the ordinary game, which is the default.
///
/// They combine freely, except that a game cannot be both partisan and stochastic.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variant {
    /// The player with no safe bite wins.
    pub misere: bool,
    /// The poison, if it is not the corner cell.
    pub poison: Option<Cell>,
    /// Where each player may bite, if they differ.
    pub partisan: Option<Sides>,
    /// The probability that the chosen bite is replaced by a random safe one.
    pub slip: Option<BigRational>,
}

/// The cells at which each player of a partisan game may bite.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sides {
    /// Left where row ≥ column, Right where column ≥ row.
    Diagonal,
    /// Any two sets. They may overlap, and need not cover the start.
    Sets {
        /// Left's cells.
        left: BTreeSet<Cell>,
        /// Right's cells.
        right: BTreeSet<Cell>,
    },
}

/// A player of a partisan game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// Owns the first column under [`Sides::Diagonal`].
    Left,
    /// Owns the first row under [`Sides::Diagonal`].
    Right,
}

impl Variant {
    pub(super) fn poison_in(&self, start: &Shape) -> Cell {
        let corner = || vec![1; start.dimensions()];
        self.poison.clone().unwrap_or_else(corner)
    }

    pub(super) fn check(&self, start: &Shape) -> Result<(), Error> {
        let poison = self.poison_in(start);
        if !start.cells().contains(&poison) {
            return Err(Error::PoisonOutside(poison));
        }
        match (&self.partisan, &self.slip) {
            (Some(_), Some(_)) => Err(Error::PartisanSlip),
            (Some(Sides::Diagonal), _) if start.dimensions() != 2 => Err(Error::NoDiagonal),
            (_, Some(slip)) if slip.is_negative() || *slip > BigRational::one() => {
                Err(Error::SlipOutOfRange)
            }
            _ => Ok(()),
        }
    }
}
