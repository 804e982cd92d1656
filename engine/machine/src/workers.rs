//! The threads of a solve.

use std::num::NonZero;
use std::sync::{Mutex, OnceLock, mpsc};
use std::{io, thread};

use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

use crate::memory;

const STACK_BYTES: usize = 2 << 20;

/// A private rayon pool, started at first use. With one thread, or where the system has none to
/// give (WebAssembly), the work runs on the caller's.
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

    /// Starts the threads. Fails, with their number and the reason, only if the caller chose it.
    pub fn start(&self) -> Result<(), (usize, String)> {
        match self.started() {
            Err(reason) if self.is_explicit => Err((self.wanted, reason.clone())),
            _ => Ok(()),
        }
    }

    /// About how many bytes the stacks and buffers of many threads add to any job.
    pub fn footprint(&self) -> u64 {
        self.wanted.saturating_sub(8) as u64 * (STACK_BYTES as u64 / 4)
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
        self.started().as_ref().ok()?.as_ref()
    }

    fn started(&self) -> &Result<Option<ThreadPool>, String> {
        self.pool.get_or_init(|| {
            if self.wanted == 1 || cfg!(target_family = "wasm") {
                return Ok(None);
            }
            let builder = ThreadPoolBuilder::new().num_threads(self.wanted);
            let pool = builder.spawn_handler(|it| spawn(it, self.wanted)).build();
            pool.map(Some).map_err(|error| error.to_string())
        })
    }
}

/// A thread that starts with no address space left ends the process, so the room is checked first.
fn spawn(worker: ThreadBuilder, wanted: usize) -> io::Result<()> {
    let (left, needed) = (
        memory::address_space_left(),
        (wanted - worker.index()) * STACK_BYTES,
    );
    if left.is_some_and(|left| left < needed as u64) {
        let megabytes = (wanted * STACK_BYTES).div_ceil(1_000_000);
        let reason =
            format!("their stacks need {megabytes} MB, and the address space is too small");
        return Err(io::Error::other(reason));
    }
    let (running, has_started) = mpsc::channel::<()>();
    thread::Builder::new().stack_size(STACK_BYTES).spawn(|| {
        drop(running);
        worker.run();
    })?;
    // By then the allocator has taken its share for the thread.
    if left.is_some() {
        has_started.recv().ok();
    }
    Ok(())
}
