//! The gate's results, as lines of text and as JSON.

use std::fmt;
use std::fs;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context as _, Result};
use serde::Serialize;

use super::Tier;

#[derive(Serialize)]
pub struct Report {
    pub tier: Tier,
    pub shard: String,
    pub strict: bool,
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    pub seconds: f64,
    pub checks: Vec<Entry>,
}

/// The result of one check.
#[derive(Serialize)]
pub struct Entry {
    pub name: &'static str,
    pub status: Status,
    pub seconds: f64,
    pub detail: String,
    /// The command that runs this check alone.
    pub rerun: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pass,
    Fail,
    Skip,
}

impl Report {
    pub fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let json = self.to_json()?;
        let folder = path.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder)
            .and_then(|()| fs::write(path, json))
            .with_context(|| format!("cannot write the report to {}", path.display()))
    }
}

/// The summary.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n{} tier, {:.1} s", self.tier, self.seconds)?;
        for entry in self
            .checks
            .iter()
            .filter(|entry| entry.status == Status::Fail)
        {
            writeln!(f, "failed: {}", entry.name)?;
        }
        write!(
            f,
            "{} passed, {} failed, {} skipped",
            self.passed, self.failed, self.skipped
        )
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}  {:<20} {:>6.1} s",
            self.status, self.name, self.seconds
        )?;
        if self.status != Status::Fail {
            return write!(f, "  {}", self.detail.replace('\n', "\n      "));
        }
        for line in self.detail.lines() {
            write!(f, "\n      {line}")?;
        }
        write!(f, "\n      rerun: {}", self.rerun)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (word, ansi_color) = match self {
            Status::Pass => ("PASS", 32),
            Status::Fail => ("FAIL", 31),
            Status::Skip => ("SKIP", 33),
        };
        let watched = io::stdout().is_terminal() && io::stderr().is_terminal();
        if watched && std::env::var_os("NO_COLOR").is_none() {
            write!(f, "\x1b[1;{ansi_color}m{word}\x1b[0m")
        } else {
            f.write_str(word)
        }
    }
}
