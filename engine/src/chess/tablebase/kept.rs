//! What the searches beside the tables have found, kept for the next question.

use std::sync::Mutex;

use fourmen_rules::{Error, Metric, Position, TableKey};
use rustc_hash::FxHashMap;

use super::Tablebase;
use super::footprint::Need;
use super::job::lock;

/// About what a position takes in a search, with its moves.
const POSITION_BYTES: u64 = 400;

/// What is known is dropped when it passes this many positions, or an eighth of the budget.
const MOST_KNOWN: u64 = 1 << 20;

/// One for each metric. It is taken out while in use, so that no other thread waits for a search.
#[derive(Default)]
pub(super) struct Kept<T>(Mutex<FxHashMap<Metric, T>>);

impl<T: Default> Kept<T> {
    pub fn take(&self, metric: Metric) -> T {
        lock(&self.0).remove(&metric).unwrap_or_default()
    }

    pub fn put(&self, metric: Metric, found: T) {
        lock(&self.0).insert(metric, found);
    }
}

impl Tablebase {
    pub(super) fn may_keep(&self, positions: usize) -> bool {
        let budget = self.options.memory_limit.unwrap_or(u64::MAX) / 8 / POSITION_BYTES;
        positions as u64 <= MOST_KNOWN.min(budget)
    }

    /// Holds a search from `root` to the budget and the cancel flag, each time that it is told how many
    /// positions the search has. The cache leaves them their room until it is dropped.
    pub(crate) fn guard(
        &self,
        root: &Position,
        metric: Metric,
    ) -> impl FnMut(usize) -> Result<(), Error> + use<'_> {
        let (key, mut room) = (TableKey::of(root, metric), None);
        move |positions| {
            let bytes = positions as u64 * POSITION_BYTES;
            self.admit(key, Need::exactly(bytes))?;
            room.take();
            let available = self.cache.room_beside_tables(bytes);
            if bytes > available {
                return Err(Error::NotEnoughMemory {
                    material: key.material,
                    board: key.board,
                    needed: bytes,
                    available,
                });
            }
            room.replace(self.cache.reserve(bytes));
            self.executor()?.check_cancelled()
        }
    }
}
