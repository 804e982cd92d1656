//! What may be spent on proofs.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use fourmen_rules::Move;

/// What may be spent on the proofs of one question, or of several: its clones draw on the same amount.
/// Only the search for a proof counts, and not the solve of a table or the wait for another thread.
///
/// ```
/// # use std::time::Duration;
/// # use fourmen_engine::chess::{Allowance, Extent, FiftyMoves, Source, Tablebase, Wdl, input::Entry};
/// let game = "4k3/7R/r7/3KP3/8/8/8/8 b".parse::<Entry>()?.game();
/// let allowance = Allowance::new(Duration::from_secs(30)).extent(Extent::Position);
/// let value = Tablebase::default().rank_within(&game, FiftyMoves::default(), &allowance)?.value;
/// assert_eq!((value.category(), value.source), (Some(Wdl::Draw), Source::Proof));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Allowance {
    /// In microseconds, or in units of work.
    amount: u64,
    pub(super) is_work: bool,
    spent: Arc<AtomicU64>,
    pub(crate) extent: Extent,
    /// The work that may still be done, whatever else is left.
    pub(super) cap: Option<Arc<AtomicU64>>,
    stop: Option<Arc<AtomicBool>>,
}

/// How much of a ranking is to be proved. The position always comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extent {
    /// Its result, and one move that keeps it. Tables still value every move, but no time goes into
    /// finding the most testing of those that draw.
    Position,
    /// The same, and the move is one to play. In a win it makes progress, even where Syzygy's files have only
    /// the result, and in a draw it is the most testing.
    Play,
    /// Then this move.
    Move(Move),
    /// Then the other moves, for a few times as long.
    SomeMoves,
    /// Then the other moves, for all that is left.
    AllMoves,
}

impl Allowance {
    /// What a position gets unless [the options](super::Options::proof_time) say otherwise.
    pub const USUAL_TIME: Duration = Duration::from_secs(60);

    /// So much time, for [all the moves](Extent::AllMoves).
    pub fn new(time: Duration) -> Allowance {
        Allowance {
            is_work: false,
            ..Allowance::of_work(time.as_micros().try_into().unwrap_or(u64::MAX))
        }
    }

    /// One with which only tables answer.
    pub fn none() -> Allowance {
        Allowance::new(Duration::ZERO)
    }

    /// So many units of work, of which two cores do about 100 million a second. From the same tables and
    /// within the same memory they give the same proofs on every machine, with any number of threads.
    pub fn of_work(units: u64) -> Allowance {
        Allowance {
            amount: units,
            is_work: true,
            spent: Arc::default(),
            extent: Extent::AllMoves,
            cap: None,
            stop: None,
        }
    }

    /// The same amount, for more or less of a ranking.
    pub fn extent(&self, extent: Extent) -> Allowance {
        Allowance {
            extent,
            ..self.clone()
        }
    }

    /// Once `flag` is true, the answer is what has been proved by then.
    pub fn stop_flag(self, flag: Arc<AtomicBool>) -> Allowance {
        Allowance {
            stop: Some(flag),
            ..self
        }
    }

    /// Whether it allows no proof at all, and never did.
    pub fn is_none(&self) -> bool {
        self.amount == 0
    }

    /// What has been spent, in microseconds or in units of work.
    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    /// What is left but for one of so many `parts`, so that a hard question does not starve the rest.
    pub(crate) fn sparing(&self, parts: u64) -> Allowance {
        Allowance {
            amount: self.amount - self.left() / parts,
            ..self.clone()
        }
    }

    /// For all the moves, but with only so much `work` in all.
    pub(crate) fn capped(&self, work: u64) -> Allowance {
        Allowance {
            cap: Some(Arc::new(work.into())),
            ..self.extent(Extent::AllMoves)
        }
    }

    pub(super) fn left(&self) -> u64 {
        self.amount.saturating_sub(self.spent())
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|it| it.load(Relaxed))
    }

    /// How much of it is gone, once `more` is.
    pub(super) fn percent_with(&self, more: u64) -> u8 {
        ((self.spent() + more).saturating_mul(100) / self.amount.max(1)).min(100) as u8
    }

    pub(super) fn charge(&self, amount: u64) {
        self.spent.fetch_add(amount, Relaxed);
    }
}
