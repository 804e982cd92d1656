//! What `fourmen tables` finds of one file.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use fourmen_console::terminal::{self, BAD, NOTABLE, printable};
use fourmen_console::words::{self, counted};
use fourmen_engine::chess::{
    Board, Color, Error, Folder, Material, Plies, Rule, StoredTable, SyzygyFile, SyzygyKind,
    Tablebase,
};
use serde::Serialize;

/// How closely a file is looked at, beyond its header.
#[derive(Clone, Copy)]
pub struct Scrutiny<'a> {
    pub tablebase: &'a Tablebase,
    /// The positions to hold against their moves.
    pub audit: Option<u64>,
}

#[derive(Serialize)]
pub struct Listing {
    file: String,
    pub bytes: u64,
    #[serde(flatten)]
    contents: Contents,
    /// The Syzygy files that it cannot be read without.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    audit: Option<Audited>,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Audited {
    Passed { positions: u64, whole: bool },
    Skipped { reason: String },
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
        /// Another program wrote it, and so its longest win is not known.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        foreign: bool,
    },
    Refused {
        error: String,
    },
}

impl Listing {
    pub fn of(file: &Path, scrutiny: Option<Scrutiny>) -> Result<Self> {
        let mut listing = Self {
            file: file.display().to_string(),
            bytes: fs::metadata(file).map_or(0, |metadata| metadata.len()),
            contents: Contents::refused(""),
            missing: Vec::new(),
            audit: None,
        };
        listing.contents = match listing.examine(file, scrutiny) {
            Err(error) if !is_about(&error, file) => return Err(error.into()),
            contents => contents.unwrap_or_else(Contents::refused),
        };
        Ok(listing)
    }

    fn examine(&mut self, file: &Path, scrutiny: Option<Scrutiny>) -> Result<Contents, Error> {
        let (folder, kind) = (Folder::new(""), SyzygyKind::of(file));
        let Some(Scrutiny { tablebase, audit }) = scrutiny else {
            return match kind {
                Some(kind) => {
                    Contents::of_syzygy((file, kind), folder.describe_syzygy(file)?, false)
                }
                None => Ok(Contents::of_table(folder.describe(file)?, false)),
            };
        };
        let contents = terminal::while_busy("checking", || match kind {
            Some(kind) => Contents::of_syzygy((file, kind), tablebase.check_syzygy(file)?, true),
            None => Ok(Contents::of_table(tablebase.check_file(file)?, true)),
        })?;
        if kind.is_some() {
            let name = |it| {
                folder
                    .syzygy_path(it, SyzygyKind::Wdl)
                    .display()
                    .to_string()
            };
            self.missing = tablebase
                .missing_syzygy(material_of(file)?)
                .into_iter()
                .map(name)
                .collect();
        }
        let audit =
            audit.map(|it| terminal::while_busy("auditing", || tablebase.audit_file(file, it)));
        self.audit = match audit {
            None => None,
            Some(Ok(sample)) => Some(Audited::Passed {
                positions: sample.positions,
                whole: sample.is_whole,
            }),
            Some(Err(Error::Damaged { path, damage })) if path == file => {
                return Err(Error::Damaged { path, damage });
            }
            Some(Err(other)) => Some(Audited::Skipped {
                reason: other.to_string(),
            }),
        };
        Ok(contents)
    }

    pub fn is_refused(&self) -> bool {
        matches!(self.contents, Contents::Refused { .. })
    }

    pub fn is_unaudited(&self) -> bool {
        matches!(self.audit, Some(Audited::Skipped { .. }))
    }

    /// With those of its missing files that are `news`.
    pub fn write(&self, out: &mut impl Write, news: &[&String]) -> io::Result<()> {
        match &self.contents {
            Contents::Refused { error } => write!(out, "{BAD}refused{BAD:#} {}", printable(error))?,
            Contents::Sound {
                material,
                board,
                metric,
                rule_plies,
                longest_win_plies,
                fingerprint,
                foreign,
                ..
            } => {
                let size = words::bytes(self.bytes);
                let start = fingerprint.as_ref().map_or("(Syzygy)", |it| &it[..16]);
                let absent = if *foreign { "?" } else { "none" };
                let longest = longest_win_plies
                    .map_or(absent.to_owned(), |plies| counted(plies.into(), "ply"));
                let metric = rule_plies.map_or(metric.clone(), |plies| format!("{metric} {plies}"));
                write!(
                    out,
                    "{material:<8} {board:<5}  {metric:<7}  {size:>9}  {longest:>11}  {start}"
                )?;
            }
        }
        match &self.audit {
            None => writeln!(out)?,
            Some(Audited::Passed { positions, whole }) => {
                let share = if *whole { "all" } else { "a sample of" };
                writeln!(
                    out,
                    "  audit: PASS, {share} {}",
                    counted(*positions, "position")
                )?;
            }
            Some(Audited::Skipped { reason }) => writeln!(
                out,
                "  {NOTABLE}audit: SKIP{NOTABLE:#}, {}",
                printable(reason)
            )?,
        }
        let file = printable(&self.file);
        (news.iter())
            .try_for_each(|it| writeln!(out, "{BAD}missing{BAD:#} {it}, which {file} needs"))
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
            foreign: false,
        }
    }

    /// `sealed` is what it says of itself, if fourmen wrote it.
    fn of_syzygy(
        (file, kind): (&Path, SyzygyKind),
        sealed: Option<SyzygyFile>,
        checked: bool,
    ) -> Result<Self, Error> {
        Ok(Self::Sound {
            format: "syzygy",
            material: material_of(file)?.to_string(),
            board: Board::STANDARD.to_string(),
            metric: if kind == SyzygyKind::Wdl {
                "wdl"
            } else {
                "dtz"
            }
            .to_owned(),
            rule_plies: Some(Rule::FIFTY_MOVES.plies()),
            longest_win_plies: longest(|turn| sealed.as_ref()?.longest_win(turn)),
            fingerprint: None,
            checked,
            foreign: sealed.is_none(),
        })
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

/// Of a Syzygy file whose name has been found right.
fn material_of(file: &Path) -> Result<Material, Error> {
    file.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .parse()
}
