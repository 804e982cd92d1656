//! Signs of life from long work: a bar on a terminal, a line now and then in a log.

use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

const LOG_INTERVAL: Duration = Duration::from_secs(30);
const TICK: Duration = Duration::from_millis(200);

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Runs `print` with the bars out of the way.
pub fn above_progress(print: impl FnOnce()) {
    BARS.suspend(print);
}

/// Runs `work` with a progress bar labelled `name` on standard error, and clears it afterwards.
pub fn with_progress<R>(name: &str, work: impl FnOnce(ProgressBar) -> R) -> R {
    let style = ProgressStyle::with_template("{spinner}     {prefix} {elapsed} {msg}");
    let bar = BARS
        .add(ProgressBar::new(0))
        .with_style(style.expect("the template is valid"))
        .with_prefix(name.to_owned());
    let (running, finished) = mpsc::channel::<()>();
    let result = thread::scope(|scope| {
        let watched = &bar;
        scope.spawn(move || {
            let interval = if watched.is_hidden() {
                LOG_INTERVAL
            } else {
                TICK
            };
            while finished.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                show(name, watched);
            }
        });
        let _running = running;
        work(bar.clone())
    });
    bar.finish_and_clear();
    BARS.remove(&bar);
    result
}

fn show(name: &str, bar: &ProgressBar) {
    let steps = match bar.length() {
        Some(length @ 1..) => format!("{} of {length} done", bar.position()),
        _ => "running".to_owned(),
    };
    if bar.is_hidden() {
        eprintln!("      {name}: {steps} after {} s", bar.elapsed().as_secs());
    } else {
        bar.set_message(steps);
    }
}
