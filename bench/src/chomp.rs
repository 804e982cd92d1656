//! Chomp as whole processes, fingerprint included, side by side with a single-threaded peer.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::measure::{self, Run, median};
use crate::setup::Bench;
use crate::table::{ABSENT, Table, at_least, memory, ratio, time, under};

const HEADERS: [&str; 8] = [
    "bar",
    "P-positions",
    "threads",
    "whole process",
    "peak memory",
    "peer",
    "its peak memory",
    "peer ÷ ours",
];
const TEN_MINUTES: Duration = Duration::from_secs(600);

#[derive(Deserialize)]
struct Solved {
    p_positions: u64,
}

pub fn small(bench: &Bench) -> Result<Table> {
    let mut table = Table::new("Chomp", &HEADERS);
    race(bench, &mut table, [14, 14], 4.0)?;
    race(bench, &mut table, [4, 500], 2.0)?;
    Ok(table)
}

pub fn large(bench: &Bench) -> Result<Table> {
    let mut table = Table::new("Chomp, 10x42", &HEADERS);
    let peak = race(bench, &mut table, [10, 42], 4.0)?;
    table.target("peak memory", under(peak, 1_000_000_000, memory));
    Ok(table)
}

/// Solves ever larger squares, once each, until one is refused or is sure to take too long.
pub fn squares(bench: &Bench) -> Result<Table> {
    let mut table = Table::new("Chomp, the largest square in ten minutes", &HEADERS[..5]);
    let threads = bench.threads.iter().copied().max().context("no threads")?;
    let mut largest = None;
    for side in 18.. {
        let run = match solve(bench, [side, side], threads) {
            Err(error) if error.to_string().contains("too large to solve") => break,
            run => run?,
        };
        table.row(cells([side, side], threads, std::slice::from_ref(&run))?);
        if run.wall <= TEN_MINUTES {
            largest = Some(f64::from(side));
        }
        // The next square has nearly four times the positions.
        if run.wall * 3 > TEN_MINUTES {
            break;
        }
    }
    let square = |side| format!("{side}x{side}");
    table.target("largest square", at_least(largest, 20.0, square));
    Ok(table)
}

/// Adds a row for each thread count and the `lead` to reach on two. Returns our peak memory.
fn race(bench: &Bench, table: &mut Table, bar: [u32; 2], lead: f64) -> Result<u64> {
    let run_peer = |program| {
        eprintln!("running the peer on {}", name(bar));
        measure::run(Command::new(program).args(bar.map(|side| side.to_string())))
    };
    let peer = bench.args.chomp_peer.as_ref();
    let peer = peer
        .map(|program| bench.repeat(|| run_peer(program)))
        .transpose()?;
    let mut highest = 0;
    for &threads in &bench.threads {
        let ours = bench.repeat(|| solve(bench, bar, threads))?;
        let times = (peer.as_deref()).map(|peer| wall(peer).div_duration_f64(wall(&ours)));
        let theirs = [
            peer.as_deref().map(wall).map(time),
            peer.as_deref().map(peak).map(memory),
            times.map(ratio),
        ];
        let theirs = theirs.map(|cell| cell.unwrap_or_else(|| ABSENT.to_owned()));
        table.row(cells(bar, threads, &ours)?.into_iter().chain(theirs));
        if threads == 2 {
            let figure = format!("{}, peer ÷ ours on 2 threads", name(bar));
            table.target(figure, at_least(times, lead, ratio));
        }
        highest = highest.max(peak(&ours));
    }
    Ok(highest)
}

fn solve(bench: &Bench, bar: [u32; 2], threads: usize) -> Result<Run> {
    eprintln!("solving {}, threads: {threads}", name(bar));
    let arguments = [
        "chomp",
        &name(bar),
        "--json",
        "--threads",
        &threads.to_string(),
    ];
    measure::run(bench.fourmen().args(arguments))
}

fn cells(bar: [u32; 2], threads: usize, runs: &[Run]) -> Result<[String; 5]> {
    let solved: Solved = serde_json::from_str(&runs[0].stdout).context("reading chomp --json")?;
    Ok([
        name(bar),
        indicatif::HumanCount(solved.p_positions).to_string(),
        threads.to_string(),
        time(wall(runs)),
        memory(peak(runs)),
    ])
}

fn name([rows, columns]: [u32; 2]) -> String {
    format!("{rows}x{columns}")
}

fn wall(runs: &[Run]) -> Duration {
    median(runs.iter().map(|run| run.wall))
}

fn peak(runs: &[Run]) -> u64 {
    runs.iter().map(|run| run.peak_bytes).max().unwrap_or(0)
}
