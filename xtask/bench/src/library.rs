//! The library, called from this process.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;
use fourmen_compare::syzygy::questions::scattered;
use fourmen_engine::chess::{Board, Material, Options, Position, Tablebase};
use fourmen_reference::chess::Solver;

use crate::measure::{median, on_threads};
use crate::setup::Bench;
use crate::table::{Table, at_least, figure, ratio, time};

/// A table that fits the processor's cache, one with a pawn, and one far too large for it.
const PROBED: [&str; 3] = ["KBNvK", "KRvKP", "KQRvKR"];
const POSITIONS: usize = 1_000_000;

pub fn beside_reference(bench: &Bench) -> Result<Table> {
    let (material, board): (Material, Board) = ("KBBvK".parse()?, "5x5".parse()?);
    let engine = timed(bench, || {
        Ok(Tablebase::new(Options::default().threads(1)).solve(material, board)?)
    })?;
    let reference = timed(bench, || Ok(Solver::new().solve("KBBvK", 5, 5)?))?;
    let share = material.positions(board) as f64 / material.positions(Board::STANDARD) as f64;

    let headers = [
        "ending",
        "engine",
        "reference",
        "reference ÷ engine",
        "share of 8x8",
    ];
    let mut table = Table::new("Beside the reference, on one thread", &headers);
    table.row([
        format!("{material} on {board}"),
        time(engine),
        time(reference),
        ratio(reference.div_duration_f64(engine)),
        format!("{}% of the positions", figure(100.0 * share)),
    ]);
    Ok(table)
}

pub fn probes(bench: &Bench) -> Result<Table> {
    let headers = ["ending", "threads", "`Table::probe`", "`Tablebase::probe`"];
    let mut table = Table::new("Value probes a second, from a table in memory", &headers);
    let mut slowest = f64::INFINITY;
    for ending in PROBED {
        eprintln!("probing {ending}");
        let tablebase = Tablebase::new(Options::default());
        let solved = tablebase.table(ending.parse()?, Board::STANDARD)?;
        let positions = scattered(ending.parse()?, Board::STANDARD, POSITIONS)?;
        for &threads in &bench.threads {
            let direct = rate(bench, threads, &positions, |at| solved.probe(at))?;
            let looked_up = rate(bench, threads, &positions, |at| tablebase.probe(at).ok())?;
            slowest = slowest.min(direct);
            table.row([
                ending.to_owned(),
                threads.to_string(),
                millions(direct),
                millions(looked_up),
            ]);
        }
    }
    table.target(
        "`Table::probe`, slowest row",
        at_least(Some(slowest), 5e6, millions),
    );
    Ok(table)
}

/// Probes a second over all threads, each of which goes through every position once.
fn rate<V>(
    bench: &Bench,
    threads: usize,
    positions: &[Position],
    probe: impl Fn(&Position) -> Option<V> + Sync,
) -> Result<f64> {
    let probe_all = |thread| {
        // From different starts, so that no thread fetches another's cache lines for it.
        let (head, tail) = positions.split_at(positions.len() * thread / threads);
        for position in tail.iter().chain(head) {
            black_box(probe(position).expect("the position belongs to the table"));
        }
    };
    let wall = median(bench.repeat(|| Ok(on_threads(threads, probe_all)))?);
    Ok((positions.len() * threads) as f64 / wall.as_secs_f64())
}

fn timed<T>(bench: &Bench, work: impl Fn() -> Result<T>) -> Result<Duration> {
    let times = bench.repeat(|| {
        let start = Instant::now();
        let _kept_until_timed = black_box(work()?);
        Ok(start.elapsed())
    })?;
    Ok(median(times))
}

fn millions(count: f64) -> String {
    format!("{} million", figure(count / 1e6))
}
