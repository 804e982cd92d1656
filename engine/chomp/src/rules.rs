//! The variants of the game.

use std::collections::BTreeSet;
use std::fmt;

use super::{Cell, Probability};

/// The ordinary game, [`Rules::default`], with any variants laid over it.
///
/// ```
/// use fourmen_engine::chomp::{Cell, Rules};
///
/// let rules = Rules::default().misere().poison(Cell::new([2, 2]));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Rules {
    pub(super) misere: bool,
    pub(super) poison: Option<Cell>,
    pub(super) partisan: Option<Territories>,
    pub(super) slip: Option<Probability>,
}

/// One of the two players. They differ only in a partisan game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Under [`Rules::partisan`], bites only where row ≥ column.
    Left,
    /// Under [`Rules::partisan`], bites only where column ≥ row.
    Right,
}

/// Where each player of a partisan game may bite.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Territories {
    Diagonal,
    /// Left's cells, then Right's.
    Listed([BTreeSet<Cell>; 2]),
}

impl Rules {
    /// The player with no safe bite wins.
    pub fn misere(mut self) -> Self {
        self.misere = true;
        self
    }

    /// The poison is `cell`, and a bite that would remove it is not safe.
    pub fn poison(mut self, cell: Cell) -> Self {
        self.poison = Some(cell);
        self
    }

    /// Left bites only where row ≥ column, and Right only where column ≥ row.
    pub fn partisan(mut self) -> Self {
        self.partisan = Some(Territories::Diagonal);
        self
    }

    /// Each player bites only at their own cells. The sets may overlap or leave cells to nobody,
    /// and the bar may have any number of dimensions.
    pub fn partisan_cells(
        mut self,
        left: impl IntoIterator<Item = Cell>,
        right: impl IntoIterator<Item = Cell>,
    ) -> Self {
        let cells = [BTreeSet::from_iter(left), BTreeSet::from_iter(right)];
        self.partisan = Some(Territories::Listed(cells));
        self
    }

    /// With this probability, the chosen bite is replaced by one drawn uniformly from all safe
    /// bites. Such a game is solved by [`Game::chances`](super::Game::chances).
    pub fn slip(mut self, probability: Probability) -> Self {
        self.slip = Some(probability);
        self
    }
}

impl Territories {
    pub fn allow(&self, player: Player, cell: &Cell) -> bool {
        match (self, player, cell.coordinates()) {
            (Self::Listed(cells), ..) => cells[player as usize].contains(cell),
            (Self::Diagonal, Player::Left, [row, column]) => row >= column,
            (Self::Diagonal, Player::Right, [row, column]) => column >= row,
            (Self::Diagonal, ..) => false,
        }
    }
}

impl Player {
    /// The other player.
    #[must_use]
    pub fn opponent(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
