//! The threads of a solve.

use std::num::NonZero;
use std::sync::{Mutex, OnceLock};
use std::thread;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// A private rayon pool, started at first use. With one thread, or where the system has none to
/// give (WebAssembly), the work runs on the caller's.
pub(crate) struct Workers {
    wanted: usize,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Workers {
    /// `None` means one thread a core.
    pub fn new(threads: Option<usize>) -> Workers {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        Workers {
            wanted: threads.unwrap_or_else(cores),
            pool: OnceLock::new(),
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
        let start = || {
            ThreadPoolBuilder::new()
                .num_threads(self.wanted)
                .build()
                .ok()
        };
        self.pool
            .get_or_init(|| (self.wanted > 1).then(start).flatten())
            .as_ref()
    }
}
