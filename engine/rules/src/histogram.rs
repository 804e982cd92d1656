//! How many positions have each value.

use super::value::{Plies, Value};

/// Positions counted by their result for the side to move, and by their distance in some
/// [`Metric`](super::Metric). The lists are indexed by plies, and end at the longest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Histogram {
    /// The wins, cursed ones included.
    pub wins: Vec<u64>,
    /// The positions in which neither side can force mate.
    pub draws: u64,
    /// The losses, blessed ones included.
    pub losses: Vec<u64>,
}

impl Histogram {
    /// The largest distance, won or lost.
    #[doc(hidden)]
    pub fn deepest(&self) -> Option<u16> {
        let length = self.wins.len().max(self.losses.len());
        length.checked_sub(1).map(|plies| plies as u16)
    }

    #[doc(hidden)]
    pub fn add(&mut self, value: Value, positions: u64) {
        let (list, Plies(plies)) = match value {
            Value::Win(plies) if positions > 0 => (&mut self.wins, plies),
            Value::Loss(plies) if positions > 0 => (&mut self.losses, plies),
            _ => return self.draws += positions,
        };
        list.resize(list.len().max(usize::from(plies) + 1), 0);
        list[usize::from(plies)] += positions;
    }

    /// Wins and losses together, indexed by plies.
    pub fn by_distance(&self) -> Vec<u64> {
        let at = |list: &[u64], plies: u16| list.get(usize::from(plies)).copied().unwrap_or(0);
        let distances = self.deepest().into_iter().flat_map(|deepest| 0..=deepest);
        Vec::from_iter(distances.map(|plies| at(&self.wins, plies) + at(&self.losses, plies)))
    }
}
