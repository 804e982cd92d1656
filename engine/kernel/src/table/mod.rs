//! A solved ending, in memory or in scratch files.

mod array;
mod band;
mod counting;
mod excerpt;
#[cfg(feature = "faults")]
mod faults;
mod fingerprint;
mod leaf_hashes;
mod packed;
mod sample;
mod storage;
mod stream;
mod track;

use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

pub use array::Array;
pub use band::bands_at_once;
pub use excerpt::Excerpt;
pub use fingerprint::Fingerprint;
use fourmen_rules::{
    Board, ByColor, Color, Dtz, Error, Material, Metric, Plies, Position, TableKey, Value,
};
pub use sample::Candidate;
pub use storage::Form;

use self::storage::Storage;
use crate::layout::{Executor, Index};

/// The value of every position of one material on one board. Share it freely between threads.
///
/// One that is too large for memory lies in scratch files, in `Options::scratch_dir`.
/// If the disk then fails to give back what it took, a method that returns no error panics.
pub struct Table {
    #[doc(hidden)]
    pub index: Index,
    metric: Metric,
    storage: Storage,
    #[doc(hidden)]
    pub longest_wins: ByColor<Option<u16>>,
    #[doc(hidden)]
    pub executor: Arc<Executor>,
    fingerprint: OnceLock<Fingerprint>,
}

impl Table {
    /// The ending.
    pub fn material(&self) -> Material {
        self.index.material()
    }

    /// The board.
    pub fn board(&self) -> Board {
        self.index.board()
    }

    /// What its distances count.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The value of a position of this ending, with either side as White.
    ///
    /// `None` for another ending or board, in a table of distances to zeroing, and for a position
    /// that [has rights](Position::has_rights). `Tablebase::probe` answers those too.
    pub fn probe(&self, position: &Position) -> Option<Value> {
        match self.metric {
            Metric::Dtm => self.distance(position),
            Metric::Dtz(_) => None,
        }
    }

    /// [`Table::probe`] for a table of distances to zeroing; `None` in any other.
    pub fn probe_dtz(&self, position: &Position) -> Option<Dtz> {
        self.metric.rule()?;
        self.distance(position).map(Dtz::of)
    }

    /// The longest win with `turn` to move, in the table's metric, if that side wins anywhere.
    pub fn longest_win(&self, turn: Color) -> Option<Plies> {
        self.longest_wins[turn].map(Plies)
    }

    /// A table with no values yet, for a solver or a reader to fill.
    #[doc(hidden)]
    pub fn empty(
        key: TableKey,
        form: Form,
        scratch: &Path,
        executor: Arc<Executor>,
    ) -> Result<Table, Error> {
        Ok(Table::new(key, Storage::empty(form, scratch)?, executor))
    }

    fn new(key: TableKey, storage: Storage, executor: Arc<Executor>) -> Table {
        Table {
            index: Index::new(key.material, key.board),
            metric: key.metric,
            storage,
            longest_wins: ByColor::default(),
            executor,
            fingerprint: OnceLock::new(),
        }
    }

    #[doc(hidden)]
    pub fn key(&self) -> TableKey {
        TableKey {
            material: self.material(),
            board: self.board(),
            metric: self.metric,
        }
    }

    #[inline(always)]
    fn distance(&self, position: &Position) -> Option<Value> {
        self.value(self.index.find(position)?)
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({} on {})", self.material(), self.board())
    }
}
