//! The threads and instructions that a solve runs on, and how its work is divided.

use crate::chess::block::{Grid, Simd};
use crate::chess::{Error, Options};
use crate::workers::Workers;

const MAX_THREADS: usize = 1024;
const MAX_SEGMENTS: usize = 4096;

pub(crate) struct Crew {
    pub workers: Workers,
    pub simd: Simd,
    pub segments: usize,
    #[cfg(feature = "faults")]
    segment_fault: bool,
}

impl Crew {
    /// The crew that `options` ask for, or why there is none.
    pub fn new(options: &Options) -> Result<Crew, String> {
        let check = |name: &str, given: Option<usize>, most: usize| match given {
            Some(n) if n == 0 || n > most => Err(format!("{name} must be 1 to {most}, not {n}")),
            _ => Ok(given),
        };
        Ok(Crew {
            workers: Workers::new(check("threads", options.threads, MAX_THREADS)?),
            simd: Simd::new(options.kernel).ok_or("this processor lacks the chosen kernel")?,
            segments: check("segments", options.segments, MAX_SEGMENTS)?.unwrap_or(1),
            #[cfg(feature = "faults")]
            segment_fault: options.segment_fault,
        })
    }

    /// Does every job with [`Simd::run`], and returns the results in the order of the jobs.
    pub fn map<T: Send, R: Send>(
        &self,
        jobs: impl IntoIterator<Item = T>,
        work: impl Fn(Simd, T) -> R + Sync,
    ) -> Vec<R> {
        self.workers.map(jobs, |job| {
            self.simd.run(
                #[inline(always)]
                |simd| work(simd, job),
            )
        })
    }

    /// [`Workers::map`] for work that can fail.
    pub fn try_map<T: Send, R: Send>(
        &self,
        jobs: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> Result<R, Error> + Sync,
    ) -> Result<Vec<R>, Error> {
        self.workers.map(jobs, work).into_iter().collect()
    }

    /// Blocks a job: enough to be worth handing out, and few enough to keep the threads level.
    pub fn job_size(&self, blocks: usize) -> usize {
        (blocks / (32 * self.workers.threads())).max(32)
    }

    /// Joins what two segments found in one block.
    pub fn merge_shares(&self, all: &mut Grid, share: Grid) {
        #[cfg(feature = "faults")]
        if self.segment_fault {
            return;
        }
        *all |= share;
    }
}
