//! The tables, open files and unpacked chunks that a tablebase keeps, within its budget.
//!
//! When room is needed the oldest goes first, but what was used since it was last looked at gets a
//! second chance, and a table that someone still holds stays.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, PoisonError};

use crossbeam_utils::sync::{ShardedLock, ShardedLockReadGuard, ShardedLockWriteGuard};
use fourmen_kernel::layout::Address;
use fourmen_rules::{Board, Color, Metric, Position, Signature, TableKey, Value};
use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::source::Source;
use super::store::{Chunk, TableFile};

/// The tables of an ending of four men, with those that it leads to, seldom take more.
const SMALL_BYTES: u64 = 64 << 20;
/// Any search may have this much.
const TRIFLE_BYTES: u64 = 512 << 10;

type Label = (Signature, Board, Metric);

pub(super) struct Cache {
    /// Sharded, so that threads which only probe share no cache line.
    contents: ShardedLock<Contents>,
}

struct Contents {
    budget: Budget,
    tables: FxHashMap<Label, Entry>,
    /// Each table, and each chunk by its number, oldest first.
    queue: VecDeque<(Label, Option<usize>)>,
    /// In bytes.
    held: u64,
    reserved: u64,
    /// The part of that which proofs keep between jobs.
    set_aside: u64,
}

struct Entry {
    source: Source,
    bytes: u64,
    used: Used,
    chunks: FxHashMap<usize, (Arc<Chunk>, Used)>,
    has_had_white: bool,
}

#[derive(Default)]
struct Used(AtomicBool);

/// Room that the cache leaves for a job, until this is dropped.
pub(super) struct Reservation<'a> {
    cache: &'a Cache,
    bytes: u64,
}

impl Cache {
    pub fn new(budget: Budget) -> Cache {
        Cache {
            contents: ShardedLock::new(Contents {
                budget,
                tables: FxHashMap::default(),
                queue: VecDeque::new(),
                held: 0,
                reserved: 0,
                set_aside: 0,
            }),
        }
    }

    /// The value of a position, if it is at hand.
    #[inline]
    pub fn probe(&self, position: &Position, metric: Metric) -> Option<Value> {
        let label = (Signature::of_position(position), position.board(), metric);
        let contents = self.read();
        let entry = contents.tables.get(&label)?;
        entry.value(entry.source.index().find(position)?)
    }

    pub fn get(&self, key: TableKey) -> Option<Source> {
        let contents = self.read();
        let entry = contents.tables.get(&label(key))?;
        entry.used.set();
        Some(entry.source.clone())
    }

    /// Keeps a table, in place of any other form of it.
    pub fn keep(&self, source: Source) -> Source {
        let (label, bytes) = (label(source.key()), source.footprint());
        let entry = Entry {
            source: source.clone(),
            bytes,
            used: Used::default(),
            chunks: FxHashMap::default(),
            has_had_white: false,
        };
        let mut contents = self.write();
        contents.remove(label);
        contents.tables.insert(label, entry);
        contents.add((label, None), bytes);
        source
    }

    /// Evicts until `bytes` are free, or nothing more can go.
    pub fn reserve(&self, bytes: u64) -> Reservation<'_> {
        let mut contents = self.write();
        contents.reserved += bytes;
        contents.evict();
        Reservation { cache: self, bytes }
    }

    /// Leaves so many bytes to what proofs keep, in place of what they had.
    pub fn set_aside(&self, bytes: u64) {
        let contents = &mut *self.write();
        contents.reserved = contents.reserved - contents.set_aside + bytes;
        contents.set_aside = bytes;
    }

    /// Whether the tables take enough of the budget to decide if a proof fits.
    pub fn is_crowded(&self) -> bool {
        let contents = &mut *self.write();
        contents.held > contents.budget.ceiling(contents.held, contents.reserved) / 32
    }

    /// Evicts every table that nobody holds, and says whether there was one.
    pub fn clear(&self) -> bool {
        self.forget(|source| !source.is_shared())
    }

    /// Whether `needed` fits with nothing given up.
    pub fn fits_beside_all(&self, needed: u64) -> bool {
        let contents = &mut *self.write();
        let (held, reserved) = (contents.held, contents.reserved + needed);
        held + reserved <= contents.budget.ceiling(held, reserved)
    }

    /// The most that a job could have with nothing cached, unless `needed` surely fits.
    pub fn room_for(&self, needed: u64) -> Option<u64> {
        let contents = self.read();
        contents.budget.for_job(needed, contents.held)
    }

    /// The most that a search may take beside other jobs. It probes the tables all the time, and one that
    /// it drove out would be solved again for each probe. So it takes only a quarter of a full cache's
    /// room, and none of a small one's.
    pub fn room_beside_tables(&self, wanted: u64) -> u64 {
        let contents = &mut *self.write();
        let (held, reserved) = (contents.held, contents.reserved);
        let room = contents.budget.ceiling(held, reserved + wanted);
        let taken = reserved + held.min((room / 4 * 3).max(SMALL_BYTES));
        room.saturating_sub(taken).max(TRIFLE_BYTES)
    }

    /// Whether `needed` fits beside the jobs that are running and the tables that are held.
    pub fn has_room_now(&self, needed: u64) -> bool {
        let contents = self.read();
        let in_use = contents.tables.values().filter(|it| it.source.is_shared());
        let taken = contents.reserved + in_use.map(|entry| entry.bytes).sum::<u64>();
        let room = contents.budget.for_job(needed, contents.held);
        room.is_none_or(|room| taken + needed <= room)
    }

    pub fn forget_files(&self) {
        self.forget(|source| matches!(source, Source::File(_)));
    }

    /// Says whether any table went.
    fn forget(&self, goes: impl Fn(&Source) -> bool) -> bool {
        let mut contents = self.write();
        let tables = contents.tables.iter().filter(|(_, it)| goes(&it.source));
        let labels = Vec::from_iter(tables.map(|(&label, _)| label));
        labels.iter().for_each(|&label| contents.remove(label));
        !labels.is_empty()
    }

    #[inline]
    fn read(&self) -> ShardedLockReadGuard<'_, Contents> {
        self.contents.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> ShardedLockWriteGuard<'_, Contents> {
        self.contents
            .write()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(feature = "store")]
