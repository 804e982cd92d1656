//! The `fourmen` command: one module a subcommand, each with an `Args` and a `run`.
//!
//! What is public here is no stable interface. The library is `fourmen-engine`.

mod chess;
mod chomp;
mod completions;

use std::ffi::OsString;
use std::io::{self, BufRead, IsTerminal};

use clap::{CommandFactory, Parser, Subcommand};
use fourmen_console::exit::{self, Status};

#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub use crate::chess::fuzzing;

/// Solve chess endings and Chomp exactly.
#[derive(Parser)]
#[command(
    name = "fourmen",
    version,
    after_help = "\
Examples:
  fourmen solve KBBK                          solve an ending and report on it
  fourmen probe '8/k1P5/8/1K6/8/8/8/8 w'      value a position and rank its moves
  fourmen review games.pgn                    find the mistakes in your endings
  fourmen study studies.pgn                   check studies and problems for cooks
  fourmen chomp 8x10                          solve a bar of Chomp
  fourmen help probe                          more about one command

Exit status: 0 success, 1 a check failed or a file is damaged, 2 bad input, or no answer
within the time, the memory and the tables at hand."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(chess::solve::Args),
    Probe(chess::probe::Args),
    Line(chess::line::Args),
    Review(chess::review::Args),
    Study(chess::study::Args),
    Pick(chess::pick::Args),
    Dataset(chess::dataset::Args),
    Uci(chess::uci::Args),
    Generate(chess::generate::Args),
    Tables(chess::tables::Args),
    Dump(chess::dump::Args),
    Chomp(chomp::Args),
    Completions(completions::Args),
}

/// Runs a command line, the program's name first, and gives the exit status.
#[doc(hidden)]
pub fn run(mut arguments: Vec<OsString>) -> u8 {
    if arguments.len() == 1 && is_spoken_to() {
        arguments.push("uci".into());
    }
    exit::parse_and(&arguments, |cli: Cli| dispatch(cli.command, &arguments))
}

/// Some GUIs cannot pass an argument. They show themselves by writing to a pipe.
fn is_spoken_to() -> bool {
    let mut input = io::stdin().lock();
    !input.is_terminal() && input.fill_buf().is_ok_and(|bytes| !bytes.is_empty())
}

fn dispatch(command: Command, arguments: &[OsString]) -> anyhow::Result<Status> {
    match command {
        Command::Solve(args) => chess::solve::run(&args),
        Command::Probe(args) => chess::probe::run(&args, arguments),
        Command::Line(args) => chess::line::run(&args),
        Command::Review(args) => chess::review::run(&args, arguments),
        Command::Study(args) => chess::study::run(&args, arguments),
        Command::Pick(args) => chess::pick::run(&args),
        Command::Dataset(args) => chess::dataset::run(&args),
        Command::Uci(args) => chess::uci::run(&args),
        Command::Generate(args) => chess::generate::run(&args),
        Command::Tables(args) => chess::tables::run(&args),
        Command::Dump(args) => chess::dump::run(&args),
        Command::Chomp(args) => chomp::run(&args),
        Command::Completions(args) => completions::run(&args, Cli::command()),
    }
}
