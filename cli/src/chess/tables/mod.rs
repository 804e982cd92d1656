//! `fourmen tables`: what a folder holds, and whether it is sound.

mod listing;

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use fourmen_console::exit::Status;
use fourmen_console::lookup::{Means, TableDir};
use fourmen_console::oracle::generate_command;
use fourmen_console::syzygy::SyzygyDirs;
use fourmen_console::terminal::{self, BAD, BOLD, DIM, GOOD, NOTABLE, printable};
use fourmen_console::words::{self, counted};
use fourmen_engine::chess::{Folder, Tablebase};

use self::listing::{Listing, Scrutiny};

/// List the stored tables and Syzygy files, or verify them
///
/// The files of $SYZYGY_PATH are listed too, unless --dir is given.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen tables
  fourmen tables --check --dir tables
  fourmen tables --audit --syzygy 3-4-5:6")]
pub struct Args {
    /// Only these files, such as KQRvKR-8x8.dtm or KQRvKR.rtbw
    #[arg(value_name = "NAME")]
    names: Vec<PathBuf>,
    /// Read every value and compare checksums and fingerprints; exit 1 on damage, or if a Syzygy
    /// file lacks a sub-table
    #[arg(long)]
    check: bool,
    /// Also hold the values of about N positions of each file, or of `all`, against those after their moves
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "200000")]
    #[arg(value_parser = parse_sample)]
    audit: Option<u64>,
    /// Print one JSON object a file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    dir: TableDir,
    #[command(flatten)]
    syzygy: SyzygyDirs,
    #[command(flatten)]
    means: Means,
}

#[derive(Default)]
struct Totals {
    files: u64,
    bytes: u64,
    refused: u64,
    unaudited: u64,
    missing: HashSet<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let dir = args.dir.path()?;
    let mut dirs = vec![&*dir];
    if args.syzygy.are_given() || !args.dir.is_given() {
        dirs.extend(
            args.syzygy
                .paths()
                .iter()
                .map(PathBuf::as_path)
                .filter(|&it| it != dir),
        );
    }
    let files = args.files(&dirs)?;
    let checker = (args.check || args.audit.is_some())
        .then(|| Tablebase::new(args.syzygy.add_to(args.means.options()).dir(&dir)));
    let scrutiny = (checker.as_ref()).map(|tablebase| Scrutiny {
        tablebase,
        audit: args.audit,
    });
    let (mut out, mut totals) = (terminal::verdict_stdout(), Totals::default());
    if !args.json && !files.is_empty() {
        let heading = "ending   board  metric        size  longest win  fingerprint";
        writeln!(out, "{DIM}{heading}{DIM:#}")?;
    }
    for file in &files {
        let listing = Listing::of(file, scrutiny)?;
        let news = totals.add(&listing);
        if args.json {
            terminal::write_json(&mut out, &listing)?;
        } else {
            listing.write(&mut out, &news)?;
        }
        out.flush()?;
    }
    if !args.json {
        dirs.retain(|&it| files.is_empty() || files.iter().any(|file| file.starts_with(it)));
        writeln!(out, "{}", totals.summary(&dirs, checker.is_some()))?;
        out.flush()?;
    }
    Ok(
        match Status::of_check(totals.refused == 0 && totals.missing.is_empty()) {
            Status::Success if totals.unaudited > 0 => Status::BadInput,
            status => status,
        },
    )
}

impl Args {
    /// Tables of our own count only in the first of the `dirs`.
    fn files(&self, dirs: &[&Path]) -> Result<Vec<PathBuf>> {
        let mut files = Folder::new(dirs[0]).list()?;
        for dir in dirs {
            files.extend(Folder::new(dir).list_syzygy()?);
        }
        let is_named =
            |file: &PathBuf, name: &PathBuf| dirs.iter().any(|dir| dir.join(name) == *file);
        if let Some(absent) =
            (self.names.iter()).find(|name| !files.iter().any(|it| is_named(it, name)))
        {
            bail!(
                "{} is not among the folder's tables",
                dirs[0].join(absent).display()
            );
        }
        files
            .retain(|file| self.names.is_empty() || self.names.iter().any(|it| is_named(file, it)));
        Ok(files)
    }
}

impl Totals {
    /// Gives the missing files that no earlier one has needed.
    fn add<'a>(&mut self, listing: &'a Listing) -> Vec<&'a String> {
        self.files += 1;
        self.bytes += listing.bytes;
        self.refused += u64::from(listing.is_refused());
        self.unaudited += u64::from(listing.is_unaudited());
        Vec::from_iter(
            listing
                .missing
                .iter()
                .filter(|&it| self.missing.insert(it.clone())),
        )
    }

    fn summary(&self, dirs: &[&Path], is_checked: bool) -> String {
        let place = printable(&words::joined(dirs.iter().map(|it| it.display()), " and "));
        if self.files == 0 {
            let command = generate_command("--men 4", Some(dirs[0]));
            return format!("No tables in {place}; `{command}` makes some");
        }
        let faults = [
            (self.refused, BAD, "refused"),
            (self.missing.len() as u64, BAD, "missing"),
            (self.unaudited, NOTABLE, "not audited"),
        ];
        let faults = (faults.iter().filter(|it| it.0 > 0))
            .map(|(count, style, word)| format!("{style}{count} {word}{style:#}"));
        let finding = match words::joined(faults, ", ") {
            faults if !faults.is_empty() => format!(": {faults}"),
            _ if is_checked => format!(": {GOOD}all sound{GOOD:#}"),
            _ => String::new(),
        };
        let (tables, size) = (counted(self.files, "table"), words::bytes(self.bytes));
        format!("{BOLD}{tables}{BOLD:#}, {size}, in {place}{finding}")
    }
}

fn parse_sample(text: &str) -> Result<u64> {
    let number = if text == "all" {
        Some(u64::MAX)
    } else {
        text.parse().ok()
    };
    number
        .filter(|&it| it > 0)
        .context("give a number of positions, or `all`")
}
