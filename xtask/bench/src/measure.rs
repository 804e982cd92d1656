//! Times whole processes.

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;
use wait4::Wait4;

/// One finished process.
#[derive(Debug)]
pub struct Run {
    pub cost: Cost,
    /// On all cores together, in the program and in the system.
    pub cpu: Duration,
    pub stdout: String,
}

/// What a process took, or several of them.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// From before it started until it was gone.
    pub wall: Duration,
    /// Its largest resident set.
    pub peak_bytes: u64,
}

impl Cost {
    /// Of repeats: the median time, and the highest peak.
    pub fn typical(repeats: &[Cost]) -> Cost {
        Cost {
            wall: median(repeats.iter().map(|cost| cost.wall)),
            ..Cost::total(repeats)
        }
    }

    /// Of processes that run in turn: the sum of the times, and the highest peak.
    pub fn total(parts: &[Cost]) -> Cost {
        Cost {
            wall: parts.iter().map(|cost| cost.wall).sum(),
            peak_bytes: parts.iter().map(|cost| cost.peak_bytes).max().unwrap_or(0),
        }
    }
}

/// Runs `command` to its end. A failed run is an error, never a fast time.
pub fn run(command: &mut Command) -> Result<Run> {
    run_allowing(command, 0)
}

/// The same for a command that may also end with this `status`.
pub fn run_allowing(command: &mut Command, status: i32) -> Result<Run> {
    // Files, so that the child never waits for us to empty a pipe.
    let (stdout, stderr) = (NamedTempFile::new()?, NamedTempFile::new()?);
    command.stdin(Stdio::null());
    command.stdout(stdout.reopen()?).stderr(stderr.reopen()?);
    let start = Instant::now();
    let child = command.spawn();
    let end = child
        .with_context(|| format!("cannot run {command:?}"))?
        .wait4()?;
    let wall = start.elapsed();
    ensure!(
        end.status.success() || end.status.code() == Some(status),
        "{command:?} failed ({})\n{}",
        end.status,
        fs::read_to_string(stderr)?.trim_end()
    );
    Ok(Run {
        cost: Cost {
            wall,
            peak_bytes: end.rusage.maxrss,
        },
        cpu: end.rusage.utime + end.rusage.stime,
        stdout: fs::read_to_string(stdout)?,
    })
}

/// The middle time, or the mean of the middle two.
pub fn median(times: impl IntoIterator<Item = Duration>) -> Duration {
    let mut times: Vec<Duration> = times.into_iter().collect();
    times.sort_unstable();
    (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2
}

/// The wall time of `work(0)` to `work(threads - 1)` running at once.
pub fn on_threads(threads: usize, work: impl Fn(usize) + Sync) -> Duration {
    let start = Instant::now();
    std::thread::scope(|scope| {
        for thread in 0..threads {
            let work = &work;
            scope.spawn(move || work(thread));
        }
    });
    start.elapsed()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_ignores_an_outlier() {
        let of = |seconds: &[u64]| median(seconds.iter().copied().map(Duration::from_secs));
        assert_eq!(of(&[90, 1, 2]), Duration::from_secs(2));
        assert_eq!(of(&[90, 1, 2, 4]), Duration::from_secs(3));
    }

    #[test]
    fn a_run_has_its_output_and_memory() {
        let run = run(Command::new("cargo").arg("--version")).unwrap();
        assert!(run.stdout.starts_with("cargo "));
        assert!(run.cost.peak_bytes > 1_000_000);
    }

    #[test]
    fn a_failed_run_is_not_a_time() {
        let error = run(Command::new("cargo").arg("--nonsense")).unwrap_err();
        assert!(error.to_string().contains("unexpected argument"), "{error}");
    }
}
