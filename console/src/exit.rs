//! How the command ends: its exit statuses and its one-line errors.

use std::error::Error as _;
use std::ffi::OsString;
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

    pub fn of_error(error: &chess::Error) -> Self {
        if error.is_damage() {
            Self::Failed
        } else {
            Self::BadInput
        }
    }
}

/// Prints a subcommand's error, if it has one, and picks the exit status.
fn conclude(outcome: anyhow::Result<Status>) -> u8 {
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
    let cause = error.chain().find_map(|cause| cause.downcast_ref());
    cause.map_or(Status::BadInput, Status::of_error)
}

/// Reads a command line and runs it, or else prints what the argument parser has to say.
pub fn parse_and<T: clap::Parser>(
    arguments: &[OsString],
    run: impl FnOnce(T) -> anyhow::Result<Status>,
) -> u8 {
    conclude(match T::try_parse_from(arguments) {
        Ok(parsed) => run(parsed),
        Err(usage) if usage.source().is_some() => explain_usage(&usage),
        // The parser quotes arguments as they are, so it is shown them again as plain text.
        Err(usage) => {
            let plain = arguments
                .iter()
                .map(|it| terminal::printable(&it.to_string_lossy()));
            explain_usage(&T::try_parse_from(plain).err().unwrap_or(usage))
        }
    })
}

/// A bad value gets one line, like any bad input.
fn explain_usage(usage: &clap::Error) -> anyhow::Result<Status> {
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
    let printed = usage.print();
    match usage.use_stderr() {
        true => Ok(Status::BadInput),
        false => Ok(printed.map(|()| Status::Success)?),
    }
}

/// Runs a job that raises a status as it goes. If the reader closes the pipe, that status stands.
pub fn so_far(job: impl FnOnce(&mut Status) -> anyhow::Result<()>) -> anyhow::Result<Status> {
    let mut status = Status::Success;
    match job(&mut status) {
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ => Ok(status),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
