//! Every ending of up to so many men, stored in an empty folder: the time, the memory and the disk.

use std::time::Duration;

use anyhow::Result;
use fourmen_engine::chess::Metric;

use crate::measure::{self, Cost};
use crate::setup::{Bench, bytes_in, metric_flags};
use crate::syzygy;
use crate::table::{Table, memory, time, under};

/// What Gaviota's 35 compressed files of three and four men take.
const GAVIOTA_BYTES: u64 = 27_000_000;

pub fn small_files(bench: &Bench) -> Result<Table> {
    let (mut table, _, bytes) =
        generate(bench, "Storing every ending of up to four men", "4", &[])?;
    table.target("on disk", under(bytes, GAVIOTA_BYTES, memory));
    Ok(table)
}

pub fn all_five_men(bench: &Bench, metric: Metric) -> Result<Table> {
    let title = "Storing every ending of up to five men";
    let (mut table, cost, bytes) = generate(bench, title, "5", metric_flags(metric))?;
    table.target("time", under(cost.wall, Duration::from_secs(45 * 60), time));
    table.target("peak memory", under(cost.peak_bytes, 3_000_000_000, memory));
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

/// Fills an empty folder, once and on every core; gives the cost and the bytes on disk.
fn generate(bench: &Bench, title: &str, men: &str, flags: &[&str]) -> Result<(Table, Cost, u64)> {
    eprintln!("storing every ending of up to {men} men");
    let folder = bench.empty_folder()?;
    let arguments = [&["generate", "--men", men], flags].concat();
    let mut command = bench.fourmen();
    let cost = measure::run(command.args(&arguments).arg("--dir").arg(folder.path()))?.cost;
    let bytes = bytes_in(folder.path(), |_| true)?;
    let mut table = Table::new(title, &["command", "time", "peak memory", "on disk"]);
    table.row([
        format!("`{}`", arguments.join(" ")),
        time(cost.wall),
        memory(cost.peak_bytes),
        memory(bytes),
    ]);
    Ok((table, cost, bytes))
}
