//! `fourmen tables`: what a folder holds, and whether it is sound.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use fourmen_engine::chess::{Color, Error, Folder, Rule, StoredTable, Tablebase};
use serde::Serialize;

use super::settings::TableDir;
use crate::exit::Status;
use crate::resources::Resources;
use crate::terminal::{self, BAD, BOLD, DIM, GOOD, printable};
use crate::words::{self, counted};

/// List the stored tables, or verify them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen tables
  fourmen tables --check --dir tables")]
pub struct Args {
    /// Read every value and compare checksums and fingerprints; exit 1 on damage
    #[arg(long)]
    check: bool,
    /// Print one JSON object a file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    dir: TableDir,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Serialize)]
struct Listing {
    file: String,
    bytes: u64,
    #[serde(flatten)]
    contents: Contents,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Contents {
    Sound {
        material: String,
        board: String,
        metric: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        rule_plies: Option<u16>,
        /// With either side to move, in the table's metric.
        longest_win_plies: Option<u16>,
        fingerprint: String,
        /// Whether the values were read too, and not just the header.
        checked: bool,
    },
    Refused {
        error: String,
    },
}

pub fn run(args: &Args) -> Result<Status> {
    let dir = args.dir.path()?;
    let folder = Folder::new(&dir);
    let files = folder.list()?;
    let checker = args
        .check
        .then(|| Tablebase::new(args.resources.chess_options()));
    let mut out = terminal::stdout();
    if !args.json && !files.is_empty() {
        let heading = "ending  board  metric        size  longest win  fingerprint";
        writeln!(out, "{DIM}{heading}{DIM:#}")?;
    }
    let (mut bytes, mut refused) = (0, 0);
    for file in &files {
        let listing = Listing::of(file, &folder, checker.as_ref())?;
        bytes += listing.bytes;
        refused += u64::from(matches!(listing.contents, Contents::Refused { .. }));
        if args.json {
            terminal::write_json(&mut out, &listing)?;
        } else {
            listing.write(&mut out)?;
        }
        out.flush()?;
    }
    if !args.json {
        let place = printable(&dir.to_string_lossy());
        writeln!(
            out,
            "{}",
            summary(files.len() as u64, bytes, refused, &place, args.check)
        )?;
        out.flush()?;
    }
    Ok(Status::of_check(refused == 0))
}

impl Listing {
    fn of(file: &Path, folder: &Folder, checker: Option<&Tablebase>) -> Result<Self> {
        let table = match checker {
            Some(checker) => terminal::while_busy("checking", || checker.check_file(file)),
            None => folder.describe(file),
        };
        // These say nothing about the file.
        if let Err(
            error @ (Error::NotEnoughMemory { .. }
            | Error::OutOfMemory { .. }
            | Error::Threads { .. }),
        ) = table
        {
            return Err(error.into());
        }
        Ok(Self {
            file: file.display().to_string(),
            bytes: fs::metadata(file).map_or(0, |metadata| metadata.len()),
            contents: Contents::of(table, checker.is_some()),
        })
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        match &self.contents {
            Contents::Refused { error } => {
                writeln!(out, "{BAD}refused{BAD:#} {}", printable(error))
            }
            Contents::Sound {
                material,
                board,
                metric,
                rule_plies,
                longest_win_plies,
                fingerprint,
                ..
            } => {
                let (size, start) = (words::bytes(self.bytes), &fingerprint[..16]);
                let longest = longest_win_plies
                    .map_or("none".to_owned(), |plies| counted(plies.into(), "ply"));
                let metric = rule_plies.map_or(metric.clone(), |plies| format!("{metric} {plies}"));
                writeln!(
                    out,
                    "{material:<7} {board:<5}  {metric:<7}  {size:>9}  {longest:>11}  {start}"
                )
            }
        }
    }
}

impl Contents {
    fn of(table: Result<StoredTable, Error>, checked: bool) -> Self {
        match table {
            Ok(table) => Self::Sound {
                material: table.material.to_string(),
                board: table.board.to_string(),
                metric: table.metric.to_string(),
                rule_plies: table.metric.rule().map(Rule::plies),
                longest_win_plies: Color::ALL
                    .into_iter()
                    .filter_map(|turn| table.longest_win(turn))
                    .max()
                    .map(|plies| plies.0),
                fingerprint: table.fingerprint.to_string(),
                checked,
            },
            Err(error) => Self::Refused {
                error: error.to_string(),
            },
        }
    }
}

fn summary(files: u64, bytes: u64, refused: u64, place: &str, checked: bool) -> String {
    let finding = match (files, refused) {
        (0, _) => return format!("No tables in {place}; `fourmen generate` makes them"),
        (_, 0) if checked => format!(": {GOOD}all sound{GOOD:#}"),
        (_, 0) => String::new(),
        _ => format!(": {BAD}{refused} refused{BAD:#}"),
    };
    format!(
        "{BOLD}{}{BOLD:#}, {}, in {place}{finding}",
        counted(files, "table"),
        words::bytes(bytes)
    )
}
