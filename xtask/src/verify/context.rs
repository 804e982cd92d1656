//! What a running check can see and use.

use std::path::PathBuf;
use std::sync::Mutex;
use std::{iter, thread};

use anyhow::{Result, bail, ensure};
use indicatif::ProgressBar;

use super::{Tier, catch_panic, with_progress};
use crate::shard::Shard;

/// How many failures of one check are spelled out.
const FAILURES_SHOWN: usize = 12;

pub struct Context {
    /// The tier being run. A check may do more in a higher one.
    pub tier: Tier,
    pub shard: Shard,
    pub gaviota: Option<PathBuf>,
    /// Shown while the check runs. [`Context::each`] advances it.
    pub progress: ProgressBar,
}

impl Context {
    /// A context with no shard and no visible progress.
    pub fn new(tier: Tier) -> Self {
        let progress = ProgressBar::hidden();
        progress.set_length(0);
        Context {
            tier,
            shard: Shard::WHOLE,
            gaviota: None,
            progress,
        }
    }

    /// For commands outside the gate: runs `work` in the full tier, with progress labelled `name`.
    pub fn shown<R>(name: &str, work: impl FnOnce(&Context) -> R) -> R {
        with_progress(name, |progress| {
            work(&Context {
                progress,
                ..Context::new(Tier::Full)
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
        // Plain threads: a rayon worker that waits inside one solve would start another item, and
        // there would be no bound on the tables in memory.
        let queue = Mutex::new(items.iter().enumerate());
        let next = || queue.lock().expect("taking an item cannot panic").next();
        let work = || -> Vec<_> {
            let done = |(place, item)| (place, self.step(catch_panic(|| task(item))));
            iter::from_fn(next).map(done).collect()
        };
        let mut results: Vec<_> = thread::scope(|scope| {
            let workers: Vec<_> = (0..rayon::current_num_threads())
                .map(|_| scope.spawn(work))
                .collect();
            workers
                .into_iter()
                .flat_map(|worker| worker.join().expect("panics are caught"))
                .collect()
        });
        results.sort_by_key(|&(place, _)| place);
        gather(results.into_iter().map(|(_, result)| result).collect())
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

fn gather<R>(results: Vec<Result<R>>) -> Result<Vec<R>> {
    ensure!(!results.is_empty(), "there was nothing to check");
    let errors = results.iter().filter_map(|result| result.as_ref().err());
    require_none(errors.map(|error| format!("{error:#}")))?;
    results.into_iter().collect()
}

/// Fails if there are any `problems`, listing the first few.
pub fn require_none(problems: impl IntoIterator<Item = String>) -> Result<()> {
    let mut problems: Vec<String> = problems.into_iter().collect();
    if problems.is_empty() {
        return Ok(());
    }
    if problems.len() > FAILURES_SHOWN {
        let more = problems.split_off(FAILURES_SHOWN).len();
        problems.push(format!("and {more} more"));
    }
    bail!(problems.join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failures_are_listed_in_order_and_the_rest_counted() {
        let items = Vec::from_iter(0..20);
        let error = Context::new(Tier::Quick).each(&items, |item| {
            ensure!(*item < 5, "item {item}");
            Ok(())
        });
        let message = error.unwrap_err().to_string();
        assert!(message.starts_with("item 5\nitem 6\n"), "{message}");
        assert!(message.ends_with("item 16\nand 3 more"), "{message}");
    }

    #[test]
    fn checking_nothing_is_a_failure() {
        assert!(Context::new(Tier::Quick).each(&[0; 0], |_| Ok(())).is_err());
    }
}
