//! How a [`Tablebase`](super::Tablebase) goes about its work. No option changes a value,
//! though one may leave it unknown.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use fourmen_kernel::layout::{Executor, STAGE_BLOCKS};
use fourmen_kernel::solver::Progress;
use fourmen_machine::simd::{Kernel, Simd};
use fourmen_machine::workers::Workers;
use fourmen_prover::Fault;
use fourmen_rules::Error;

use super::store::Folder;

const MAX_THREADS: usize = 1024;
const MAX_SEGMENTS: usize = 4096;

type Hook<T> = Arc<dyn Fn(&T) + Send + Sync>;

/// The settings of a [`Tablebase`](super::Tablebase).
///
/// ```
/// # use fourmen_engine::chess::{Options, Tablebase};
/// let tablebase = Tablebase::new(Options::default().threads(1).segments(8));
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Options {
    threads: Option<usize>,
    segments: Option<usize>,
    kernel: Option<Kernel>,
    pub(super) memory_limit: Option<u64>,
    pub(super) generate: Generate,
    pub(super) proof_time: Option<Duration>,
    pub(super) progress: Option<Hook<Progress>>,
    cancel: Option<Arc<AtomicBool>>,
    pub(super) folder: Option<Folder>,
    pub(super) syzygy: Vec<PathBuf>,
    pub(super) scratch_dir: Option<PathBuf>,
    pub(super) folder_failure: Option<Hook<Error>>,
    pub(super) smallest_parts: bool,
    pub(super) always_on_disk: bool,
    pub(super) solves_nothing: bool,
    pub(super) proves_all: bool,
    pub(super) prover_fault: Option<Fault>,
    segment_fault: bool,
}

impl Options {
    /// The threads that one solve uses, 1 to 1024. The default is one a core.
    pub fn threads(self, threads: usize) -> Options {
        Options {
            threads: Some(threads),
            ..self
        }
    }

    /// Cuts the index space into ranges, 1 to 4096, that meet only between rounds.
    pub fn segments(self, segments: usize) -> Options {
        Options {
            segments: Some(segments),
            ..self
        }
    }

    /// The instructions to solve with. The default is the fastest that the processor has.
    pub fn kernel(self, kernel: Kernel) -> Options {
        Options {
            kernel: Some(kernel),
            ..self
        }
    }

    /// The budget for all that the tablebase holds. What is cached is evicted to keep to it, and
    /// work that needs more by itself is refused. By default work may take all that is free, and
    /// the cache half of that.
    pub fn memory_limit(self, bytes: u64) -> Options {
        Options {
            memory_limit: Some(bytes),
            ..self
        }
    }

    /// Which missing tables a probe may solve. The default is [`Generate::Small`].
    pub fn generate(self, generate: Generate) -> Options {
        Options { generate, ..self }
    }

    /// The time for the proofs of one position, one line, one study or one game under review. All of it may
    /// go to the moves. With none, only tables answer.
    ///
    /// The default is [a minute](super::Allowance::USUAL_TIME), of which the moves get a part; for a game
    /// under review it is 15 seconds, and with [`Generate::Never`] none.
    pub fn proof_time(self, time: Duration) -> Options {
        Options {
            proof_time: Some(time),
            ..self
        }
    }

    /// Calls `hook` after every round of every solve, and now and then in the later
    /// [phases](crate::chess::Phase) of a large table and in a proof, from any thread. The hook must not call
    /// back into the tablebase.
    pub fn on_progress(self, hook: impl Fn(&Progress) + Send + Sync + 'static) -> Options {
        Options {
            progress: Some(Arc::new(hook)),
            ..self
        }
    }

    /// While `flag` is true, solves and proofs stop within a round, with [`Error::Cancelled`]. Finished tables
    /// are kept and still answer, and one that is being written is completed, unless it is too
    /// large for memory.
    ///
    /// [`Error::Cancelled`]: crate::chess::Error::Cancelled
    pub fn cancel_flag(self, flag: Arc<AtomicBool>) -> Options {
        Options {
            cancel: Some(flag),
            ..self
        }
    }

    /// Treats small tables with pawns as large ones: a slice a stage, and the result packed. For
    /// Syzygy's files, small sub-tables too are read back from the folder.
    #[cfg(feature = "faults")]
    pub fn smallest_parts(self) -> Options {
        Options {
            smallest_parts: true,
            ..self
        }
    }

    /// Ranks every position by proofs, with no table, and perhaps with a mistake in the prover.
    #[cfg(feature = "faults")]
    pub fn prove_all(self, prover_fault: Option<Fault>) -> Options {
        Options {
            proves_all: true,
            prover_fault,
            ..self
        }
    }

    /// Makes segments lose their share of a block that a cut runs through.
    #[cfg(feature = "faults")]
    pub fn plant_segment_fault(self) -> Options {
        Options {
            segment_fault: true,
            ..self
        }
    }

    /// The executor that these options ask for, or why there is none.
    pub(super) fn executor(&self) -> Result<Executor, String> {
        let check = |name: &str, given: Option<usize>, most: usize| match given {
            Some(n) if n == 0 || n > most => Err(format!("{name} must be 1 to {most}, not {n}")),
            _ => Ok(given),
        };
        for dir in &self.syzygy {
            let unreadable =
                |cause| format!("cannot list the Syzygy folder {}: {cause}", dir.display());
            dir.read_dir().map_err(unreadable)?;
        }
        let simd = self.kernel.map_or_else(|| Some(Simd::fastest()), Simd::new);
        Ok(Executor {
            workers: Workers::new(check("threads", self.threads, MAX_THREADS)?),
            simd: simd.ok_or("this processor lacks the chosen kernel")?,
            segments: check("segments", self.segments, MAX_SEGMENTS)?.unwrap_or(1),
            stage_blocks: if self.smallest_parts { 1 } else { STAGE_BLOCKS },
            cancel: self.cancel.clone(),
            segment_fault: self.segment_fault,
        })
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("threads", &self.threads)
            .field("segments", &self.segments)
            .field("kernel", &self.kernel)
            .field("memory_limit", &self.memory_limit)
            .field("generate", &self.generate)
            .field("proof_time", &self.proof_time)
            .finish_non_exhaustive()
    }
}

/// Which missing tables beyond four men a probe may solve. Smaller ones take moments and always may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Generate {
    /// None.
    Never,
    /// Those of a [small](super::Plan::is_small) job.
    #[default]
    Small,
    /// Those, and all of up to so many men.
    UpTo(usize),
    /// All.
    Always,
}
