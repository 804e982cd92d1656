//! The threads and instructions that a solve runs on, and how its work is divided.

use std::ops::Range;

use super::cell_set::CellSet;
use crate::chess::error::Error;
use crate::chess::tablebase::Options;
use crate::simd::{Simd, Task};
use crate::workers::Workers;

const MAX_THREADS: usize = 1024;
const MAX_SEGMENTS: usize = 4096;

pub(crate) struct Executor {
    pub workers: Workers,
    pub simd: Simd,
    pub segments: usize,
    segment_fault: bool,
}

impl Executor {
    /// The executor that `options` ask for, or why there is none.
    pub fn new(options: &Options) -> Result<Executor, String> {
        let check = |name: &str, given: Option<usize>, most: usize| match given {
            Some(n) if n == 0 || n > most => Err(format!("{name} must be 1 to {most}, not {n}")),
            _ => Ok(given),
        };
        Ok(Executor {
            workers: Workers::new(check("threads", options.threads, MAX_THREADS)?),
            simd: match options.kernel {
                None => Simd::fastest(),
                Some(kernel) => {
                    Simd::new(kernel).ok_or("this processor lacks the chosen kernel")?
                }
            },
            segments: check("segments", options.segments, MAX_SEGMENTS)?.unwrap_or(1),
            segment_fault: options.segment_fault,
        })
    }

    /// Runs `task` on every job, and returns the results in the order of the jobs.
    pub fn map<Job: Send, T: Task<Job, Output: Send> + Sync>(
        &self,
        task: &T,
        jobs: impl IntoIterator<Item = Job>,
    ) -> Vec<T::Output> {
        self.workers.map(jobs, |job| self.simd.run(task, job))
    }

    /// [`Workers::map`] for work that can fail.
    pub fn try_map<T: Send, R: Send>(
        &self,
        jobs: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> Result<R, Error> + Sync,
    ) -> Result<Vec<R>, Error> {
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
