//! `fourmen probe`: the value of a position and of its every move.

mod answer;
mod batch;
pub(super) mod check;
pub(super) mod claims;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use fourmen_engine::chess::FiftyMoves;
use fourmen_engine::chess::input::Entry;

use self::check::Checker;
use self::claims::Strictness;
use super::oracle::Oracle;
use super::settings::{Clock, Lookup};
use super::supply::Supply;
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
  fourmen probe --file suite.epd --check     are its dm and bm right?
  fourmen probe --file suite.epd --check --complete --skip-large --generate")]
pub struct Args {
    /// FEN, EPD or the address of a Lichess analysis board
    #[arg(required_unless_present = "file", conflicts_with = "file")]
    fen: Vec<String>,
    /// Read FEN or EPD lines, or CSV or TSV with a `fen` column; `-` is standard input
    #[arg(long, short)]
    file: Option<PathBuf>,
    /// Compare the EPD claims `dm`, `bm`, `am`, `dtm`, `result`, `wdl` and `dtz` with the truth; exit 1 if one is wrong
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    strictness: Strictness,
    /// In a file, skip and count the positions that have too many men or no table
    #[arg(long)]
    skip_large: bool,
    /// Print JSON, with the field names of the Lichess tablebase API
    #[arg(long)]
    json: bool,
    /// Give the distance to zeroing of the position and of every move
    #[arg(long, conflicts_with = "no_fifty")]
    fifty: bool,
    #[command(flatten)]
    supply: Supply,
    #[command(flatten)]
    clock: Clock,
    #[command(flatten)]
    lookup: Lookup,
}

pub fn run(args: &Args, arguments: &[OsString]) -> Result<Status> {
    if let Some(path) = args.file() {
        return batch::run(path, args, arguments);
    }
    let entry = input::entry(&args.fen)?;
    args.supply
        .provide(&args.lookup, &|oracle| args.rehearse(&entry, oracle))?;
    probe_one(&entry, &args.lookup.oracle(), args)
}

impl Args {
    /// The text obeys the rule. JSON and checks go by pure mates, unless a flag or a claim brings it in.
    fn fifty_for(&self, entry: &Entry) -> FiftyMoves {
        let Clock { no_fifty, length } = &self.clock;
        let is_claimed = self.check && !no_fifty && claims::speaks_of_the_rule(entry);
        if self.fifty {
            FiftyMoves::Measure(length.rule())
        } else if !self.json && !self.check {
            self.clock.fifty()
        } else if length.is_given() || is_claimed {
            FiftyMoves::Measure(length.rule())
        } else {
            FiftyMoves::Ignore
        }
    }

    fn checker(&self) -> Option<Checker> {
        self.check.then(|| Checker::new(self.json, self.strictness))
    }

    /// Asks the oracle all that the answer will. Any error is for the answer to report.
    fn rehearse(&self, entry: &Entry, oracle: &Oracle) -> Result<()> {
        let Ok(ranking) = oracle.rank(&entry.game(), self.fifty_for(entry)) else {
            return Ok(());
        };
        if let Some(mut checker) = self.checker() {
            let _ = checker.check(&mut io::sink(), 1, entry, &ranking, oracle);
        }
        caveats::name_missing_tables(entry, &ranking, oracle)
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
    let mut out = terminal::verdict_stdout();
    let status = if let Some(mut checker) = args.checker() {
        checker.check(&mut out, 1, entry, &ranking, oracle)?;
        checker.finish(&mut out, 0)?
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
