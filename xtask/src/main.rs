//! The gate and the other maintenance commands, one module each.

mod bench;
mod checks;
mod chess;
mod chomp;
mod environment;
mod game;
mod judge;
mod mutants;
mod property;
mod release;
mod shard;
mod snapshot;
mod tsv;
mod verify;
mod web;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

/// The gate and the other maintenance commands.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Run the gate: every check that a merge needs
    Verify(verify::Args),
    /// Update the snapshots with the rows that the reference confirms
    Bless(snapshot::bless::Args),
    /// Run your own chess solver on the battery, and show where it is wrong
    Judge(judge::Args),
    /// Compare a folder of five-man tables with the published longest mates
    LongestMates(chess::longest_mates::Args),
    /// Measure speed and memory, beside other programs if given, and print Markdown
    Bench(bench::Args),
    /// Build the release archive, reproducibly, in target/dist
    Dist,
    /// Install the pre-push hook that runs the quick checks
    Hook,
    /// Count the small changes to the engine that its tests notice
    Mutants(mutants::Args),
    #[command(flatten)]
    Web(web::Command),
}

fn main() -> ExitCode {
    run(Command::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Verify(args) => verify::run(&args),
        Command::Bless(args) => snapshot::bless::run(&args),
        Command::Judge(args) => judge::run(&args),
        Command::LongestMates(args) => chess::longest_mates::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Dist => release::dist::run().map(|()| ExitCode::SUCCESS),
        Command::Web(command) => web::run(command).map(|()| ExitCode::SUCCESS),
        Command::Hook => release::hook::run().map(|()| ExitCode::SUCCESS),
        Command::Mutants(args) => mutants::run(&args).map(|()| ExitCode::SUCCESS),
    }
}

/// Exit status 0 if `passed`, otherwise 1.
fn exit_status(passed: bool) -> ExitCode {
    ExitCode::from(u8::from(!passed))
}
