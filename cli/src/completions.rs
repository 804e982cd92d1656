//! `fourmen completions`: a completion script for a shell.

use std::io::{self, Write};

use clap_complete::Shell;
use fourmen_console::exit::Status;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(fourmen completions bash)
  fourmen completions fish > ~/.config/fish/completions/fourmen.fish")]
pub struct Args {
    /// The shell to write it for
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> anyhow::Result<Status> {
    // The generator panics when a write fails, so it does not get the pipe itself.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "fourmen", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Success)
}
