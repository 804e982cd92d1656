//! Keeps the caller's insta and proptest settings away from the gate.
//!
//! `INSTA_FORCE_PASS=1` and `PROPTEST_CASES=0`, among others, make a failing test pass. A running
//! process cannot safely change its own environment, so xtask starts itself again without them.

use std::env;
use std::ffi::OsString;
use std::process::Command;

use anyhow::{Context as _, Result};

/// What insta does with a snapshot that differs.
#[derive(Clone, Copy)]
pub enum Snapshots {
    Compare,
    Overwrite,
}

/// Returns once the only insta and proptest variables of this process are the gate's own.
pub fn pin(snapshots: Snapshots) -> Result<()> {
    let update = match snapshots {
        Snapshots::Compare => "no",
        Snapshots::Overwrite => "always",
    };
    // Setting these, where unsetting would do, also overrules an insta.yaml. Sorted by name.
    let wanted = [
        ("INSTA_FORCE_PASS", "0"),
        ("INSTA_OUTPUT", "none"),
        ("INSTA_UPDATE", update),
    ]
    .map(|(name, value)| (OsString::from(name), OsString::from(value)));
    let mut found: Vec<_> = env::vars_os()
        .filter(|(name, _)| steers_tests(name))
        .collect();
    found.sort();
    if found == wanted {
        return Ok(());
    }

    let mut command = Command::new(env::current_exe()?);
    for (name, _) in found {
        command.env_remove(name);
    }
    command.args(env::args_os().skip(1)).envs(wanted);
    Err(replace_process(&mut command)).context("cannot restart xtask in a clean environment")
}

fn steers_tests(name: &OsString) -> bool {
    let name = name.to_string_lossy();
    name.starts_with("INSTA_") || name.starts_with("PROPTEST_")
}

#[cfg(unix)]
fn replace_process(command: &mut Command) -> std::io::Error {
    std::os::unix::process::CommandExt::exec(command)
}

#[cfg(not(unix))]
fn replace_process(command: &mut Command) -> std::io::Error {
    match command.status() {
        Ok(status) => std::process::exit(status.code().unwrap_or(1)),
        Err(error) => error,
    }
}
