//! Where the checkout is, and how to run tools in it.

use std::env;
use std::path::PathBuf;

use anyhow::{Context as _, Result, bail};
use xshell::{Cmd, Shell};

/// How much of a failed tool's output is shown, from each of its two streams.
const TAIL_LINES: usize = 60;

/// The root of the checkout.
pub fn root() -> PathBuf {
    // Cargo's run-time value comes first: checkouts may share one target folder.
    let mut folder: PathBuf = env::var_os("CARGO_MANIFEST_DIR")
        .map_or_else(|| env!("CARGO_MANIFEST_DIR").into(), PathBuf::from);
    folder.pop();
    folder
}

/// Cargo's target folder.
pub fn target_dir() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// A shell that starts in the root of the checkout.
pub fn shell() -> Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(root());
    Ok(shell)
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
