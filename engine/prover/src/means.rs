//! What a proof works with, and what stops it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use fourmen_kernel::layout::{CellSet, Executor, Pages, Shared, Spares, rounded_to_pages};
use fourmen_rules::{Error, Material, Metric, Obstacle, Position, Rule, Wdl};

/// Finds a stored table of a material, best one that knows the rule, if that counts.
pub type Tables<'a> =
    &'a (dyn Fn(Material, Option<Rule>) -> Result<Option<(Shared, Metric)>, Error> + Sync);

/// Results under the fifty-move rule that are read a position at a time.
pub trait Results: Sync {
    /// Whether it can tell them for all positions of a material.
    fn has(&self, material: Material) -> bool;

    /// Whether the side to move gets at least this `result`, which is better than a loss.
    fn reaches(&self, position: &Position, result: Wdl) -> Result<bool, Error>;
}

/// What the caller lends to a proof.
#[derive(Clone, Copy)]
pub struct Means<'a> {
    /// The threads and the kernel.
    pub executor: &'a Executor,
    /// Whole tables, for the slices that they hold.
    pub tables: Tables<'a>,
    /// For the positions after a promotion.
    pub results: &'a dyn Results,
    /// In bytes, for all that the prover holds.
    pub memory: u64,
    /// Asked many times a second, from any thread.
    pub is_late: &'a (dyn Fn() -> bool + Sync),
    /// For the gate's controls.
    pub fault: Option<Fault>,
}

/// A mistake that a prover might make, planted to show that the checks catch it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The adversary's king captures nothing.
    AdversaryMoveLeftOut,
    /// The adversary promotes only to a queen.
    UnderPromotionForgotten,
    /// An unsolved exit that is likely to be good counts as good.
    UnsolvedExitCounted,
    /// A side whose only moves lead to unsolved slices counts as stalemated.
    FalseStalemate,
    /// No pawn is captured en passant.
    EnPassantIgnored,
    /// A win may take any number of plies.
    ClockIgnored,
}

/// Why work stopped before its end.
#[derive(Debug)]
pub enum Halt {
    /// Its turn is over, and it can go on later.
    Turn,
    Time,
    Memory,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        match error {
            Error::OutOfMemory { .. } => Halt::Memory,
            error => Halt::Failed(error),
        }
    }
}

impl Halt {
    pub fn into_obstacle(self) -> Result<Obstacle, Error> {
        match self {
            Halt::Turn | Halt::Time => Ok(Obstacle::Time),
            Halt::Memory => Ok(Obstacle::Memory),
            Halt::Failed(error) => Err(error),
        }
    }
}

impl Means<'_> {
    pub(crate) fn check(&self) -> Result<(), Halt> {
        self.executor.check_cancelled()?;
        if (self.is_late)() {
            Err(Halt::Time)
        } else {
            Ok(())
        }
    }

    pub(crate) fn has(&self, fault: Fault) -> bool {
        self.fault == Some(fault)
    }
}

/// Counts the bytes that a prover holds.
#[derive(Clone, Default)]
pub struct Ledger {
    held: Arc<AtomicU64>,
    /// What one solve leaves to the next. It gives way to anything that is counted.
    pub spares: Spares,
}

/// Bytes that count until it is dropped.
pub struct Room {
    ledger: Ledger,
    bytes: u64,
}

impl Ledger {
    pub fn held(&self) -> u64 {
        self.held.load(Ordering::Relaxed)
    }

    pub fn room(&self) -> Room {
        Room {
            ledger: self.clone(),
            bytes: 0,
        }
    }
}

impl Room {
    pub fn take(&mut self, bytes: u64, means: &Means) -> Result<(), Halt> {
        let Ledger { held, spares } = &self.ledger;
        let total = held.fetch_add(bytes, Ordering::Relaxed) + bytes;
        if total + spares.footprint() > means.memory {
            spares.clear();
        }
        if total > means.memory {
            held.fetch_sub(bytes, Ordering::Relaxed);
            return Err(Halt::Memory);
        }
        self.bytes += bytes;
        Ok(())
    }

    /// An empty set for each of so many blocks.
    pub fn empty_sets(&mut self, blocks: usize, means: &Means) -> Result<Pages<CellSet>, Halt> {
        self.take(bytes_of_sets(blocks), means)?;
        Ok(self.ledger.spares.zeroed(blocks)?)
    }

    /// The same, but they may hold anything.
    pub fn any_sets(&mut self, blocks: usize, means: &Means) -> Result<Pages<CellSet>, Halt> {
        self.take(bytes_of_sets(blocks), means)?;
        Ok(self.ledger.spares.any(blocks)?)
    }
}

fn bytes_of_sets(blocks: usize) -> u64 {
    rounded_to_pages((blocks * size_of::<CellSet>()) as u64)
}

impl Drop for Room {
    fn drop(&mut self) {
        self.ledger.held.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    struct NoFiles;

    impl Results for NoFiles {
        fn has(&self, _: Material) -> bool {
            false
        }

        fn reaches(&self, _: &Position, _: Wdl) -> Result<bool, Error> {
            unreachable!("it has none")
        }
    }

    /// One thread, so many bytes, and nothing stored.
    pub fn means(executor: &Executor, memory: u64) -> Means<'_> {
        Means {
            executor,
            tables: &|_, _| Ok(None),
            results: &NoFiles,
            memory,
            is_late: &|| false,
            fault: None,
        }
    }

    #[test]
    fn a_room_counts_until_it_is_dropped_and_may_fill_the_memory_but_not_pass_it() {
        let (executor, ledger) = (Executor::single(), Ledger::default());
        let (means, mut room) = (means(&executor, 4096), ledger.room());
        room.empty_sets(3, &means).unwrap();
        room.any_sets(5, &means).unwrap();
        assert!(matches!(ledger.room().take(1, &means), Err(Halt::Memory)));
        assert_eq!(ledger.held(), 4096);
        drop(room);
        assert_eq!(ledger.held(), 0);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn spare_pages_stay_until_their_room_is_needed() {
        let (executor, ledger) = (Executor::single(), Ledger::default());
        let (means, mut room) = (means(&executor, 3 << 20), ledger.room());
        drop(ledger.room().empty_sets(4096, &means).unwrap());
        room.take(1 << 20, &means).unwrap();
        assert_eq!(ledger.spares.footprint(), 2 << 20);
        room.take(1, &means).unwrap();
        assert_eq!(ledger.spares.footprint(), 0);
    }
}
