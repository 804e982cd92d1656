//! `cargo xtask judge -- COMMAND`: someone else's solver against the reference, row by row.

mod diagnosis;
mod program;
#[cfg(all(test, unix))]
mod tests;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use clap::builder::PossibleValuesParser;
use fourmen_broken_reference::chess::{Group, Row};
use xshell::cmd;

use self::diagnosis::Answer;
use self::program::{Program, Run};
use crate::chess::mismatch::{Mismatches, Setup};
use crate::chess::{Ending, solvers, stream};
use crate::verify::{Check, Context, Outcome, Status, Tier, with_progress};
use crate::{exit_status, workspace};

pub const EXAMPLE: Check = Check::new(
    "judge-example",
    Tier::Default,
    "the example solver in the manual passes the judge",
    |_| judge_example(),
);

const DEFAULT_TIMEOUT_SECONDS: u32 = 120;
/// A position takes at most this many bytes of a stream.
const WIDEST_CELL: u64 = 3;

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

pub fn run(args: &Args) -> Result<ExitCode> {
    let timeout = Duration::from_secs(args.timeout.into());
    let program = Program {
        command: args.command.clone(),
        timeout,
    };
    Ok(exit_status(judge(
        &program,
        &args.rows(),
        &mut io::stdout(),
    )?))
}

fn judge_example() -> Result<Outcome> {
    let sh = workspace::shell()?;
    let recent_enough = "import sys; sys.exit(sys.version_info < (3, 10))";
    if !workspace::succeeds(cmd!(sh, "python3 -c {recent_enough}")) {
        return Ok(Outcome::Skip(
            "it needs python3, version 3.10 or later".into(),
        ));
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
    Ok(Outcome::Pass(format!("{} rows", rows.len())))
}

/// Writes a verdict for each row, a diagnosis and a summary. Returns whether every row passed.
fn judge(program: &Program, rows: &[Row], out: &mut impl Write) -> Result<bool> {
    let mut answers = Vec::new();
    let mut failed = 0;
    for row in rows {
        let ending = Ending::of(row);
        let arguments = [
            ending.material.to_string(),
            "--board".into(),
            ending.board.to_string(),
        ];
        let start = Instant::now();
        let run = with_progress(row.name, |_| {
            program.run(&arguments, WIDEST_CELL * ending.positions())
        })?;
        let seconds = start.elapsed().as_secs_f64();
        let complaints = match well_formed_stream(run, ending, program.timeout) {
            Ok(stream) => {
                let complaints = with_progress("reference", |_| wrong_positions(row, &stream))?;
                answers.push(Answer {
                    row: *row,
                    stream,
                    is_right: complaints.is_empty(),
                });
                complaints
            }
            Err(fault) => fault.to_string().lines().map(str::to_owned).collect(),
        };
        let status = if complaints.is_empty() {
            Status::Pass
        } else {
            Status::Fail
        };
        failed += usize::from(status == Status::Fail);
        writeln!(
            out,
            "{status}  {:<22} {ending:<11} {seconds:>6.1} s",
            row.name
        )?;
        for line in complaints {
            writeln!(out, "{}", format!("      {line}").trim_end())?;
        }
    }
    for line in Context::shown("diagnosis", |cx| diagnosis::diagnose(cx, &answers))? {
        writeln!(out, "{line}")?;
    }
    writeln!(out, "\n{} passed, {failed} failed", rows.len() - failed)?;
    Ok(failed == 0)
}

fn well_formed_stream(run: Run, ending: Ending, timeout: Duration) -> Result<Vec<u8>> {
    let positions = ending.positions();
    match run {
        Run::Output(bytes) => stream::require_well_formed(&bytes, positions).map(|()| bytes),
        Run::Crashed { status, stderr } => bail!("crashed ({status})\n{stderr}"),
        Run::TimedOut => bail!(
            "timed out after {} s; --timeout allows more",
            timeout.as_secs_f64()
        ),
        Run::Flooded => {
            bail!("long stream: stopped after more bytes than {positions} positions can take")
        }
    }
}

/// The shallowest wrong positions as diagrams; no lines if the stream is right.
fn wrong_positions(row: &Row, theirs: &[u8]) -> Result<Vec<String>> {
    let ending = Ending::of(row);
    let table = solvers::reference(ending)?;
    let right = table.values().iter().map(|&value| stream::cell_of(value));
    let Mismatches { count, shallowest } =
        Mismatches::among(stream::cells(theirs).zip(right).map(Into::into));
    if count == 0 {
        return Ok(Vec::new());
    }
    let mut lines = vec![
        format!("wrong in {count} of {} positions", ending.positions()),
        format!("the point of this row: {}", row.why),
    ];
    for mismatch in shallowest {
        let setup = Setup::at(ending, mismatch.index)?;
        let notes = [
            setup.fen(),
            mismatch.values(["yours", "correct"]),
            format!("index {}", mismatch.index),
        ];
        let notes = notes.into_iter().chain(std::iter::repeat(String::new()));
        lines.push(String::new());
        lines.extend(
            setup
                .diagram()
                .iter()
                .zip(notes)
                .map(|(rank, note)| format!("  {rank}    {note}")),
        );
    }
    Ok(lines)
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
