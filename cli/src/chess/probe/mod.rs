//! `fourmen probe`: the value of a position and of its every move.

mod answer;
mod audit;
mod batch;
mod by_result;
pub(super) mod check;
pub(super) mod claims;
mod lesson;
mod thrift;
mod variation;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use fourmen_console::exit::Status;
use fourmen_console::lookup::Lookup;
use fourmen_console::oracle::{Limits, Oracle, is_beyond_the_tables};
use fourmen_console::source::DialectFlags;
use fourmen_console::terminal;
use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{
    Allowance, Extent, FiftyMoves, MAX_MEN, Metric, Ranking, Source, TableKey,
};

use self::check::Checker;
use self::claims::Strictness;
use self::lesson::Lesson;
use super::input;
use super::settings::{Clock, ProofTime};
use super::supply::Supply;

/// Give the value of a position and rank its moves
///
/// Its rights to castle count, and so do the FEN's fifty-move clock and the repetitions among any
/// `moves` after it.
///
/// Syzygy files of up to seven men answer too. Where no table is at hand it proves the result, for
/// any number of pawns and on 8x8 up to three pieces besides the kings. The position comes first, and
/// then the other moves, for a few times as long or for all of a --time that is given. A result that
/// stays unknown gives the exit status 2.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen probe '1K1k4/1P6/8/8/8/8/r7/2R5 w'  proves the Lucena position
  fourmen probe '8/8/8/4k3/8/8/8/KBN5 w - - 0 1'
  fourmen probe '8/2P5/8/8/3r4/8/2K5/k7 w' --why c8=Q
  fourmen probe '4k3/8/8/8/8/4P3/8/4K3 w' --map K
  fourmen probe 3k/4/4/KR2 b                 a FEN gives its own board
  fourmen probe https://lichess.org/analysis/8/k1P5/8/1K6/8/8/8/8_w_-_-_0_1
  fourmen probe --fifty --json '8/8/8/4k3/8/8/8/KBN5 w - - 60 90'
  fourmen probe --syzygy 3-4-5:6 '8/8/1k6/2nn4/8/8/2RR4/1K6 w'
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
    ///
    /// An illegal move is a wrong claim. Where no mates are known, a claim that a winning move is not best
    /// is checked only with --lenient.
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    strictness: Strictness,
    /// In a file, skip and count the positions that have too many men or no table, and prove nothing
    /// unless --time is given
    #[arg(long)]
    skip_large: bool,
    /// Check each proof by playing it out with forward moves alone; exit 1 if one is faulty. It takes as
    /// long as it needs, or one more --time
    #[arg(long)]
    audit: bool,
    #[command(flatten)]
    lesson: lesson::Flags,
    /// Print JSON, with the field names of the Lichess tablebase API
    #[arg(long)]
    json: bool,
    /// Leave the moves out of the JSON, which is several times as fast
    #[arg(long, requires = "json")]
    no_moves: bool,
    /// Give the distance to zeroing of the position and of every move
    #[arg(long, conflicts_with = "no_fifty")]
    fifty: bool,
    #[command(flatten)]
    supply: Supply,
    #[command(flatten)]
    clock: Clock,
    #[command(flatten)]
    time: ProofTime,
    #[command(flatten)]
    lookup: Lookup,
}

pub fn run(args: &Args, arguments: &[OsString]) -> Result<Status> {
    if let Some(path) = args.file() {
        ensure!(
            !args.lesson.is_asked_for(),
            "--why and --map take one position, not a file"
        );
        return batch::run(path, args, arguments);
    }
    let entry = input::entry(&args.fen, args.dialect.get().letters)?;
    let oracle = args.oracle(&|oracle| args.rehearse(&entry, oracle))?;
    probe_one(&entry, &oracle, args)
}

impl Args {
    fn oracle(&self, questions: &dyn Fn(&Oracle) -> Result<()>) -> Result<Oracle> {
        (self.supply).oracle((&self.lookup, self.time.unless(self.skip_large)), questions)
    }

    fn fifty(&self) -> FiftyMoves {
        (self.clock).measuring(self.fifty || self.json && self.clock.length.is_given())
    }

    /// Where no table has the distances that were asked for, Syzygy's files or a proof still give the result.
    fn rank(&self, entry: &Entry, oracle: &Oracle, allowance: &Allowance) -> Result<Ranking> {
        let rank = |fifty| oracle.with(|it| it.rank_within(&entry.game(), fifty, allowance));
        match rank(self.fifty()) {
            Err(error) if self.fifty() != self.clock.fifty() && is_beyond_the_tables(&error) => {
                let proved = rank(self.clock.fifty()).ok();
                proved
                    .filter(|it| it.value.source != Source::Table)
                    .ok_or(error)
            }
            outcome => outcome,
        }
    }

