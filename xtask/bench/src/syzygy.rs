//! From an empty folder to Syzygy's files, beside its own generators, and Fathom on both results.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use fourmen_compare::syzygy::fathom::{BATCH, Fathom};
use fourmen_compare::syzygy::questions::scattered;
use fourmen_engine::chess::{Board, Options, Tablebase};
use tempfile::TempDir;

use crate::generation::{FIVE_MEN, PAWNS};
use crate::measure::{self, Cost, median};
use crate::setup::{Bench, bytes_in};
use crate::table::{Table, at_least, memory, or_absent, ratio, time, under};

/// What the published files take: those of the three endings of each group, and of all 145. From
/// `checksums/bytes.tsv` in niklasf/syzygy-tables.info.
const PUBLISHED_FIVE_MEN: u64 = 19_513_824;
const PUBLISHED_PAWNS: u64 = 30_776_672;
pub const PUBLISHED_ALL: u64 = 983_957_920;

/// Fathom finds a distance only with those of all moves, so it gets fewer positions.
const ROOT_PROBES: usize = 5_000;
const PROBE_REPEATS: usize = 5;

const HEADERS: [&str; 6] = [
    "figure",
    "fourmen",
    "Syzygy",
    "ratio",
    "our peak memory",
    "its peak memory",
];

pub fn five_men(bench: &Bench) -> Result<Table> {
    race(bench, "five men", &FIVE_MEN, PUBLISHED_FIVE_MEN, 18.0)
}

pub fn pawns(bench: &Bench) -> Result<Table> {
    race(bench, "pawns", &PAWNS, PUBLISHED_PAWNS, 25.0)
}

/// The most that our files may take.
pub fn allowed(published: u64) -> u64 {
    published * 3 / 2
}

/// A folder that one side has filled.
struct Filled {
    folder: TempDir,
    cost: Cost,
}

fn race(bench: &Bench, group: &str, endings: &[&str], published: u64, lead: f64) -> Result<Table> {
    let title = format!("From nothing to Syzygy's files: {group}");
    let mut table = Table::new(&title, &HEADERS);
    let mut last = None;
    for &threads in &bench.threads {
        last = Some(compare_times(bench, &mut table, endings, threads, lead)?);
    }
    let (ours, theirs) = last.context("no threads")?;
    compare_sizes(&mut table, endings, ours.folder.path(), published)?;
    compare_probes(&mut table, endings, &ours, theirs.as_ref())?;
    Ok(table)
}

/// The two sides take turns. Returns the folders of the last repeat.
fn compare_times(
    bench: &Bench,
    table: &mut Table,
    endings: &[&str],
    threads: usize,
    least_lead: f64,
) -> Result<(Filled, Option<Filled>)> {
    eprintln!("writing {} and sub-tables on {threads}", endings.join(", "));
    let mut repeats = bench.repeat(|| {
        let ours = by_fourmen(bench, endings, threads)?;
        Ok((ours, by_syzygy(bench, endings, threads)?))
    })?;
    let ours = Cost::typical(&Vec::from_iter(repeats.iter().map(|(ours, _)| ours.cost)));
    let theirs = repeats
        .iter()
        .map(|(_, theirs)| Some(theirs.as_ref()?.cost));
    let theirs = theirs
        .collect::<Option<Vec<_>>>()
        .as_deref()
        .map(Cost::typical);
    let lead = theirs.map(|theirs| theirs.wall.div_duration_f64(ours.wall));
    let label = format!("time on {threads}");
    table.target(
        format!("Syzygy ÷ fourmen, {label}"),
        at_least(lead, least_lead, ratio),
    );
    table.row([
        label,
        time(ours.wall),
        or_absent(theirs.map(|cost| cost.wall), time),
        or_absent(lead, ratio),
        memory(ours.peak_bytes),
        or_absent(theirs.map(|cost| cost.peak_bytes), memory),
    ]);
    repeats.pop().context("no repeats")
}

fn compare_sizes(table: &mut Table, endings: &[&str], ours: &Path, published: u64) -> Result<()> {
    let is_named = |file: &Path| {
        let stem = file.file_stem().unwrap_or_default();
        endings.iter().any(|&ending| stem == ending)
    };
    let bytes = bytes_in(ours, is_named)?;
    table.row([
        "on disk, beside the published files".to_owned(),
        memory(bytes),
        memory(published),
        ratio(bytes as f64 / published as f64),
    ]);
    table.target("on disk", under(bytes, allowed(published), memory));
    Ok(())
}

/// Fathom's probes a second, with as many positions from each ending. The folders take turns.
fn compare_probes(
    table: &mut Table,
    endings: &[&str],
    ours: &Filled,
    theirs: Option<&Filled>,
) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let fathom = Fathom::compile(scratch.path())?;
    for (what, count, with_distance) in [
        ("result", BATCH / endings.len(), false),
        ("root", ROOT_PROBES, true),
    ] {
        let mut positions = Vec::new();
        for ending in endings {
            positions.extend(scattered(ending.parse()?, Board::STANDARD, count)?);
        }
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..PROBE_REPEATS {
            for (times, filled) in times.iter_mut().zip([Some(ours), theirs]) {
                if let (Some(fathom), Some(filled)) = (&fathom, filled) {
                    let (_, took) = fathom.ask(filled.folder.path(), &positions, with_distance)?;
                    times.push(took);
                }
            }
        }
        let [our_rate, their_rate] = times.map(|times| {
            (!times.is_empty()).then(|| positions.len() as f64 / median(times).as_secs_f64())
        });
        let lead = our_rate.zip(their_rate).map(|(ours, theirs)| ours / theirs);
        let label = format!("Fathom's {what} probes a second");
        let verdict = at_least(lead, 0.8, ratio);
        table.target(format!("{label}, our files ÷ Syzygy's"), verdict);
        let whole = |rate: f64| format!("{rate:.0}");
        table.row([
            label,
            or_absent(our_rate, whole),
            or_absent(their_rate, whole),
            or_absent(lead, ratio),
        ]);
    }
    Ok(())
}

fn by_fourmen(bench: &Bench, endings: &[&str], threads: usize) -> Result<Filled> {
    let (folder, mut command) = (bench.empty_folder()?, bench.fourmen());
    command.arg("generate").args(endings);
    command.args(["--format", "syzygy", "--threads", &threads.to_string()]);
    let cost = measure::run(command.arg("--dir").arg(folder.path()))?.cost;
    Ok(Filled { folder, cost })
}

/// The same files, a process for each ending. `None` without both generators.
fn by_syzygy(bench: &Bench, endings: &[&str], threads: usize) -> Result<Option<Filled>> {
    let (Some(pawnless), Some(with_pawns)) = (&bench.args.rtbgen, &bench.args.rtbgenp) else {
        return Ok(None);
    };
    let (folder, mut costs) = (bench.empty_folder()?, Vec::new());
    let planner = Tablebase::new(Options::default().dir(folder.path()));
    for ending in endings {
        for step in planner.plan_syzygy(ending.parse()?)?.steps() {
            let material = &step.key.material;
            let generator = if material.has_pawns() {
                with_pawns
            } else {
                pawnless
            };
            let mut command = Command::new(generator);
            command.args(["-t", &threads.to_string(), &material.to_string()]);
            command.env("RTBPATH", folder.path()).current_dir(&folder);
            costs.push(measure::run(&mut command)?.cost);
        }
    }
    let cost = Cost::total(&costs);
    Ok(Some(Filled { folder, cost }))
}
