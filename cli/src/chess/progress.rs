//! The progress line of a solve.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use fourmen_engine::chess::{Board, Material, Metric, Options, Progress};
use indicatif::ProgressBar;

use crate::terminal;

/// Solves shorter than this show nothing, where a bar would only flicker.
const PATIENCE: Duration = Duration::from_millis(150);

/// Follows a tablebase's solves. It shows nothing off a terminal or between jobs.
#[derive(Clone, Default)]
pub struct Meter(Arc<Mutex<Option<Job>>>);

struct Job {
    started: Instant,
    bar: Option<ProgressBar>,
    /// The endings that the job has worked on so far.
    seen: Vec<(Material, Board, Metric)>,
}

impl Meter {
    pub fn attach(&self, options: Options) -> Options {
        if !io::stderr().is_terminal() {
            return options;
        }
        let meter = self.clone();
        options.on_progress(move |progress| meter.job().get_or_insert_with(Job::new).show(progress))
    }

    /// Takes the line off the screen.
    pub fn clear(&self) {
        *self.job() = None;
    }

    fn job(&self) -> MutexGuard<'_, Option<Job>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Job {
    fn new() -> Self {
        Self {
            started: Instant::now(),
            bar: None,
            seen: Vec::new(),
        }
    }

    fn show(&mut self, progress: &Progress) {
        let Progress {
            material,
            board,
            metric,
            rounds,
            ..
        } = *progress;
        if !self.seen.contains(&(material, board, metric)) {
            self.seen.push((material, board, metric));
        }
        if self.started.elapsed() < PATIENCE {
            return;
        }
        let bar = self
            .bar
            .get_or_insert_with(|| terminal::progress("{spinner} {elapsed} {wide_msg}"));
        let (table, deepest) = (self.seen.len(), progress.deepest.unwrap_or(0));
        let found = metric.rule().map_or("mates", |_| "distances to zeroing");
        bar.set_message(format!(
            "solving {material} on {board} (table {table}): round {rounds}, {found} to {deepest} plies"
        ));
    }
}
