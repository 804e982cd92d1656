//! How the command ends: its exit statuses and its one-line errors.

use std::io;
use std::process::ExitCode;

use clap::error::ErrorKind;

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

/// Prints a subcommand's error, if it has one, and picks the exit status.
pub fn conclude(outcome: anyhow::Result<Status>) -> ExitCode {
    let status = match outcome {
        Ok(status) => status,
        // The reader has all it wants, as in `fourmen dump KQK | head`.
        Err(error) if is_closed_pipe(&error) => Status::Success,
        Err(error) => {
            terminal::error(format_args!("{error:#}"));
            Status::BadInput
        }
    };
    ExitCode::from(status as u8)
}

/// Prints what the argument parser has to say. A bad value gets one line, like any bad input.
pub fn explain_usage(usage: &clap::Error) -> anyhow::Result<Status> {
    if let (ErrorKind::ValueValidation, Some(line)) =
        (usage.kind(), usage.to_string().lines().next())
    {
        anyhow::bail!("{}", line.trim_start_matches("error: "));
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
