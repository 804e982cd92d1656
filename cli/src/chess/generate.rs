//! `fourmen generate`: fill a folder with tables.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use fourmen_console::cost::Cost;
use fourmen_console::endings::endings;
use fourmen_console::exit::Status;
use fourmen_console::lookup::{Means, TableDir};
use fourmen_console::oracle::Oracle;
use fourmen_console::syzygy::SyzygyDirs;
use fourmen_console::terminal;
use fourmen_console::words::counted;
use fourmen_engine::chess::{Board, Generate, Material, Metric, Options, Rule, TableKey};

use super::order::Order;
use super::schedule::Schedule;
use super::settings::RuleLength;
use super::wanted::Wanted;

/// Solve endings and store their tables
///
/// Sub-tables come first, and each table is whole on disk before the next is begun. Stop at any
/// time: the same command goes on from there. With `--format syzygy`, a sub-table whose `.rtbw` file is in
/// a --syzygy folder is read from there, and not made.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen generate KRBvKR KQRvKQ
  fourmen generate KRPvKR --dry-run
  fourmen generate KBBvKN --metric both
  fourmen generate KRRvKNN --memory 4GB --scratch /var/tmp
  fourmen generate --men 5 --board 5x5 --dir tables
  fourmen generate --men 5 --format syzygy --dir syzygy
  fourmen generate KRRvKNN --format syzygy --dir six --syzygy five")]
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
    /// Which tables [default: dtm; with --format syzygy, dtz]
    #[arg(long, value_enum, ignore_case = true)]
    metric: Option<Metrics>,
    /// Which files
    #[arg(long, value_enum, default_value_t = Format::Fourmen, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    length: RuleLength,
    /// List the tables that are missing and what they would cost, and make none
    #[arg(long)]
    dry_run: bool,
    /// Print that list as a plan in JSON, for a scheduler
    #[arg(long, requires = "dry_run")]
    json: bool,
    #[command(flatten)]
    dir: TableDir,
    #[command(flatten)]
    syzygy: SyzygyDirs,
    #[command(flatten)]
    means: Means,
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

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Our own, for any board and either metric
    Fourmen,
    /// .rtbw and .rtbz, which other chess programs read too: 8x8 under the fifty-move rule
    Syzygy,
}

pub fn run(args: &Args) -> Result<Status> {
    let dir = args.dir.path()?;
    ensure!(
        args.format == Format::Syzygy || !args.syzygy.are_given(),
        "--syzygy needs --format syzygy: our own tables need more of a sub-table than its results"
    );
    let options = (args.syzygy_dirs().iter()).fold(args.means.options(), Options::syzygy);
    let oracle = Oracle::new(options, Some(dir.clone()), Generate::Always);
    let order = Order::new(args.tables()?, &oracle)?;
    let Order { missing, steps, .. } = &order;

    let mut out = terminal::stdout();
    let place = terminal::printable(&dir.to_string_lossy());
    if args.json {
        let threads = args.means.resources.threads;
        terminal::write_json(
            &mut out,
            &Schedule::new(&dir, (missing, steps), threads, args.syzygy_dirs()),
        )?;
    } else if missing.is_empty() {
        writeln!(out, "Nothing to do: every table is in {place}")?;
    } else if args.dry_run {
        missing
            .iter()
            .try_for_each(|table| writeln!(out, "{}{}", table.key.material, table.suffix()))?;
        let tables = counted(missing.len() as u64, "table");
        writeln!(out, "{tables} to make in {place}: {}", Cost::of(steps))?;
    } else {
        order.make(&mut out, &oracle, &dir)?;
    }
    out.flush()?;
    Ok(Status::Success)
}

impl Args {
    fn syzygy_dirs(&self) -> &[PathBuf] {
        match self.format {
            Format::Syzygy => self.syzygy.paths(),
            Format::Fourmen => &[],
        }
    }

    fn tables(&self) -> Result<Vec<Wanted>> {
        let endings = endings(&self.materials, self.men)?;
        let (is_syzygy, metric) = (
            self.format == Format::Syzygy,
            self.metric.unwrap_or(Metrics::Dtm),
        );
        let metrics = match is_syzygy {
            false => (self.length).metrics(metric != Metrics::Dtz, metric != Metrics::Dtm)?,
            true => vec![self.syzygy()?],
        };
        let keys = (metrics.into_iter()).flat_map(|metric| {
            endings
                .iter()
                .map(move |&it| TableKey::new(it, self.board, metric))
        });
        Ok(keys.map(|key| Wanted { key, is_syzygy }).collect())
    }

    /// Refuses what the format cannot hold.
    fn syzygy(&self) -> Result<Metric> {
        let (board, rule) = (self.board, self.length.rule());
        ensure!(
            board == Board::STANDARD,
            "Syzygy's format has only the 8x8 board, not {board}; --format fourmen has every board"
        );
        ensure!(
            self.metric.is_none_or(|metric| metric == Metrics::Dtz),
            "Syzygy's format has no distance to mate; leave out --metric, or use --format fourmen"
        );
        ensure!(
            rule == Rule::FIFTY_MOVES,
            "Syzygy's format has only the rule of 100 plies, not {rule}; --format fourmen has any length"
        );
        ensure!(
            self.materials.iter().all(|material| material.men() > 2),
            "Syzygy's format has no file for KvK: its readers know that bare kings draw"
        );
        Ok(Metric::Dtz(rule))
    }
}
