//! `fourmen generate`: fill a folder with tables.

use std::fs;
use std::io::Write;
use std::time::Instant;

use anyhow::{Result, ensure};
use fourmen_engine::chess::{Board, Folder, Generate, MAX_MEN, Material, Metric};

use super::oracle::Oracle;
use super::settings::{RuleLength, TableDir};
use crate::exit::Status;
use crate::resources::Resources;
use crate::terminal::{self, BOLD, DIM};
use crate::words::{self, counted};

/// Solve endings and store their tables
///
/// Sub-tables come first, and each table is whole on disk before the next is begun. Stop at any
/// time: the same command goes on from there.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen generate KRBvKR KQRvKQ
  fourmen generate KRPvKR --dry-run
  fourmen generate KBBvKN --metric both
  fourmen generate --men 5 --board 5x5 --dir tables")]
pub struct Args {
    /// The endings, such as KRPvKR
    #[arg(value_name = "MATERIAL", required_unless_present = "men")]
    materials: Vec<Material>,
    /// Every ending of up to N men
    #[arg(long, value_name = "N")]
    men: Option<usize>,
    /// Files x ranks, each 3 to 8
    #[arg(long, value_name = "WxH", default_value = "8x8")]
    board: Board,
    /// Which tables
    #[arg(long, value_enum, default_value_t = Metrics::Dtm, ignore_case = true)]
    metric: Metrics,
    #[command(flatten)]
    length: RuleLength,
    /// List the tables that are missing, and make none
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    dir: TableDir,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Metrics {
    /// Distances to mate
    Dtm,
    /// Distances to zeroing, for the fifty-move rule
    Dtz,
    /// Each of the two
    Both,
}

/// A table, on the board that was asked for.
type Wanted = (Material, Metric);

pub fn run(args: &Args) -> Result<Status> {
    let (dir, board) = (args.dir.path()?, args.board);
    let oracle = Oracle::new(
        args.resources.chess_options(),
        Some(dir.clone()),
        Generate::Always,
    );
    let folder = Folder::new(&dir);
    let endings = args.tables()?;
    let missing = missing_tables(&endings, board, &oracle)?;

    let mut out = terminal::stdout();
    let place = terminal::printable(&dir.to_string_lossy());
    if missing.is_empty() {
        writeln!(out, "Nothing to do: every table is in {place}")?;
    } else if args.dry_run {
        missing
            .iter()
            .try_for_each(|&(material, metric)| writeln!(out, "{material}{}", suffix(metric)))?;
        writeln!(
            out,
            "{} to make in {place}",
            counted(missing.len() as u64, "table")
        )?;
    } else {
        // A job that cannot finish is refused before its first sub-table.
        for &(ending, metric) in &endings {
            oracle.with(|tablebase| {
                tablebase.check_memory(&tablebase.plan_in(ending, board, metric)?)
            })?;
        }
        let started = Instant::now();
        let bytes = make(&mut out, &missing, board, &oracle, &folder)?;
        let (tables, time) = (
            counted(missing.len() as u64, "table"),
            words::duration(started.elapsed()),
        );
        writeln!(
            out,
            "{BOLD}Stored {tables}{BOLD:#} in {place}: {} in {time}",
            words::bytes(bytes)
        )?;
    }
    out.flush()?;
    Ok(Status::Success)
}

impl Args {
    fn tables(&self) -> Result<Vec<Wanted>> {
        let mut endings = self.materials.clone();
        if let Some(men) = self.men {
            ensure!(men <= MAX_MEN, "too many men: the limit is {MAX_MEN}");
            ensure!(men >= 3, "too few men: the smallest ending has 3");
            endings.extend((3..=men).flat_map(Material::with_men));
        }
        let metrics =
            (self.length).metrics(self.metric != Metrics::Dtz, self.metric != Metrics::Dtm)?;
        let in_metric = |metric| endings.iter().map(move |&ending| (ending, metric));
        Ok(metrics.into_iter().flat_map(in_metric).collect())
    }
}

/// What tells a table from the usual one.
fn suffix(metric: Metric) -> String {
    metric
        .rule()
        .map(|_| format!("  {metric}"))
        .unwrap_or_default()
}

/// The tables to make, each after those that it needs.
fn missing_tables(endings: &[Wanted], board: Board, oracle: &Oracle) -> Result<Vec<Wanted>> {
    let mut missing = Vec::new();
    for &(ending, metric) in endings {
        let plan = oracle.with(|tablebase| tablebase.plan_in(ending, board, metric))?;
        if plan.materials().is_empty() {
            // This only opens the file, so that a damaged one does not pass for done.
            oracle.with(|tablebase| tablebase.generate_in(ending, board, metric))?;
        }
        for &material in plan.materials() {
            if !missing.contains(&(material, metric)) {
                missing.push((material, metric));
            }
        }
    }
    Ok(missing)
}

/// Makes the tables, with a line for each, and returns their size on disk.
fn make(
    out: &mut impl Write,
    tables: &[Wanted],
    board: Board,
    oracle: &Oracle,
    folder: &Folder,
) -> Result<u64> {
    let mut total_bytes = 0;
    for (number, &(material, metric)) in (1..).zip(tables) {
        let started = Instant::now();
        oracle.with(|tablebase| tablebase.generate_in(material, board, metric))?;
        let bytes = fs::metadata(folder.path_in(material, board, metric))?.len();
        total_bytes += bytes;
        let step = format!("{number}/{}", tables.len());
        let (name, size) = (material.to_string(), words::bytes(bytes));
        let time = words::duration(started.elapsed());
        // The tables are the point, so a reader that has gone away does not stop the job.
        let _ = writeln!(
            out,
            "{DIM}{step:>7}{DIM:#}  {name:<7} {board}  {size:>9}  {time:>7}{}",
            suffix(metric)
        )
        .and_then(|()| out.flush());
    }
    Ok(total_bytes)
}
