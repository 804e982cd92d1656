//! The gate and the other maintenance commands.
//!
//! A module may use only those declared above it; the `layers` check holds them to that.

// Unlike std's, these do not panic on a closed pipe, and they drop colours that are not wanted.
#[macro_use(eprintln, print, println)]
extern crate anstream;

// Machinery.
mod support;

mod gate;

mod snapshot;

mod game;

// What is checked.
mod chess;
mod chomp;
mod clients;
mod cluster;
mod judge;
mod release;

mod python;
mod source;
mod web;

// The commands, and the list of checks.
mod bless;
mod compatibility;
mod dist;
mod fuzz;
mod hook;
mod mutants;

mod checks;

mod verify;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use xshell::cmd;

/// The gate and the other maintenance commands.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Run one tier of the gate's checks; a merge needs --ci
    Verify(verify::Args),
    /// Update the snapshots with the rows that the reference confirms
    Bless(bless::Args),
    /// Compare a folder's tables with the published longest mates
    LongestMates(chess::stored::Stored),
    /// Compare a folder's tables with Syzygy's published histograms and totals
    Statistics(chess::stored::Stored),
    /// Have Fathom read a folder of Syzygy files, and compare its answers with the engine's
    Fathom(chess::fathom::Args),
    /// Read a folder of Syzygy files ourselves, and compare the answers with those of our tables
    Prober(chess::prober::Args),
    /// Measure speed and memory, beside other programs if given, and print Markdown
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Feed the readers of text and files with generated input
    Fuzz(fuzz::Args),
    /// Record a release's commands, names and files, for the `compatibility` check
    RecordRelease(compatibility::Args),
    /// Build the release archive, reproducibly, in target/dist
    Dist,
    /// Build the Python wheel in target/dist
    Wheel,
    /// Install the pre-push hook that runs the quick checks
    Hook,
    /// Count the small changes to the engine that the tests or the quick tier catch
    Mutants(mutants::Args),
    #[command(flatten)]
    Web(web::commands::Command),
}

fn main() -> ExitCode {
    run(Command::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> Result<ExitCode> {
    let status = |passed: bool| ExitCode::from(u8::from(!passed));
    match command {
        Command::Verify(args) => return verify::run(&args).map(status),
        Command::Bench { arguments } => return bench(&arguments).map(status),
        Command::Bless(args) => bless::run(&args, &checks::snapshots())?,
        Command::LongestMates(args) => chess::longest_mates::run(&args)?,
        Command::Statistics(args) => chess::statistics::run(&args)?,
        Command::Fathom(args) => chess::fathom::run(&args)?,
        Command::Prober(args) => chess::prober::run(&args)?,
        Command::Fuzz(args) => fuzz::run(&args)?,
        Command::RecordRelease(args) => compatibility::record(&args)?,
        Command::Dist => dist::run()?,
        Command::Wheel => python::wheel::run()?,
        Command::Web(command) => web::commands::run(command)?,
        Command::Hook => hook::run()?,
        Command::Mutants(args) => mutants::run(&args)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// The benchmark is a program of its own, since it must be a release build.
fn bench(arguments: &[OsString]) -> Result<bool> {
    let sh = xshell::Shell::new()?;
    let run = cmd!(
        sh,
        "cargo run --release --locked --package fourmen-bench -- {arguments...}"
    );
    Ok(std::process::Command::from(run).status()?.success())
}
