//! Grundy values, for sums of games.

use super::frame::Frame;
use super::general::Table;
use super::{Cell, Error, Game, Options, Position};

/// The Sprague-Grundy values of a game, from [`Game::grundy`].
///
/// The value of a sum of games, where a turn is one safe bite in any of them, is the exclusive
/// or of their values. The player to move loses exactly when it is 0.
///
/// ```
/// use fourmen_engine::chomp::{Game, Options, Rules};
///
/// let grundy = Game::new("3x4".parse()?, Rules::default())?.grundy(&Options::default())?;
/// let sum = grundy.value(&"3x4".parse()?)? ^ grundy.value(&"3x2".parse()?)?;
/// assert_eq!(sum, 9 ^ 4);
/// # Ok::<(), fourmen_engine::chomp::Error>(())
/// ```
#[derive(Debug)]
pub struct Grundy(Table<u32>);

impl Grundy {
    pub(super) fn new(game: &Game, options: &Options) -> Result<Self, Error> {
        let frame = Frame::new(game, options)?;
        let table = Table::reserve(game, frame, size_of::<u32>() as u128, options)?;
        let mut reached = Vec::new();
        Ok(Self(table.fill(options, |moves| {
            // The least value that no move reaches is at most the number of moves.
            reached.clear();
            reached.resize(moves.len() + 1, false);
            for option in moves {
                if let Some(reached) = reached.get_mut(*option.leaves as usize) {
                    *reached = true;
                }
            }
            reached.iter().take_while(|&&reached| reached).count() as u32
        })?))
    }

    /// The value of `position`.
    pub fn value(&self, position: &Position) -> Result<u32, Error> {
        self.0.value(position).copied()
    }

    /// Every position inside the start with its value, in the order of the fingerprint.
    pub fn all(&self) -> impl Iterator<Item = (Position, u32)> + '_ {
        self.0.entries().map(|(position, &value)| (position, value))
    }

    /// The safe bites, in ascending order, that turn `position` into one of this `value`. In a
    /// sum, a bite wins if it leaves the exclusive or of the other games' values.
    pub fn bites_to(&self, position: &Position, value: u32) -> Result<Vec<Cell>, Error> {
        self.0.bites_to(position, |&left| left == value)
    }

    /// The fingerprint of all the values, in hex.
    pub fn fingerprint(&self) -> String {
        (self.0).fingerprint(|_, value, bytes| bytes.extend(value.to_le_bytes()))
    }
}
