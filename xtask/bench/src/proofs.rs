//! The time until the result of a position is known, by a new process with no table at hand.

use std::collections::BTreeMap;
use std::fs;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::measure::{self, Cost, median};
use crate::setup::Bench;
use crate::table::{Table, at_least, memory, or_absent, time, under};

/// The exit status of a result that is unknown.
const UNKNOWN: i32 = 2;

/// A kind of position, the share that is to be proved, and the seconds for the median and the slowest.
const TARGETS: [(&str, f64, Option<f64>, Option<f64>); 6] = [
    ("5", 1.0, Some(0.5), Some(5.0)),
    ("6", 0.95, Some(5.0), None),
    ("7", 0.6, None, None),
    ("8", 0.35, None, None),
    ("pawns", 0.5, None, None),
    ("classic", 1.0, None, None),
];

pub fn run(bench: &Bench) -> Result<Table> {
    let path = bench.args.positions.as_ref().context("it was checked")?;
    let (text, mut kinds) = (fs::read_to_string(path)?, BTreeMap::<_, Vec<_>>::new());
    for line in text.lines().skip(1) {
        let [fen, kind, result, ..] = Vec::from_iter(line.split('\t'))[..] else {
            bail!("`{line}` does not have a fen, a kind and a result");
        };
        let (cost, is_proved) = prove(bench, fen, result)?;
        let outcome = if is_proved { "proved" } else { "unknown" };
        eprintln!(
            "{kind}: {fen}: {outcome} after {}, {}",
            time(cost.wall),
            memory(cost.peak_bytes)
        );
        kinds.entry(kind).or_default().push((cost, is_proved));
    }
    let headers = [
        "kind",
        "positions",
        "proved",
        "within 5 s",
        "median of all",
        "slowest proved",
        "peak memory",
    ];
    let mut table = Table::new(
        "The result of one position: two threads, 8 GB, 60 s",
        &headers,
    );
    for (kind, runs) in kinds {
        let proved = Vec::from_iter(runs.iter().filter(|it| it.1).map(|it| it.0.wall));
        let quick = proved.iter().filter(|it| it.as_secs() < 5).count();
        let (middle, slowest) = (
            median(runs.iter().map(|it| it.0.wall)),
            proved.iter().copied().max(),
        );
        let peak = runs.iter().map(|it| it.0.peak_bytes).max();
        let counts = [runs.len(), proved.len(), quick].map(|it| it.to_string());
        let median = if 2 * proved.len() > runs.len() {
            Some(middle)
        } else {
            None
        };
        let figures = [
            or_absent(median, time),
            or_absent(slowest, time),
            or_absent(peak, memory),
        ];
        table.row([kind.to_owned()].into_iter().chain(counts).chain(figures));
        for (_, share, for_median, for_slowest) in TARGETS.into_iter().filter(|it| it.0 == kind) {
            let reached = proved.len() as f64 / runs.len() as f64;
            table.target(
                format!("{kind}: proved"),
                at_least(Some(reached), share, |it| format!("{:.0}%", 100.0 * it)),
            );
            for (name, figure, limit) in [
                ("median", middle, for_median),
                ("slowest", slowest.unwrap_or(middle), for_slowest),
            ] {
                limit.inspect(|&it| {
                    table.target(
                        format!("{kind}: {name}"),
                        under(figure, Duration::from_secs_f64(it), time),
                    )
                });
            }
        }
    }
    Ok(table)
}

/// Gives the cost, and whether the result was proved. A wrong one is an error.
fn prove(bench: &Bench, fen: &str, expected: &str) -> Result<(Cost, bool)> {
    // A line of a file gets its result and one move, and no more.
    let (folder, mut probe) = (bench.empty_folder()?, bench.fourmen());
    let file = folder.path().join("position.fen");
    fs::write(&file, fen)?;
    probe.args(["probe", "--threads", "2", "--memory", "8GB", "--dir"]);
    let run = measure::run_allowing(probe.arg(folder.path()).arg("--file").arg(file), UNKNOWN)?;
    let verdict = run
        .stdout
        .split('\t')
        .nth(1)
        .with_context(|| format!("{fen} got no answer"))?;
    let mover = if fen.contains(" w") { "White" } else { "Black" };
    let result = match verdict.split([' ', ',', ':']).next() {
        Some("Unknown") => "unknown",
        Some("Draw") => "draw",
        winner if winner == Some(mover) => "win",
        _ => "loss",
    };
    ensure!(
        result == expected || [result, expected].contains(&"unknown"),
        "{fen} is a {expected}, but the answer is: {verdict}"
    );
    Ok((run.cost, result != "unknown"))
}
