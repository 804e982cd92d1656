//! What a user waits for: one probe, by a new process.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use fourmen_compare::syzygy::questions::scattered;
use fourmen_engine::chess::{Board, Material, Metric, Position};

use crate::measure::{self, median};
use crate::setup::Bench;
use crate::table::{Table, memory, time, under};

/// Its promotions and captures lead to more other tables than a pawnless ending's do.
const STORED: &str = "KRPvKR";
const STORED_POSITIONS: usize = 50;

pub fn run(bench: &Bench) -> Result<Table> {
    let headers = ["positions", "median", "slowest", "which", "peak memory"];
    let mut table = Table::new("The first answer, from a new process", &headers);

    eprintln!("probing every four-man ending");
    let mut cold = Vec::new();
    for ending in Material::with_men(4) {
        cold.extend(scattered(ending, Board::STANDARD, 1)?);
    }
    let name = format!(
        "one of each of the {} four-man endings, no files",
        cold.len()
    );
    let slowest = probe_each(bench, &mut table, name, &cold, None)?;
    table.target(
        "four men, no files",
        under(slowest, Duration::from_secs(3), time),
    );

    let folder = bench.store(&[STORED], Metric::Dtm)?;
    let stored = scattered(STORED.parse()?, Board::STANDARD, STORED_POSITIONS)?;
    let name = format!("{STORED_POSITIONS} of {STORED}, stored");
    let slowest = probe_each(bench, &mut table, name, &stored, Some(&folder))?;
    table.target(
        "five men, stored",
        under(slowest, Duration::from_millis(100), time),
    );
    Ok(table)
}

/// Adds a row for `positions`, and returns the time of the slowest.
fn probe_each(
    bench: &Bench,
    table: &mut Table,
    name: String,
    positions: &[Position],
    folder: Option<&Path>,
) -> Result<Duration> {
    let (mut times, mut peak) = (Vec::new(), 0);
    for position in positions {
        let fen = position.to_string();
        let cost = bench.typical(|| {
            let empty = bench.empty_folder()?;
            let mut probe = bench.fourmen();
            probe.args(["probe", &fen, "--json", "--dir"]);
            measure::run(probe.arg(folder.unwrap_or(empty.path())))
        })?;
        peak = cost.peak_bytes.max(peak);
        times.push((cost.wall, fen));
    }
    let typical = median(times.iter().map(|(wall, _)| *wall));
    let (slowest, fen) = times.into_iter().max().unwrap_or_default();
    table.row([
        name,
        time(typical),
        time(slowest),
        format!("`{fen}`"),
        memory(peak),
    ]);
    Ok(slowest)
}
