//! The threads of a solve.

use std::num::NonZero;
use std::sync::{Mutex, OnceLock, mpsc};
use std::{io, thread};

use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

use crate::memory;

const STACK_BYTES: usize = 2 << 20;

/// The address space that glibc reserves for each thread's heap, and never gives back. With less than
/// twice that left, it does so only by luck of alignment, and tries again at every allocation.
const ARENA_BYTES: usize = if cfg!(target_env = "gnu") {
    64 << 20
} else {
    0
};

/// How many new threads the address space can spare beside a job that takes `needed` bytes.
///
/// They get at most a quarter of it. That leaves no arena to luck, and most of the room to later jobs.
pub fn spare_threads(needed: u64) -> usize {
    // `ulimit -d` does not count what is only reserved.
    let costs = [STACK_BYTES + ARENA_BYTES, STACK_BYTES];
    let counts = (memory::limits_left().into_iter().zip(costs)).filter_map(|(left, cost)| {
        let share = (left? / 4).min(left?.saturating_sub(needed));
        usize::try_from(share / cost as u64).ok()
    });
    counts.min().unwrap_or(usize::MAX)
}

/// A private rayon pool, started at first use with no more than the [`spare_threads`]. With one
/// thread, or where the system has none to give (WebAssembly), the work runs on the caller's.
pub struct Workers {
    wanted: usize,
    is_explicit: bool,
    /// Or why it could not be started.
    pool: OnceLock<Result<Option<ThreadPool>, String>>,
}

impl Workers {
    /// `None` means one thread a core.
    pub fn new(threads: Option<usize>) -> Workers {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        Workers {
            wanted: threads.unwrap_or_else(cores),
            is_explicit: threads.is_some(),
            pool: OnceLock::new(),
        }
    }

    /// Starts the threads, and leaves room for a job that takes `needed` bytes. Fails, with their
    /// number and the reason, only if the caller chose it.
    pub fn start(&self, needed: u64) -> Result<(), (usize, String)> {
        match self.started(needed) {
            Err(reason) if self.is_explicit => Err((self.wanted, reason.clone())),
            _ => Ok(()),
        }
    }

    /// About how many bytes the stacks and buffers of many threads add to any job.
    pub fn footprint(&self) -> u64 {
        self.most_threads().saturating_sub(8) as u64 * (STACK_BYTES as u64 / 4)
    }

    /// The most that [`Workers::threads`] can be. It starts none.
    pub fn most_threads(&self) -> usize {
        match self.pool.get() {
            Some(_) => self.threads(),
            None => self.affordable(0),
        }
    }

    pub fn threads(&self) -> usize {
        self.pool().map_or(1, ThreadPool::current_num_threads)
    }

    /// Does every job, and returns the results in the order of the jobs.
    pub fn map<T: Send, R: Send>(
        &self,
        jobs: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        let mut slots = Vec::new();
        for job in jobs {
            slots.push(Mutex::new((Some(job), None)));
        }
        self.for_each(slots.len(), &|i| {
            let (job, result) = &mut *slots[i].lock().expect("a slot is locked once");
            *result = job.take().map(&work);
        });
        let mut results = Vec::with_capacity(slots.len());
        for slot in slots {
            let (_, result) = slot.into_inner().expect("a job's panic does not get here");
            results.push(result.expect("every job is done"));
        }
        results
    }

    /// Runs `work` inside the pool, where each [`Workers::map`] is cheap to start.
    pub fn enter<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        let (mut work, mut result) = (Some(work), None);
        self.install(&mut || result = work.take().map(|work| work()));
        result.expect("the work is done")
    }

    // These two take `dyn`, so that rayon is compiled once. A copy for each caller was two fifths
    // of all the engine's code.
    fn for_each(&self, jobs: usize, work: &(dyn Fn(usize) + Sync)) {
        if jobs < 2 || self.pool().is_none() {
            return (0..jobs).for_each(work);
        }
        self.install(&mut || (0..jobs).into_par_iter().with_max_len(1).for_each(work));
    }

    fn install(&self, work: &mut (dyn FnMut() + Send)) {
        match self.pool() {
            None => work(),
            // A worker of the caller's own rayon pool would run other tasks while it waits, and
            // one of those may want a lock that it holds. A plain thread only waits.
            Some(pool)
                if pool.current_thread_index().is_none()
                    && rayon::current_thread_index().is_some() =>
            {
                let waited = thread::scope(|scope| scope.spawn(|| pool.install(work)).join());
                waited.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            }
            Some(pool) => pool.install(work),
        }
    }

    fn pool(&self) -> Option<&ThreadPool> {
        self.started(0).as_ref().ok()?.as_ref()
    }

    fn affordable(&self, needed: u64) -> usize {
        match self.wanted == 1 || cfg!(target_family = "wasm") {
            true => 1,
            false => self.wanted.min(spare_threads(needed)).max(1),
        }
    }

    fn started(&self, needed: u64) -> &Result<Option<ThreadPool>, String> {
        self.pool.get_or_init(|| {
            let (threads, stacks) = (self.affordable(needed), self.wanted * STACK_BYTES);
            // A number whose stacks alone could never fit is a mistake, and is named as one.
            if self.is_explicit
                && threads < self.wanted
                && memory::address_space_left().is_some_and(|left| left < stacks as u64)
            {
                let megabytes = stacks.div_ceil(1_000_000);
                return Err(format!(
                    "their stacks need {megabytes} MB, and the address space is too small"
                ));
            }
            if threads == 1 {
                return Ok(None);
            }
            let builder = ThreadPoolBuilder::new().num_threads(threads);
            let pool = builder.spawn_handler(spawn).build();
            pool.map(Some).map_err(|error| error.to_string())
        })
    }
}

fn spawn(worker: ThreadBuilder) -> io::Result<()> {
    let (running, has_started) = mpsc::channel::<()>();
    thread::Builder::new().stack_size(STACK_BYTES).spawn(|| {
        drop(running);
        worker.run();
    })?;
    // By then the thread has its arena, so what is left reads the same on every run.
    if memory::address_space_left().is_some() {
        has_started.recv().ok();
    }
    Ok(())
}
