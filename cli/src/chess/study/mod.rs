//! `fourmen study`: are these endgame studies sound?

pub(super) mod check;
mod claim;
mod examiner;
mod finding;
pub(super) mod page;
mod stipulation;
mod tree;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use self::check::{Study, Verdict};
use self::stipulation::Given;
use super::heading::Heading;
use super::input::{self, Source};
use super::settings::Lookup;
use super::supply::{self, Supply};
use crate::exit::Status;
use crate::terminal::{self, printable};

/// Check endgame studies for soundness
///
/// For each study of a PGN file: does the stipulation hold, has the solver any other move that
/// would do, are the results right that the variations claim, and what refutes each try? Moves that
/// only lose time are told from real duals, and mutual zugzwangs are pointed out. The fifty-move rule
/// does not count.
///
/// The exit status is 1 if a study has a fault, and 2 if one could not be checked in full.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen study saavedra.pgn
  fourmen study --generate --skip-large collection.pgn --json
  fourmen study --stipulation draw --solver black - < ending.pgn")]
pub struct Args {
    /// PGN files; `-` is standard input
    #[arg(required = true, value_name = "PGN")]
    files: Vec<PathBuf>,
    /// Print one JSON object a study
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    given: Given,
    /// Let moves that have too many men or no table go unchecked without changing the exit status
    #[arg(long)]
    skip_large: bool,
    #[command(flatten)]
    supply: Supply,
    #[command(flatten)]
    lookup: Lookup,
}

pub fn run(args: &Args, arguments: &[OsString]) -> Result<Status> {
    let sources = Source::all(&args.files, args.supply.is_asked_for())?;
    args.supply.provide(&args.lookup, &|oracle| {
        input::for_each_game(&sources, &mut |_, _, game| {
            check::rehearse(game, oracle);
            Ok(())
        })
    })?;
    let (oracle, mut out) = (args.lookup.oracle(), terminal::verdict_stdout());
    let (mut status, mut verdicts) = (Status::Success, Vec::new());
    input::for_each_game(&sources, &mut |file, number, game| {
        let study = Study::of(Heading::new(file, number, game), game, args.given, &oracle);
        match args.json {
            true => terminal::write_json(&mut out, &study)?,
            false => page::write_study(&mut out, &study, args.files.len() > 1)?,
        }
        out.flush()?;
        if let Some(error) = &study.error {
            terminal::error(format_args!("{file}, study {number}: {error}"));
        }
        let has_fault = matches!(study.verdict, Verdict::Unsound | Verdict::Flawed);
        status = status.max(study.status).max(Status::of_check(!has_fault));
        if study.unchecked.moves() > 0 && !args.skip_large {
            status = Status::BadInput;
        }
        verdicts.push(study.verdict);
        Ok(())
    })?;
    let offer = supply::offer(&oracle, arguments)?;
    if args.json {
        offer.iter().for_each(terminal::note);
    } else {
        for line in [page::totals(&verdicts)].into_iter().chain(offer) {
            writeln!(out, "{}", printable(&line))?;
        }
    }
    out.flush()?;
    Ok(status)
}
