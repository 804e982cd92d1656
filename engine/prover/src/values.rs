//! What a solve leaves of a slice: its [welcome](super::ways) positions, and perhaps their distances.

use fourmen_kernel::layout::{Address, CellSet, Pages};
use fourmen_rules::{ByColor, Color, Position};
use rustc_hash::FxHashMap;

use super::means::Room;
use super::sets::Sets;
use super::slice::Layout;

pub struct Values {
    /// By side to move.
    pub sets: ByColor<Sets>,
    /// Whether the attacker wins each position that has a right to castle.
    pub castlings: FxHashMap<Position, bool>,
    pub _room: Room,
}

/// The plies to the next exit or the mate, in the positions that the attacker wins.
pub struct Distances {
    pub layout: Layout,
    pub parity: Parity,
    /// By side to move: the bits of the number, from 1, of that side's round which decided a cell.
    pub planes: ByColor<Vec<Pages<CellSet>>>,
    pub castlings: FxHashMap<Position, Option<u16>>,
    pub barred: Vec<Position>,
    pub room: Room,
}

/// The side to move whose distances are rounded up to even numbers. The other's are odd.
///
/// The sides take turns at the rounds, but both parities occur on each, since a forced exit takes one
/// ply. Against a limit of its own parity a distance is exact.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Parity(pub Color);

impl Parity {
    /// The one that is exact with `turn` to move and so many plies `left`.
    pub fn for_limit(turn: Color, left: u16) -> Parity {
        Parity(if left.is_multiple_of(2) { turn } else { !turn })
    }

    pub fn round_up(self, turn: Color, plies: u16) -> u16 {
        plies + u16::from(Parity::for_limit(turn, plies) != self)
    }

    /// The distance that a side's round settles.
    pub fn plies(self, attacker: Color, turn: Color, round: u16) -> u16 {
        2 * round - u16::from(turn != attacker) - u16::from(self.0 != attacker)
    }
}

fn holds(set: &CellSet, cell: Address) -> bool {
    set.0[cell.kings[0].index()] & cell.kings[1].bit() != 0
}

impl Values {
    /// Of a position with no right to capture en passant.
    pub fn is_won(&self, attacker: Color, layout: &Layout, position: &Position) -> bool {
        if position.has_castling() {
            return self.castlings[position];
        }
        let cell = layout.address(position);
        self.sets[cell.turn].holds(cell) != (cell.turn == attacker)
    }

    pub fn equals(&self, other: &Values) -> bool {
        self.sets.0 == other.sets.0 && self.castlings == other.castlings
    }
}

impl Distances {
    /// Of a position with no right to capture en passant.
    pub fn of(&self, attacker: Color, position: &Position) -> Option<u16> {
        if self.barred.contains(position) {
            return None;
        } else if position.has_castling() {
            return self.castlings[position];
        }
        let cell = self.layout.address(position);
        let bits = self.planes[cell.turn]
            .iter()
            .map(|plane| holds(&plane[cell.block], cell));
        let round = bits.rev().fold(0, |round, bit| 2 * round + u16::from(bit));
        (round > 0).then(|| self.parity.plies(attacker, cell.turn, round))
    }
}
