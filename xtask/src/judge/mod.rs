//! `cargo xtask judge -- COMMAND`: someone else's solver against the reference, row by row.

mod diagnosis;
mod program;
#[cfg(all(test, unix))]
mod tests;
mod verdict;

use std::ffi::OsString;
use std::io;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use fourmen_broken_reference::chess::{Group, Row};
use xshell::cmd;

use self::program::Program;
use self::verdict::judge;
use crate::support::tools::{missing, succeeds};
use crate::support::workspace;

const DEFAULT_TIMEOUT_SECONDS: u32 = 120;

#[derive(clap::Args)]
#[command(
    after_help = "For each row it runs `COMMAND MATERIAL --board WxH` and reads a value \
                        stream from its standard output. See docs/judge.md."
)]
pub struct Args {
    /// Which rows to run
    #[arg(long, value_enum, default_value = "lone-king")]
    battery: Batteries,
    /// Run just these rows, of either battery
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = row_names())]
    #[arg(conflicts_with = "battery")]
    row: Vec<String>,
    /// How long the solver may take on one row
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_TIMEOUT_SECONDS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// The solver and its own arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Batteries {
    /// The first battery: one or two pieces against a lone king
    LoneKing,
    /// The second: pawns, an armed defender and five men
    General,
    /// Both
    All,
}

pub fn run(args: &Args) -> Result<bool> {
    let timeout = Duration::from_secs(args.timeout.into());
    let program = Program {
        command: args.command.clone(),
        timeout,
    };
    judge(&program, &args.rows(), &mut io::stdout())
}

pub fn example() -> Result<String> {
    let sh = workspace::shell()?;
    let recent_enough = "import sys; sys.exit(sys.version_info < (3, 10))";
    if !succeeds(cmd!(sh, "python3 -c {recent_enough}")) {
        return Err(missing("it needs python3, version 3.10 or later"));
    }
    let command = vec![
        "python3".into(),
        workspace::root().join("docs/examples/solver.py").into(),
    ];
    let program = Program {
        command,
        timeout: Duration::from_secs(DEFAULT_TIMEOUT_SECONDS.into()),
    };
    let (rows, mut printed) = (Group::LoneKing.battery(), Vec::new());
    ensure!(
        judge(&program, rows, &mut printed)?,
        "{}",
        String::from_utf8_lossy(&printed)
    );
    Ok(format!("{} rows", rows.len()))
}

impl Args {
    fn rows(&self) -> Vec<Row> {
        if !self.row.is_empty() {
            return all_rows()
                .filter(|row| self.row.iter().any(|name| name == row.name))
                .collect();
        }
        match self.battery {
            Batteries::LoneKing => Group::LoneKing.battery().to_vec(),
            Batteries::General => Group::General.battery().to_vec(),
            Batteries::All => all_rows().collect(),
        }
    }
}

fn all_rows() -> impl Iterator<Item = Row> {
    Group::ALL.iter().flat_map(|group| group.battery()).copied()
}

fn row_names() -> PossibleValuesParser {
    PossibleValuesParser::new(all_rows().map(|row| row.name))
}
