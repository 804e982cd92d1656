//! The `fourmen-judge` command: one module for each way of talking to a program.
//!
//! Nothing here is for other programs to call. The library is `fourmen-engine`.

mod claim;
mod diagnosis;
mod positions;
mod probe;
mod program;
mod report;
mod stream;
mod truth;
mod uci;

use std::ffi::OsString;

use clap::Parser;
use fourmen_console::exit::{self, Status};

/// Judge your chess solver, prober or engine against exact values.
#[derive(Parser)]
#[command(
    name = "fourmen-judge",
    version,
    after_help = "\
Examples:
  fourmen-judge probe --ending KRvK -- ./prober          a FEN in, a value out
  fourmen-judge probe --ending KRvKP --sample 5000 -- python3 glue.py
  fourmen-judge uci --ending KQvKR -- ./engine           games against perfect play
  fourmen-judge stream -- ./solver                       whole tables, as bytes
  fourmen-judge help probe                               more about one mode

Exit status: 0 the program is right, 1 it is not, 2 bad input."
)]
enum Mode {
    Probe(probe::Args),
    Uci(uci::Args),
    Stream(stream::Args),
}

/// Runs a command line, the program's name first, and gives the exit status.
#[doc(hidden)]
pub fn run(arguments: Vec<OsString>) -> u8 {
    exit::parse_and(&arguments, |mode| {
        match mode {
            Mode::Probe(args) => probe::run(&args),
            Mode::Uci(args) => uci::run(&args),
            Mode::Stream(args) => stream::run(&args),
        }
        .map(Status::of_check)
    })
}
