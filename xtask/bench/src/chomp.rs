//! Chomp as whole processes, fingerprint included, side by side with a single-threaded peer.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::measure::{self, Cost, Run};
use crate::setup::Bench;
use crate::table::{Table, at_least, memory, or_absent, ratio, time, under};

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
        table.row(cells([side, side], threads, &run.stdout, run.cost)?);
        if run.cost.wall <= TEN_MINUTES {
            largest = Some(f64::from(side));
        }
        // The next square has nearly four times the positions.
        if run.cost.wall * 3 > TEN_MINUTES {
            break;
        }
    }
    let square = |side| format!("{side}x{side}");
    table.target("largest square", at_least(largest, 20.0, square));
    Ok(table)
}

/// Adds a row for each thread count and the `target` for the lead on two. Returns our peak memory.
fn race(bench: &Bench, table: &mut Table, bar: [u32; 2], target: f64) -> Result<u64> {
    let run_peer = |program| {
        eprintln!("running the peer on {}", name(bar));
        measure::run(Command::new(program).args(bar.map(|side| side.to_string())))
    };
    let peer = bench.args.chomp_peer.as_ref();
    let peer = peer
        .map(|program| bench.typical(|| run_peer(program)))
        .transpose()?;
    let mut highest = 0;
    for &threads in &bench.threads {
        let runs = bench.repeat(|| solve(bench, bar, threads))?;
        let ours = Cost::typical(&Vec::from_iter(runs.iter().map(|run| run.cost)));
        let lead = peer.map(|peer| peer.wall.div_duration_f64(ours.wall));
        let peer_cells = [
            or_absent(peer.map(|peer| peer.wall), time),
            or_absent(peer.map(|peer| peer.peak_bytes), memory),
            or_absent(lead, ratio),
        ];
        let our_cells = cells(bar, threads, &runs[0].stdout, ours)?;
        table.row(our_cells.into_iter().chain(peer_cells));
        if threads == 2 {
            let figure = format!("{}, peer ÷ ours on 2 threads", name(bar));
            table.target(figure, at_least(lead, target, ratio));
        }
        highest = highest.max(ours.peak_bytes);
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

fn cells(bar: [u32; 2], threads: usize, json: &str, cost: Cost) -> Result<[String; 5]> {
    let solved: Solved = serde_json::from_str(json).context("reading chomp --json")?;
    Ok([
        name(bar),
        indicatif::HumanCount(solved.p_positions).to_string(),
        threads.to_string(),
        time(cost.wall),
        memory(cost.peak_bytes),
    ])
}

fn name([rows, columns]: [u32; 2]) -> String {
    format!("{rows}x{columns}")
}
