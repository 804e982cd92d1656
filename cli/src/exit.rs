//! How the command ends: its exit statuses and its one-line errors.

use std::error::Error;
use std::io;

use anyhow::bail;
use clap::error::ContextKind;
use fourmen_engine::chess;

use crate::terminal;

/// The exit statuses. Of two, the greater one is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    /// A check failed or a file is damaged.
    Failed = 1,
    /// The request cannot be met as it stands.
    BadInput = 2,
}

impl Status {
    pub fn of_check(passed: bool) -> Self {
        if passed { Self::Success } else { Self::Failed }
    }
}

/// Prints a subcommand's error, if it has one, and picks the exit status.
pub fn conclude(outcome: anyhow::Result<Status>) -> u8 {
    let status = match outcome {
        Ok(status) => status,
        // The reader has all it wants, as in `fourmen dump KQK | head`.
        Err(error) if is_closed_pipe(&error) => Status::Success,
        Err(error) => {
            terminal::error(format_args!("{error:#}"));
            status_of(&error)
        }
    };
    status as u8
}

pub fn status_of(error: &anyhow::Error) -> Status {
    let is_damage =
        |cause: &(dyn Error + 'static)| cause.downcast_ref().is_some_and(chess::Error::is_damage);
    if error.chain().any(is_damage) {
        Status::Failed
    } else {
        Status::BadInput
    }
}

/// Prints what the argument parser has to say. A bad value gets one line, like any bad input.
pub fn explain_usage(usage: &clap::Error) -> anyhow::Result<Status> {
    // The engine's errors quote the value themselves.
    if let Some(cause) = usage.source().filter(|cause| cause.is::<chess::Error>()) {
        bail!("{cause}");
    }
    if let (Some(cause), Some(flag), Some(value)) = (
        usage.source(),
        usage.get(ContextKind::InvalidArg),
        usage.get(ContextKind::InvalidValue),
    ) {
        bail!("invalid value '{value}' for '{flag}': {cause}");
    }
    usage.print()?;
    Ok(if usage.use_stderr() {
        Status::BadInput
    } else {
        Status::Success
    })
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
