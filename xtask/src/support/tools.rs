//! Running other programs, and saying so when one is not there.

use std::fmt;
use std::path::Path;

use anyhow::{Context as _, Result, bail};
use xshell::{Cmd, Shell};

/// How much of a failed tool's output is shown, from each of its two streams.
const TAIL_LINES: usize = 60;

/// What this machine lacks, and how to get it. A check that ends in this error is a SKIP.
#[derive(Debug)]
pub struct Missing(String);

pub fn missing(advice: impl Into<String>) -> anyhow::Error {
    anyhow::Error::msg(Missing(advice.into()))
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub fn shell_in(folder: &Path) -> Result<Shell> {
    let sh = Shell::new()?;
    sh.change_dir(folder);
    // The user's own files would answer in place of what is under test.
    sh.set_var("SYZYGY_PATH", "");
    Ok(sh)
}

/// Runs `command` unseen and returns its standard output. If it fails, the error holds the end of
/// what it printed.
pub fn capture(command: Cmd<'_>) -> Result<String> {
    let shown = command.to_string();
    let output = command.quiet().ignore_status().output();
    let output = output.with_context(|| format!("cannot run `{shown}`"))?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    if !output.status.success() {
        let stderr = String::from_utf8_lossy(&output.stderr);
        let printed = [tail(&stdout), tail(&stderr)].concat().join("\n");
        bail!("`{shown}` failed ({})\n{printed}", output.status);
    }
    Ok(stdout.into_owned())
}

/// Whether `command` starts and succeeds: the way to ask if a tool is installed.
pub fn succeeds(command: Cmd<'_>) -> bool {
    capture(command).is_ok()
}

fn tail(text: &str) -> Vec<&str> {
    let lines: Vec<&str> = text.trim_end().lines().collect();
    lines[lines.len().saturating_sub(TAIL_LINES)..].to_vec()
}
