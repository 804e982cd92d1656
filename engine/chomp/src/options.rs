//! How to go about a solve.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use fourmen_machine::memory;
use fourmen_machine::workers::Workers;

use super::Error;

/// The limit where the system does not say what is free.
const FALLBACK_LIMIT: u64 = if usize::BITS > 32 { 16 << 30 } else { 1 << 30 };

/// How to go about a solve. No option changes an answer.
#[derive(Clone, Copy)]
#[must_use]
pub struct Options<'a> {
    pub(super) solver: Solver,
    threads: Option<usize>,
    memory_limit: Option<u64>,
    cancel: Option<&'a AtomicBool>,
    pub(super) progress: &'a (dyn Fn(u64, u64) + Sync),
    forecast: &'a (dyn Fn(Duration) + Sync),
}

/// Which solver [`Game::solve`](super::Game::solve) uses for the ordinary game in two
/// dimensions. Everything else always goes to the general solver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solver {
    /// Whichever should be faster.
    #[default]
    Fastest,
    /// The word-parallel sweep, with the widest vector instructions the processor has.
    Sweep,
    /// The sweep with only the instructions that every processor of the target has.
    PortableSweep,
    /// The general solver, which tries every bite of every position.
    General,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            solver: Solver::default(),
            threads: None,
            memory_limit: None,
            cancel: None,
            progress: &|_, _| {},
            forecast: &|_| {},
        }
    }
}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("solver", &self.solver)
            .field("threads", &self.threads)
            .field("memory_limit", &self.memory_limit)
            .finish_non_exhaustive()
    }
}

impl<'a> Options<'a> {
    /// Picks a solver, so that one can be checked against another.
    pub fn solver(mut self, solver: Solver) -> Self {
        self.solver = solver;
        self
    }

    /// The threads of the sweep and of a fingerprint. The default is one a core. A number outside
    /// 1 to 1024 counts as the nearer of the two.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads.clamp(1, 1024));
        self
    }

    /// Refuses a game whose tables are estimated at more than `bytes`, before any is built.
    /// The default is what is free; where the system does not say, 16 GiB, or 1 GiB on a 32-bit
    /// target. What the system would not grant is refused whatever the limit.
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = Some(bytes);
        self
    }

    /// Calls `report(done, total)` now and then, from any thread, ending with `done == total`.
    pub fn on_progress(mut self, report: &'a (dyn Fn(u64, u64) + Sync)) -> Self {
        self.progress = report;
        self
    }

    /// Calls `tell` before the work starts, with the time that one core of a recent processor would
    /// take. That is right to within a factor of about three.
    pub fn on_forecast(mut self, tell: &'a (dyn Fn(Duration) + Sync)) -> Self {
        self.forecast = tell;
        self
    }

    /// While `flag` is true, a solve stops soon, with [`Error::Cancelled`].
    pub fn cancel_flag(mut self, flag: &'a AtomicBool) -> Self {
        self.cancel = Some(flag);
        self
    }

    /// For what is not among the tables, and so has only to fit the system.
    pub(super) fn without_limit(mut self) -> Self {
        self.memory_limit = None;
        self
    }

    pub(super) fn tell_forecast(&self, nanos: u128) {
        let millis = (nanos / 1_000_000).try_into().unwrap_or(u64::MAX);
        (self.forecast)(Duration::from_millis(millis));
    }

    pub(super) fn check_cancelled(&self) -> Result<(), Error> {
        match self.cancel {
            Some(flag) if flag.load(Ordering::Relaxed) => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }

    /// Threads that have not started.
    pub(super) fn workers(&self) -> Workers {
        Workers::new(self.threads)
    }

    /// Threads for work that may never come. Unasked for, they start only when it does.
    pub(super) fn standby_workers(&self) -> Result<Workers, Error> {
        let workers = self.workers();
        if self.threads.is_some() {
            start(&workers, 0)?;
        }
        Ok(workers)
    }

    /// Refuses an estimate of `needed` bytes if it passes the limit.
    pub(super) fn admit(&self, needed: u128) -> Result<(), Error> {
        self.admit_bound(needed, needed == u128::MAX)
    }

    /// The same for an estimate that may be only a lower bound.
    pub(super) fn admit_bound(&self, needed: u128, at_least: bool) -> Result<(), Error> {
        let room = memory::room_for(needed.try_into().unwrap_or(u64::MAX), self.memory_limit, 0);
        let limit = room.unwrap_or(FALLBACK_LIMIT).min(isize::MAX as u64);
        let passed = match needed <= limit.into() {
            // The caller's limit may be beyond the machine, and a failed allocation ends the process.
            true => self
                .memory_limit
                .and_then(|_| memory::refuses(needed as usize)),
            false => Some(limit),
        };
        passed.map_or(Ok(()), |limit| {
            Err(Error::TooLarge {
                needed,
                at_least,
                limit,
            })
        })
    }
}

/// Starts the threads, and leaves room for tables of `needed` bytes.
pub(super) fn start(workers: &Workers, needed: u128) -> Result<(), Error> {
    let started = workers.start(needed.try_into().unwrap_or(u64::MAX));
    started.map_err(|(threads, reason)| Error::Threads { threads, reason })
}