    /// What an answer leaves out, and how to get that.
    fn lack(&self, ranking: &Ranking, oracle: &Oracle) -> Result<Option<String>> {
        let value = &ranking.value;
        let (what, key) = match (value.category(), value.source, self.fifty()) {
            (None, ..) => return oracle.unknown(ranking, &Limits::FLAGS).map(Some),
            (_, Source::Proof, FiftyMoves::Measure(rule)) => {
                let key = TableKey::of(&ranking.position, Metric::Dtz(rule)).canonical();
                if key.material.men() > MAX_MEN {
                    return Ok(Some("a proof gives no distance to zeroing".to_owned()));
                }
                ("zeroing", Some(key))
            }
            (_, Source::Syzygy, FiftyMoves::Measure(rule))
                if value.dtz.is_none() && ranking.knows_progress() =>
            {
                (
                    "zeroing",
                    Some(TableKey::of(&ranking.position, Metric::Dtz(rule))),
                )
            }
            (_, Source::Proof | Source::Syzygy, _) => return Ok(oracle.lack_of_progress(ranking)),
            _ => ("mate", ranking.missing_table()),
        };
        let missing = key.map(|key| oracle.missing(key)).transpose()?;
        Ok(missing.map(|it| format!("the distance to {what} is not known: {it}")))
    }

    /// A check proves only the moves that its claims are about.
    fn for_moves(&self, allowance: &Allowance) -> Allowance {
        match self.check || self.no_moves {
            true => allowance.extent(Extent::Position),
            false => allowance.clone(),
        }
    }

    fn checker(&self) -> Option<Checker> {
        self.check.then(|| Checker::new(self.json, self.strictness))
    }

    /// Asks the oracle all that the answer will. Any error is for the answer to report.
    fn rehearse(&self, entry: &Entry, oracle: &Oracle) -> Result<()> {
        let allowance = oracle.allowance();
        let Ok(ranking) = self.rank(entry, oracle, &allowance) else {
            return Ok(());
        };
        if let Some(mut checker) = self.checker() {
            let _ = checker.check(&mut io::sink(), 1, entry, &ranking, (oracle, &allowance));
        }
        let _ = Lesson::new(self, entry, oracle);
        self.lack(&ranking, oracle).map(drop)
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
    let (allowance, mut out) = (oracle.allowance(), terminal::verdict_stdout());
    let is_page = !args.check && !args.json;
    let first = args.rank(entry, oracle, &allowance.extent(Extent::Position))?;
    let lesson = Lesson::new(args, entry, oracle)?;
    let shows_moves = !is_page || !args.lesson.is_asked_for();
    if is_page && args.lesson.shows_diagram() {
        answer::write_verdict(&mut out, &first)?;
        out.flush()?;
    }
    let ranking = match shows_moves && first.obstacle.is_none() {
        true => args.rank(entry, oracle, &args.for_moves(&allowance))?,
        false => first,
    };
    let mut status = Status::Success;
    if let Some(mut checker) = args.checker() {
        checker.check(&mut out, 1, entry, &ranking, (oracle, &allowance))?;
        status = checker.finish(&mut out, 0)?;
    } else if !shows_moves {
        lesson.write(&mut out, &ranking)?;
    } else if is_page {
        answer::write_moves(&mut out, &ranking, args.fifty)?;
    }
    let is_json = args.json && !args.check;
    if !is_json {
        out.flush()?;
    }
    let audited = args
        .audit
        .then(|| audit::run(entry, &ranking, oracle, args))
        .transpose()?;
    match &audited {
        _ if is_json => {
            let answer = audit::Answered::new(&ranking, audited.as_ref(), args);
            terminal::write_json(&mut out, &lesson.beside(answer))?
        }
        Some(audited) if !args.json => writeln!(out, "\n  {audited}")?,
        audited => audited.iter().for_each(terminal::note),
    }
    out.flush()?;
    args.lack(&ranking, oracle)?.iter().for_each(terminal::warn);
    status = audited.map_or(status, |it| status.max(it.status()));
    let is_known = ranking.value.category().is_some() && lesson.is_whole();
    Ok(if is_known { status } else { Status::BadInput })
}
