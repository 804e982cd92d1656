//! Runs a solver on each row, and says where it is wrong.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use fourmen_broken_reference::chess::Row;
use fourmen_compare::ending::Ending;
use fourmen_compare::mismatch::{Mismatches, Setup};
use fourmen_compare::{solvers, stream};

use super::diagnosis::{self, Answer};
use super::program::{Program, Run};
use crate::gate::{Context, Status, with_progress};

/// A position takes at most this many bytes of a stream.
const WIDEST_CELL: u64 = 3;

/// Writes a verdict for each row, a diagnosis and a summary. Returns whether every row passed.
pub fn judge(program: &Program, rows: &[Row], out: &mut impl Write) -> Result<bool> {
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
