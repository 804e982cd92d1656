//! Many answers from one process: what the caches save, and whether they keep to their budget.

use std::fs;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use fourmen_compare::syzygy::questions::scattered;
use fourmen_engine::chess::{Board, Material, Metric, Position};

use crate::measure::{self, median};
use crate::setup::Bench;
use crate::table::{Table, memory, time, under};

const STORED: &str = "KRPvKR";
const STORED_POSITIONS: usize = 20_000;
const PICKED: &str = "KQRvKR";
const BUDGET: u64 = 400_000_000;

pub fn run(bench: &Bench) -> Result<Table> {
    let mut table = Table::new("Batches", &["job", "time", "peak memory"]);
    let (folder, scratch) = (
        bench.store(&[STORED, PICKED], Metric::Dtm)?,
        bench.empty_folder()?,
    );
    let probe = |positions: &[Position]| -> Result<Command> {
        let file = scratch.path().join("positions.fen");
        fs::write(
            &file,
            String::from_iter(positions.iter().map(|it| format!("{it}\n"))),
        )?;
        let mut command = bench.fourmen();
        command.args(["probe", "--file"]).arg(file);
        Ok(command)
    };

    let positions = scattered(STORED.parse()?, Board::STANDARD, STORED_POSITIONS)?;
    let name = format!("{STORED_POSITIONS} of {STORED}, stored, moves ranked");
    let (wall, _) = row(
        bench,
        &mut table,
        name,
        probe(&positions)?.arg("--dir").arg(&folder),
    )?;
    table.target(
        "stored positions",
        under(wall, Duration::from_secs(11), time),
    );

    let mut positions = Vec::new();
    for board in Board::all() {
        for material in [3, 4].into_iter().flat_map(Material::with_men) {
            positions.extend(scattered(material, board, 1)?);
        }
    }
    let name = format!(
        "{} endings and boards, `--memory {}`",
        positions.len(),
        memory(BUDGET)
    );
    let limit = ["--memory", &format!("{BUDGET}B")];
    let (_, peak) = row(bench, &mut table, name, probe(&positions)?.args(limit))?;
    table.target(
        "memory, a quarter over the budget",
        under(peak, BUDGET + BUDGET / 4, memory),
    );

    let (name, mut pick) = (format!("`pick {PICKED}`, stored"), bench.fourmen());
    row(
        bench,
        &mut table,
        name,
        pick.args(["pick", PICKED, "--dir"]).arg(&folder),
    )?;
    Ok(table)
}

/// Adds a row, and returns its time and peak memory.
fn row(
    bench: &Bench,
    table: &mut Table,
    name: String,
    job: &mut Command,
) -> Result<(Duration, u64)> {
    eprintln!("running {name}");
    let runs = bench.repeat(|| measure::run(job).map(|run| (run.wall, run.peak_bytes)))?;
    let wall = median(runs.iter().map(|&(wall, _)| wall));
    let peak = runs.iter().map(|&(_, peak)| peak).max().unwrap_or(0);
    table.row([name, time(wall), memory(peak)]);
    Ok((wall, peak))
}
