//! The line that says where the figures were taken.

use std::{env, fs, thread};

pub fn describe(repeats: usize) -> String {
    let processor = processor().unwrap_or_else(|| env::consts::ARCH.to_owned());
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    let load = load.split_whitespace().next().unwrap_or("unknown");
    format!(
        "fourmen {} on {processor}, {cores} cores, {}; load average at the start: {load}. \
         Runs of each measurement: {repeats}.",
        env!("CARGO_PKG_VERSION"),
        env::consts::OS,
    )
}

fn processor() -> Option<String> {
    let text = fs::read_to_string("/proc/cpuinfo").ok()?;
    let line = text.lines().find(|line| line.starts_with("model name"))?;
    Some(line.split_once(':')?.1.trim().to_owned())
}
