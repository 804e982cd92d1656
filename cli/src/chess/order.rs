//! Some tables to be made, with all that they need.

use std::io::Write;
use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use fourmen_console::oracle::Oracle;
use fourmen_console::terminal::{self, BOLD, DIM};
use fourmen_console::words::{self, counted};
use fourmen_engine::chess::{Folder, Step};

use super::wanted::Wanted;

pub struct Order {
    wanted: Vec<Wanted>,
    /// The tables to make, each after those that it needs, and the step for each.
    pub missing: Vec<Wanted>,
    pub steps: Vec<Step>,
}

impl Order {
    pub fn new(wanted: Vec<Wanted>, oracle: &Oracle) -> Result<Order> {
        let (mut missing, mut steps) = (Vec::new(), Vec::new());
        for table in &wanted {
            let plan = oracle.with(|tablebase| table.plan(tablebase))?;
            if plan.steps().is_empty() {
                // This only opens the file, so that a damaged one does not pass for done.
                oracle.with(|tablebase| table.make(tablebase))?;
            }
            for step in plan.steps() {
                let table = Wanted {
                    key: step.key,
                    ..*table
                };
                if !missing.contains(&table) {
                    missing.push(table);
                    steps.push(step);
                }
            }
        }
        Ok(Order {
            wanted,
            missing,
            steps,
        })
    }

    /// Makes the tables in the oracle's folder, `dir`, with a line for each and one for them all.
    pub fn make(&self, out: &mut dyn Write, oracle: &Oracle, dir: &Path) -> Result<()> {
        // A job that cannot finish is refused before its first sub-table.
        for table in &self.wanted {
            oracle.with(|tablebase| tablebase.check_memory(&table.plan(tablebase)?))?;
        }
        oracle.with(|tablebase| tablebase.check_disk(&self.steps))?;
        // The tables are the point, so a reader that has gone away does not stop the job.
        let mut tell = |line: String| drop(writeln!(out, "{line}").and_then(|()| out.flush()));
        let (folder, job_started, mut total_bytes) = (Folder::new(dir), Instant::now(), 0);
        for (number, table) in (1..).zip(&self.missing) {
            let started = Instant::now();
            oracle.with(|tablebase| table.make(tablebase))?;
            let bytes = table.bytes_in(&folder)?;
            total_bytes += bytes;
            let step = format!("{number}/{}", self.missing.len());
            let (name, size) = (table.key.material.to_string(), words::bytes(bytes));
            let time = words::duration(started.elapsed());
            tell(format!(
                "{DIM}{step:>7}{DIM:#}  {name:<7} {}  {size:>9}  {time:>7}{}",
                table.key.board,
                table.suffix()
            ));
        }
        tell(format!(
            "{BOLD}Stored {}{BOLD:#} in {}: {} in {}",
            counted(self.missing.len() as u64, "table"),
            terminal::printable(&dir.to_string_lossy()),
            words::bytes(total_bytes),
            words::duration(job_started.elapsed()),
        ));
        Ok(())
    }
}
