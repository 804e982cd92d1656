//! The threads and instructions that work runs on, how it is divided, and what stops it.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use fourmen_machine::simd::{Simd, Task};
use fourmen_machine::workers::Workers;
use fourmen_rules::Error;

use super::cell_set::CellSet;

/// Told from time to time how much of how much work is done. An error stops the work.
pub type Tick<'a> = &'a (dyn Fn(usize, usize) -> Result<(), Error> + Sync);

pub struct Executor {
    pub workers: Workers,
    pub simd: Simd,
    pub segments: usize,
    /// The blocks past which a stage takes no more slices.
    pub stage_blocks: usize,
    pub cancel: Option<Arc<AtomicBool>>,
    pub segment_fault: bool,
}

impl Executor {
    /// One thread, and no fault.
    pub fn single() -> Executor {
        Executor {
            workers: Workers::new(Some(1)),
            simd: Simd::fastest(),
            segments: 1,
            stage_blocks: 1,
            cancel: None,
            segment_fault: false,
        }
    }

    /// The same, but on the caller's thread alone.
    pub fn alone(&self) -> Executor {
        Executor {
            workers: Workers::new(Some(1)),
            cancel: self.cancel.clone(),
            ..*self
        }
    }

    /// Starts the threads, unless they are running, and leaves room for a job of `needed` bytes.
    pub fn start(&self, needed: u64) -> Result<(), Error> {
        (self.workers.start(needed)).map_err(|(threads, reason)| Error::Threads { threads, reason })
    }

    #[inline]
    pub fn check_cancelled(&self) -> Result<(), Error> {
        match &self.cancel {
            Some(flag) if flag.load(Ordering::Relaxed) => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }

    /// Runs `task` on every job, and returns the results in the order of the jobs.
    pub fn map<Job: Send, T: Task<Job, Output: Send> + Sync>(
        &self,
        task: &T,
        jobs: impl IntoIterator<Item = Job>,
    ) -> Vec<T::Output> {
        self.workers.map(jobs, |job| self.simd.run(task, job))
    }

    /// [`Workers::map`] for work that can fail, or be cancelled between jobs.
    pub fn try_map<T: Send, R: Send>(
        &self,
        jobs: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> Result<R, Error> + Sync,
    ) -> Result<Vec<R>, Error> {
        let work = |job| self.check_cancelled().and_then(|()| work(job));
        self.workers.map(jobs, work).into_iter().collect()
    }

    /// Jobs large enough to be worth handing out, and small enough to keep the threads level.
    pub fn divide(&self, blocks: Range<usize>) -> impl Iterator<Item = Range<usize>> + use<> {
        let size = (blocks.len() / (32 * self.workers.threads())).max(32);
        blocks
            .clone()
            .step_by(size)
            .map(move |first| first..blocks.end.min(first + size))
    }

    /// The planted fault: a segment forgets its share of a block if that starts after a cut.
    pub fn drops(&self, share: &CellSet) -> bool {
        self.segment_fault && share.0[0].is_multiple_of(2)
    }
}
