//! What a user waits for and what it takes on disk: first answers and filled folders.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use fourmen_compare::syzygy::questions::scattered;
use fourmen_engine::chess::{Board, Material, Metric, Position};

use crate::measure::{self, Run, median};
use crate::setup::{Bench, bytes_in, metric_flags};
use crate::syzygy;
use crate::table::{Table, memory, time, under};

/// Its promotions and captures lead to more other tables than a pawnless ending's do.
const STORED: &str = "KRPvKR";
const STORED_POSITIONS: usize = 50;

/// What Gaviota's 35 compressed files of three and four men take.
const GAVIOTA_BYTES: u64 = 27_000_000;

pub fn first_answer(bench: &Bench) -> Result<Table> {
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
        let runs = bench.repeat(|| {
            let empty = bench.empty_folder()?;
            let mut probe = bench.fourmen();
            probe.args(["probe", &fen, "--json", "--dir"]);
            measure::run(probe.arg(folder.unwrap_or(empty.path())))
        })?;
        peak = runs.iter().map(|run| run.peak_bytes).fold(peak, u64::max);
        times.push((median(runs.iter().map(|run| run.wall)), fen));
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

pub fn small_files(bench: &Bench) -> Result<Table> {
    let (mut table, _, bytes) =
        generate(bench, "Storing every ending of up to four men", "4", &[])?;
    table.target("on disk", under(bytes, GAVIOTA_BYTES, memory));
    Ok(table)
}

pub fn all_five_men(bench: &Bench, metric: Metric) -> Result<Table> {
    let (mut table, run, bytes) = generate(
        bench,
        "Storing every ending of up to five men",
        "5",
        metric_flags(metric),
    )?;
    table.target("time", under(run.wall, Duration::from_secs(45 * 60), time));
    table.target("peak memory", under(run.peak_bytes, 3_000_000_000, memory));
    table.target("on disk", under(bytes, 4_300_000_000, memory));
    Ok(table)
}

pub fn all_syzygy(bench: &Bench) -> Result<Table> {
    let title = "Writing Syzygy's files for every ending of up to five men";
    let (mut table, _, bytes) = generate(bench, title, "5", &["--format", "syzygy"])?;
    let allowed = syzygy::allowed(syzygy::PUBLISHED_ALL);
    table.target("on disk", under(bytes, allowed, memory));
    Ok(table)
}

/// Fills an empty folder, once and on every core; gives the run and the bytes on disk.
fn generate(bench: &Bench, title: &str, men: &str, flags: &[&str]) -> Result<(Table, Run, u64)> {
    eprintln!("storing every ending of up to {men} men");
    let folder = bench.empty_folder()?;
    let mut command = bench.fourmen();
    let run = measure::run(
        command
            .args(["generate", "--men", men])
            .args(flags)
            .arg("--dir")
            .arg(folder.path()),
    )?;
    let bytes = bytes_in(folder.path(), |_| true)?;
    let mut table = Table::new(title, &["command", "time", "peak memory", "on disk"]);
    let command = format!(
        "`{}`",
        [&["generate", "--men", men], flags].concat().join(" ")
    );
    table.row([
        command,
        time(run.wall),
        memory(run.peak_bytes),
        memory(bytes),
    ]);
    Ok((table, run, bytes))
}
