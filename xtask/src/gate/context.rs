//! What a running check can see and use.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Mutex;
use std::{fmt, iter, thread};

use anyhow::{Result, anyhow, ensure};
use indicatif::ProgressBar;
use serde::Serialize;

use super::progress::with_progress;
use crate::support::shard::Shard;
use crate::support::text::require_none;

/// Each tier includes the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    Quick,
    Default,
    Ci,
    Full,
}

impl Tier {
    pub const ALL: [Tier; 4] = [Tier::Quick, Tier::Default, Tier::Ci, Tier::Full];

    /// What it has that the tier before it lacks, in a few words.
    pub fn adds(self) -> &'static str {
        match self {
            Tier::Quick => "a short row for each part",
            Tier::Default => "the tests, the outside figures, larger rows, a double build",
            Tier::Ci => {
                "linters, type checkers, browser, Python, outside programs, every position on tiny boards"
            }
            Tier::Full => "double builds of all that ships, packages, the largest rows",
        }
    }
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Tier::Quick => "quick",
            Tier::Default => "default",
            Tier::Ci => "ci",
            Tier::Full => "full",
        })
    }
}

pub struct Context {
    /// The tier being run. A check may do more in a higher one.
    pub tier: Tier,
    pub shard: Shard,
    pub gaviota: Option<PathBuf>,
    /// Shown while the check runs. [`Context::each`] advances it.
    pub progress: ProgressBar,
}

impl Context {
    /// The quick tier, with no shard and no visible progress.
    pub fn quick() -> Self {
        Context {
            tier: Tier::Quick,
            shard: Shard::WHOLE,
            gaviota: None,
            progress: ProgressBar::hidden(),
        }
    }

    /// For commands outside the gate: runs `work` in the full tier, with progress labelled `name`.
    pub fn shown<R>(name: &str, work: impl FnOnce(&Context) -> R) -> R {
        with_progress(name, |progress| {
            work(&Context {
                tier: Tier::Full,
                progress,
                ..Context::quick()
            })
        })
    }

    /// Runs `task` on every item, on all cores, and returns the results in order. The error lists
    /// the failures of all items. No items is a failure too: nothing would have been checked.
    pub fn each<T: Sync, R: Send>(
        &self,
        items: &[T],
        task: impl Fn(&T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        self.progress.inc_length(items.len() as u64);
        gather(side_by_side(rayon::current_num_threads(), items, |item| {
            self.step(catch_panic(|| task(item)))
        }))
    }

    /// Like [`Context::each`], one item at a time: for tasks that are large or parallel themselves.
    pub fn each_in_turn<T, R>(
        &self,
        items: &[T],
        task: impl Fn(&T) -> Result<R>,
    ) -> Result<Vec<R>> {
        self.progress.inc_length(items.len() as u64);
        gather(items.iter().map(|item| self.step(task(item))).collect())
    }

    fn step<R>(&self, result: R) -> R {
        self.progress.inc(1);
        result
    }
}

/// Starts the items in order, and returns the results in order.
///
/// Plain threads: a rayon worker that waits inside one solve would start another item, and there
/// would be no bound on the tables in memory.
pub(super) fn side_by_side<T: Sync, R: Send>(
    threads: usize,
    items: &[T],
    task: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let mut results = Vec::from_iter(items.iter().map(|_| None));
    let queue = Mutex::new(items.iter().zip(&mut results));
    let next = || queue.lock().expect("taking an item cannot panic").next();
    thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                iter::from_fn(next).for_each(|(item, result)| *result = Some(task(item)))
            });
        }
    });
    results.into_iter().flatten().collect()
}

fn gather<R>(results: Vec<Result<R>>) -> Result<Vec<R>> {
    ensure!(!results.is_empty(), "there was nothing to check");
    let errors = results.iter().filter_map(|result| result.as_ref().err());
    require_none(errors.map(|error| format!("{error:#}")))?;
    results.into_iter().collect()
}

/// Turns a panic in `work` into an error, so that the remaining checks still run.
pub fn catch_panic<R>(work: impl FnOnce() -> Result<R>) -> Result<R> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|payload| Err(anyhow!("panicked: {}", panic_message(&*payload))))
}

fn panic_message(payload: &(dyn Any + Send)) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned
        .or_else(|| payload.downcast_ref::<&str>().copied())
        .unwrap_or("no message")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failures_are_listed_in_order_and_the_rest_counted() {
        let items = Vec::from_iter(0..20);
        let error = Context::quick().each(&items, |item| {
            ensure!(*item < 5, "item {item}");
            Ok(())
        });
        let message = error.unwrap_err().to_string();
        assert!(message.starts_with("item 5\nitem 6\n"), "{message}");
        assert!(message.ends_with("item 16\nand 3 more"), "{message}");
    }

    #[test]
    fn checking_nothing_is_a_failure() {
        assert!(Context::quick().each(&[0; 0], |_| Ok(())).is_err());
    }
}
