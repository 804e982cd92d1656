//! How long a game lasts with best play.

use super::frame::Frame;
use super::general::{Move, Table};
use super::{Cell, Error, Game, Options, Position};

/// How many safe bites a game lasts when the winner hurries and the loser delays, from
/// [`Game::lengths`].
#[derive(Debug)]
pub struct Lengths {
    table: Table<u32>,
}

impl Lengths {
    pub(super) fn new(game: &Game, options: &Options) -> Result<Self, Error> {
        let misere = game.rules.misere;
        let frame = Frame::new(game, options)?;
        let table = Table::reserve(game, frame, size_of::<u32>() as u128, options)?;
        let table = table.fill(options, |moves: &[Move<u32>]| {
            // The player to move at the end loses, or in misère wins, so parity names the winner.
            let lengths = moves.iter().map(|option| option.leaves + 1);
            let wins = lengths.clone().filter(|length| (length % 2 == 1) != misere);
            wins.min().or_else(|| lengths.max()).unwrap_or(0)
        })?;
        Ok(Self { table })
    }

    /// The number of safe bites still to come in `position`.
    pub fn length(&self, position: &Position) -> Result<u32, Error> {
        self.table.value(position).copied()
    }

    /// Every position inside the start with its length, in the order of the fingerprint.
    pub fn all(&self) -> impl Iterator<Item = (Position, u32)> + '_ {
        self.table
            .entries()
            .map(|(position, &length)| (position, length))
    }

    /// The bites, in ascending order, that win soonest or else lose latest.
    pub fn best_bites(&self, position: &Position) -> Result<Vec<Cell>, Error> {
        let length = self.length(position)?;
        self.table.bites_to(position, |left| left + 1 == length)
    }
}
