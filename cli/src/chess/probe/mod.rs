//! `fourmen probe`: the value of a position and of its every move.

mod answer;
mod batch;
pub(super) mod check;
mod claims;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use fourmen_engine::chess::FiftyMoves;
use fourmen_engine::chess::input::Entry;

use super::oracle::Oracle;
use super::settings::{Clock, Lookup};
use super::{caveats, input};
use crate::exit::Status;
use crate::terminal;

/// Give the value of a position and rank its moves
///
/// The text obeys the fifty-move rule, from the FEN's clock. JSON and `--check` go by pure mates
/// unless `--fifty` is given.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen probe '8/8/8/4k3/8/8/8/KBN5 w - - 0 1'
  fourmen probe 3k/4/4/KR2 b                 a FEN gives its own board
  fourmen probe https://lichess.org/analysis/8/k1P5/8/1K6/8/8/8/8_w_-_-_0_1
  fourmen probe --fifty --json '8/8/8/4k3/8/8/8/KBN5 w - - 60 90'
  fourmen probe --file positions.csv --json  one JSON object a line
  fourmen probe --file suite.epd --check     are its dm and bm right?")]
pub struct Args {
    /// FEN, EPD or the address of a Lichess analysis board
    #[arg(required_unless_present = "file", conflicts_with = "file")]
    fen: Vec<String>,
    /// Read FEN or EPD lines, or CSV or TSV with a `fen` column; `-` is standard input
    #[arg(long, short)]
    file: Option<PathBuf>,
    /// Compare the EPD claims `dm`, `bm`, `am`, `wdl` and `dtz` with the truth; exit 1 if one is wrong
    #[arg(long)]
    check: bool,
    /// With --check: count every move that keeps the result as best, however slow, and let a
    /// `dtz` be one ply short, as Syzygy rounds it
    #[arg(long, requires = "check")]
    lenient: bool,
    /// Print JSON, with the field names of the Lichess tablebase API
    #[arg(long)]
    json: bool,
    /// Give the distance to zeroing of the position and of every move
    #[arg(long, conflicts_with = "no_fifty")]
    fifty: bool,
    #[command(flatten)]
    clock: Clock,
    #[command(flatten)]
    lookup: Lookup,
}

pub fn run(args: &Args) -> Result<Status> {
    let oracle = args.lookup.oracle();
    if let Some(path) = args.file() {
        return batch::run(path, &oracle, args);
    }
    let entry = input::entry(&args.fen)?;
    probe_one(&entry, &oracle, args)
}

impl Args {
    fn fifty_for(&self, entry: &Entry) -> FiftyMoves {
        let (length, is_text) = (&self.clock.length, !self.json && !self.check);
        let is_implied = length.is_given() || self.check && claims::speaks_of_the_rule(entry);
        if self.fifty || !is_text && !self.clock.no_fifty && is_implied {
            FiftyMoves::Measure(length.rule())
        } else if is_text {
            self.clock.fifty()
        } else {
            FiftyMoves::Ignore
        }
    }

    /// The file to read, be it given with `--file` or in place of the FEN.
    fn file(&self) -> Option<&Path> {
        match &self.fen[..] {
            [only] if only == "-" || Path::new(only).is_file() => Some(Path::new(only)),
            _ => self.file.as_deref(),
        }
    }
}

fn probe_one(entry: &Entry, oracle: &Oracle, args: &Args) -> Result<Status> {
    let ranking = oracle.rank(&entry.game(), args.fifty_for(entry))?;
    let mut out = terminal::stdout();
    let status = if args.check {
        let mut checker = check::Checker::new(args.json, args.lenient);
        checker.check(&mut out, 1, entry, &ranking, oracle)?;
        checker.finish(&mut out)?
    } else if args.json {
        answer::write_json(&mut out, &ranking)?;
        Status::Success
    } else {
        answer::write_page(&mut out, &ranking)?;
        Status::Success
    };
    out.flush()?;
    caveats::Tally::new(oracle, args.clock.no_fifty).note(None, entry, &ranking)?;
    Ok(status)
}
