//! The `fourmen` command: one module a subcommand, each with an `Args` and a `run`.

mod completions;
pub mod exit;
pub mod terminal;
pub mod words;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::exit::Status;

/// Solve chess endings and Chomp exactly.
#[derive(Parser)]
#[command(name = "fourmen", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let outcome = match Cli::try_parse() {
        Ok(cli) => run(cli.command),
        Err(usage) => exit::explain_usage(&usage),
    };
    exit::conclude(outcome)
}

fn run(command: Command) -> anyhow::Result<Status> {
    match command {
        Command::Completions(args) => completions::run(&args),
    }
}
