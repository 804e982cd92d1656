//! The progress line of a solve.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use fourmen_engine::chess::{Board, Material, Metric, Options, Phase, Progress};
use indicatif::ProgressBar;

use crate::{terminal, words};

/// Solves shorter than this show nothing, where a bar would only flicker.
const PATIENCE: Duration = Duration::from_millis(150);

/// Off a terminal, as in a cluster's log, a table of six men or a proof gets a line this often.
const LOG_INTERVAL: Duration = Duration::from_secs(30);

/// Follows a tablebase's solves. It shows nothing between jobs.
#[derive(Clone, Default)]
pub struct Meter(Arc<Mutex<Option<Job>>>);

struct Job {
    started: Instant,
    bar: Option<ProgressBar>,
    /// The time at which the log gets its next line.
    next_line: Duration,
    /// The endings that the job has worked on so far.
    seen: Vec<(Material, Board, Metric)>,
}

impl Meter {
    pub fn attach(&self, options: Options) -> Options {
        let (meter, is_terminal) = (self.clone(), io::stderr().is_terminal());
        options.on_progress(move |progress| {
            if is_terminal {
                meter.job().get_or_insert_with(Job::new).show(progress);
            } else if progress.material.men() > 5 || is_of_proof(progress) {
                meter.job().get_or_insert_with(Job::new).log(progress);
            }
        })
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
            next_line: LOG_INTERVAL,
            seen: Vec::new(),
        }
    }

    fn show(&mut self, progress: &Progress) {
        let table = (progress.material, progress.board, progress.metric);
        if !self.seen.contains(&table) && !is_of_proof(progress) {
            self.seen.push(table);
        }
        if self.started.elapsed() < PATIENCE {
            return;
        }
        let bar = self
            .bar
            .get_or_insert_with(|| terminal::progress("{spinner} {elapsed} {wide_msg}"));
        bar.set_message(match is_of_proof(progress) {
            true => describe(progress),
            false => format!("table {}: {}", self.seen.len(), describe(progress)),
        });
    }

    fn log(&mut self, progress: &Progress) {
        let elapsed = self.started.elapsed();
        if elapsed >= self.next_line {
            self.next_line = elapsed + LOG_INTERVAL;
            terminal::log_progress(format_args!(
                "{}, {}",
                words::duration(elapsed),
                describe(progress)
            ));
        }
    }
}

fn is_of_proof(progress: &Progress) -> bool {
    matches!(progress.phase, Phase::Proving | Phase::Auditing)
}

fn describe(progress: &Progress) -> String {
    let Progress {
        material,
        board,
        metric,
        rounds,
        ..
    } = *progress;
    let done = (progress.percent).map_or(String::new(), |percent| format!(", {percent}%"));
    let (found, deepest) = (
        metric.rule().map_or("mates", |_| "distances to zeroing"),
        progress.deepest.unwrap_or(0),
    );
    match progress.phase {
        Phase::Solving => format!(
            "solving {material} on {board}{done}: round {rounds}, {found} to {deepest} plies"
        ),
        Phase::Proving => format!("proving a position of {material}{done} of the time allowed"),
        Phase::Auditing => format!("auditing the proof of a position of {material}"),
        Phase::Fingerprinting => format!("fingerprinting {material} on {board}{done}"),
        _ => format!("writing {material} on {board}{done}"),
    }
}
