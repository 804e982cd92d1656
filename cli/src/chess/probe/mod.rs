//! `fourmen probe`: the value of a position and of its every move.

mod answer;
mod batch;
pub(super) mod check;
pub(super) mod claims;
mod variation;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use fourmen_console::exit::Status;
use fourmen_console::lookup::Lookup;
use fourmen_console::oracle::Oracle;
use fourmen_console::source::DialectFlags;
use fourmen_console::terminal;
use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{Answer, Ranking};

use self::check::Checker;
use self::claims::Strictness;
use super::input;
use super::settings::Clock;
use super::supply::Supply;

/// Give the value of a position and rank its moves
///
/// Its rights to castle count, and so do the FEN's fifty-move clock and the repetitions among any
/// `moves` after it. A result that is unknown for want of a table gives the exit status 2.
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
    /// Read FEN or EPD lines, CSV or TSV with a `fen` column, or Lichess puzzles, plain or as .zst,
    /// .bz2, .gz or .zip; `-` is standard input
    #[arg(long, short)]
    file: Option<PathBuf>,
    #[command(flatten)]
    dialect: DialectFlags,
    /// Compare the EPD claims `dm`, `bm`, `am`, `pm`, `pv`, `ce`, `dtm`, `result`, `wdl` and `dtz`, or
    /// a puzzle's solution, with the truth; exit 1 if one is wrong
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
    let entry = input::entry(&args.fen, args.dialect.get().letters)?;
    let oracle = (args.supply).oracle(&args.lookup, &|oracle| args.rehearse(&entry, oracle))?;
    probe_one(&entry, &oracle, args)
}

impl Args {
    fn rank(&self, entry: &Entry, oracle: &Oracle) -> Result<Ranking> {
        let is_measured = self.fifty || self.json && self.clock.length.is_given();
        oracle.rank(&entry.game(), self.clock.measuring(is_measured))
    }

    fn checker(&self) -> Option<Checker> {
        self.check.then(|| Checker::new(self.json, self.strictness))
    }

    /// Asks the oracle all that the answer will. Any error is for the answer to report.
    fn rehearse(&self, entry: &Entry, oracle: &Oracle) -> Result<()> {
        let Ok(ranking) = self.rank(entry, oracle) else {
            return Ok(());
        };
        if let Some(mut checker) = self.checker() {
            let _ = checker.check(&mut io::sink(), 1, entry, &ranking, oracle);
        }
        lack(&ranking, oracle).map(drop)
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
    let ranking = args.rank(entry, oracle)?;
    let mut out = terminal::verdict_stdout();
    let status = if let Some(mut checker) = args.checker() {
        checker.check(&mut out, 1, entry, &ranking, oracle)?;
        checker.finish(&mut out, 0)?
    } else if args.json {
        terminal::write_json(&mut out, &Answer::new(&ranking))?;
        Status::Success
    } else {
        answer::write_page(&mut out, &ranking, args.fifty)?;
        Status::Success
    };
    out.flush()?;
    lack(&ranking, oracle)?.iter().for_each(terminal::warn);
    Ok(ranking
        .value
        .category()
        .map_or(Status::BadInput, |_| status))
}

/// What an answer leaves out for want of a table, and how to make that.
fn lack(ranking: &Ranking, oracle: &Oracle) -> Result<Option<String>> {
    let Some(key) = ranking.missing_table() else {
        return Ok(None);
    };
    let unknown = match key.metric.rule() {
        Some(rule) => format!("the result under {}", rule.name()),
        None => "the distance to mate".to_owned(),
    };
    Ok(Some(format!(
        "{unknown} is not known: {}",
        oracle.missing(key)?
    )))
}
