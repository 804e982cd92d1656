//! `fourmen tables`: what a folder holds, and whether it is sound.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use fourmen_console::exit::Status;
use fourmen_console::lookup::{Means, TableDir};
use fourmen_console::oracle::generate_command;
use fourmen_console::terminal::{self, BAD, BOLD, DIM, GOOD, printable};
use fourmen_console::words::{self, counted};
use fourmen_engine::chess::{
    Board, Color, Error, Folder, Plies, Rule, StoredTable, SyzygyFile, SyzygyKind, Tablebase,
};
use serde::Serialize;

/// List the stored tables, or verify them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen tables
  fourmen tables --check --dir tables")]
pub struct Args {
    /// Only these files of the folder, such as KQRvKR-8x8.dtm
    #[arg(value_name = "NAME")]
    names: Vec<PathBuf>,
    /// Read every value and compare checksums and fingerprints; exit 1 on damage
    #[arg(long)]
    check: bool,
    /// Print one JSON object a file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    dir: TableDir,
    #[command(flatten)]
    means: Means,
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
        format: &'static str,
        material: String,
        board: String,
        metric: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        rule_plies: Option<u16>,
        /// With either side to move, in the table's metric.
        longest_win_plies: Option<u16>,
        /// Syzygy's files have none.
        fingerprint: Option<String>,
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
    let own = folder.list()?;
    let syzygy = without_foreign_files(&folder, "not listed or checked")?;
    let files = only_named([&own[..], &syzygy].concat(), &args.names, &dir)?;
    let checker = args.check.then(|| Tablebase::new(args.means.options()));
    let mut out = terminal::verdict_stdout();
    if !args.json && !files.is_empty() {
        let heading = "ending  board  metric        size  longest win  fingerprint";
        writeln!(out, "{DIM}{heading}{DIM:#}")?;
    }
    let (mut bytes, mut refused) = (0, 0);
    for file in &files {
        let listing = Listing::of(file, syzygy.contains(file), &folder, checker.as_ref())?;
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
        writeln!(
            out,
            "{}",
            summary(files.len() as u64, bytes, refused, &dir, args.check)
        )?;
        out.flush()?;
    }
    Ok(Status::of_check(refused == 0))
}

/// All of the `files` if there are no `names`.
fn only_named(mut files: Vec<PathBuf>, names: &[PathBuf], dir: &Path) -> Result<Vec<PathBuf>> {
    let named = Vec::from_iter(names.iter().map(|name| dir.join(name)));
    if let Some(absent) = named.iter().find(|file| !files.contains(file)) {
        bail!("{} is not among the folder's tables", absent.display());
    }
    files.retain(|file| named.is_empty() || named.contains(file));
    Ok(files)
}

/// The folder's Syzygy files, less those that another program wrote. A warning tells their `fate`.
pub fn without_foreign_files(folder: &Folder, fate: &str) -> Result<Vec<PathBuf>> {
    let is_foreign = |file: &PathBuf| matches!(folder.describe_syzygy(file), Ok(None));
    let (foreign, rest): (Vec<_>, _) = folder.list_syzygy()?.into_iter().partition(is_foreign);
    if !foreign.is_empty() {
        let files = counted(foreign.len() as u64, "Syzygy file");
        terminal::warn(format_args!("{fate}: {files} that fourmen did not write"));
    }
    Ok(rest)
}

impl Listing {
    fn of(
        file: &Path,
        is_syzygy: bool,
        folder: &Folder,
        checker: Option<&Tablebase>,
    ) -> Result<Self> {
        let checked = checker.is_some();
        let own = |table| Contents::of_table(table, checked);
        let syzygy = |file| Contents::of_syzygy(file, checked);
        let table = match checker {
            None if is_syzygy => folder.describe_syzygy(file).map(syzygy),
            None => folder.describe(file).map(own),
            Some(checker) => terminal::while_busy("checking", || match is_syzygy {
                true => checker.check_syzygy(file).map(syzygy),
                false => checker.check_file(file).map(own),
            }),
        };
        let contents = match table {
            Err(error) if !is_about(&error, file) => return Err(error.into()),
            table => table.unwrap_or_else(Contents::refused),
        };
        Ok(Self {
            file: file.display().to_string(),
            bytes: fs::metadata(file).map_or(0, |metadata| metadata.len()),
            contents,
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
                let size = words::bytes(self.bytes);
                let start = fingerprint.as_ref().map_or("(Syzygy)", |it| &it[..16]);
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
    fn of_table(table: StoredTable, checked: bool) -> Self {
        Self::Sound {
            format: "fourmen",
            material: table.key.material.to_string(),
            board: table.key.board.to_string(),
            metric: table.key.metric.to_string(),
            rule_plies: table.key.metric.rule().map(Rule::plies),
            longest_win_plies: longest(|turn| table.longest_win(turn)),
            fingerprint: Some(table.fingerprint.to_string()),
            checked,
        }
    }

    fn of_syzygy(file: Option<SyzygyFile>, checked: bool) -> Self {
        let Some(file) = file else {
            return Self::refused("another program has just replaced a Syzygy file");
        };
        let is_wdl = file.kind == SyzygyKind::Wdl;
        Self::Sound {
            format: "syzygy",
            material: file.material.to_string(),
            board: Board::STANDARD.to_string(),
            metric: if is_wdl { "wdl" } else { "dtz" }.to_owned(),
            rule_plies: Some(Rule::FIFTY_MOVES.plies()),
            longest_win_plies: longest(|turn| file.longest_win(turn)),
            fingerprint: None,
            checked,
        }
    }

    fn refused(error: impl ToString) -> Self {
        Self::Refused {
            error: error.to_string(),
        }
    }
}

/// A lack of memory, threads or scratch files says nothing about the file.
fn is_about(error: &Error, file: &Path) -> bool {
    match error {
        Error::Io { path, .. } => path == file,
        _ => error.is_damage() || matches!(error, Error::TooManyMen(_)),
    }
}

fn longest(win: impl Fn(Color) -> Option<Plies>) -> Option<u16> {
    Color::ALL.into_iter().filter_map(win).max().map(|it| it.0)
}

fn summary(files: u64, bytes: u64, refused: u64, dir: &Path, checked: bool) -> String {
    let place = printable(&dir.to_string_lossy());
    let finding = match (files, refused) {
        (0, _) => {
            let command = generate_command("--men 4", Some(dir));
            return format!("No tables in {place}; `{command}` makes some");
        }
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