impl Cache {
    /// The value in a cell of a stored table, if it is at hand.
    pub fn value(&self, file: &TableFile, cell: Address) -> Option<Value> {
        let contents = self.read();
        contents.tables.get(&label(file.key()))?.value(cell)
    }

    /// The chunk of a block with White to move, and whether any such chunk of the table was kept.
    /// A table that is reached by White's captures or promotions is asked only for Black.
    pub fn white_chunk(&self, file: &TableFile, block: usize) -> (Option<Arc<Chunk>>, bool) {
        let contents = self.read();
        let Some(entry) = contents.tables.get(&label(file.key())) else {
            return (None, false);
        };
        let kept = entry.chunks.get(&file.chunk_of(Color::White, block));
        (kept.map(|(chunk, _)| chunk.clone()), entry.has_had_white)
    }

    pub fn keep_chunk(&self, file: &TableFile, number: usize, chunk: Chunk) {
        let (label, mut contents) = (label(file.key()), self.write());
        let (bytes, turn) = (chunk.footprint(), chunk.turn);
        if let Some(entry) = contents.tables.get_mut(&label)
            && (entry
                .chunks
                .insert(number, (Arc::new(chunk), Used::default())))
            .is_none()
        {
            entry.bytes += bytes;
            entry.has_had_white |= turn == Color::White;
            contents.add((label, Some(number)), bytes);
        }
    }
}

impl Contents {
    fn add(&mut self, item: (Label, Option<usize>), bytes: u64) {
        self.queue.push_back(item);
        self.held += bytes;
        self.evict();
    }

    fn remove(&mut self, label: Label) {
        if let Some(entry) = self.tables.remove(&label) {
            self.held -= entry.bytes;
            self.queue.retain(|item| item.0 != label);
        }
    }

    fn evict(&mut self) {
        let ceiling = self.budget.for_cache(self.held, self.reserved);
        // Twice round, since the first look may only take away a second chance.
        for _ in 0..2 * self.queue.len() {
            let Some(item) = self.queue.pop_front_if(|_| self.held > ceiling) else {
                return;
            };
            if !self.try_to_drop(item) {
                self.queue.push_back(item);
            }
        }
    }

    fn try_to_drop(&mut self, (label, chunk): (Label, Option<usize>)) -> bool {
        let entry = self.tables.get_mut(&label).expect("the queue is in step");
        match chunk {
            Some(number) => {
                if entry.chunks[&number].1.take() {
                    return false;
                }
                let bytes = entry
                    .chunks
                    .remove(&number)
                    .map_or(0, |it| it.0.footprint());
                entry.bytes -= bytes;
                self.held -= bytes;
            }
            _ if entry.used.take() || entry.source.is_shared() => return false,
            _ => self.remove(label),
        }
        true
    }
}

impl Entry {
    #[inline(always)]
    fn value(&self, cell: Address) -> Option<Value> {
        self.used.set();
        match &self.source {
            Source::Memory(table) => table.value(cell),
            Source::File(file) => {
                let (chunk, used) = self.chunks.get(&file.chunk_of(cell.turn, cell.block))?;
                used.set();
                file.value_in(chunk, cell)
            }
        }
    }
}

impl Used {
    /// Writes only if it must, so that the cache line stays shared.
    #[inline(always)]
    fn set(&self) {
        if !self.0.load(Ordering::Relaxed) {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    fn take(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.cache.write().reserved -= self.bytes;
    }
}

fn label(key: TableKey) -> Label {
    (Signature::of_material(key.material), key.board, key.metric)
}
