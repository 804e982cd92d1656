//! How a [`Tablebase`](super::Tablebase) goes about its work. No option changes a value.

use std::fmt;
#[cfg(feature = "store")]
use std::path::PathBuf;
use std::sync::Arc;

use crate::chess::rules::{Board, Material};
use crate::simd::Kernel;

type ProgressHook = Arc<dyn Fn(&Progress) + Send + Sync>;

/// The settings of a [`Tablebase`](super::Tablebase).
///
/// ```
/// # use fourmen_engine::chess::{Options, Tablebase};
/// let tablebase = Tablebase::new(Options::default().threads(1).segments(8));
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Options {
    pub(crate) threads: Option<usize>,
    pub(crate) segments: Option<usize>,
    pub(crate) kernel: Option<Kernel>,
    pub(crate) memory_limit: Option<u64>,
    pub(crate) generate: Generate,
    pub(crate) progress: Option<ProgressHook>,
    #[cfg(feature = "store")]
    pub(crate) dir: Option<PathBuf>,
    pub(crate) segment_fault: bool,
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

    /// Refuses work that needs more bytes than this. The default is what the machine has free.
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

    /// Calls `hook` after every round of every solve, from any thread. The hook must not call
    /// back into the tablebase.
    pub fn on_progress(self, hook: impl Fn(&Progress) + Send + Sync + 'static) -> Options {
        Options {
            progress: Some(Arc::new(hook)),
            ..self
        }
    }

    /// Reads tables from this folder, and keeps five-man tables there with their sub-tables.
    /// Without it no file is touched.
    #[cfg(feature = "store")]
    pub fn dir(self, dir: impl Into<PathBuf>) -> Options {
        Options {
            dir: Some(dir.into()),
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
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Options {
            threads,
            segments,
            kernel,
            memory_limit,
            generate,
            ..
        } = self;
        f.debug_struct("Options")
            .field("threads", threads)
            .field("segments", segments)
            .field("kernel", kernel)
            .field("memory_limit", memory_limit)
            .field("generate", generate)
            .finish_non_exhaustive()
    }
}

/// Which missing tables of five men a probe may solve. Smaller ones take moments and always may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Generate {
    /// None.
    Never,
    /// Those of a [small](super::Plan::is_small) job.
    #[default]
    Small,
    /// All.
    Always,
}

/// How far the solve of one table has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The ending being solved, which may be a sub-table of the one asked for.
    pub material: Material,
    /// Its board.
    pub board: Board,
    /// Rounds finished.
    pub rounds: u64,
    /// The distance that the last round settled. It starts again at 0 for Black's wins.
    pub plies: u16,
    /// The largest distance found so far.
    pub deepest: Option<u16>,
    /// Operations so far: see [`Report::operations`](super::Report::operations).
    pub operations: u64,
}
