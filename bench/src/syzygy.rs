//! From an empty folder to Syzygy's files, beside its own generators, and Fathom on both results.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use fourmen_compare::syzygy::fathom::{BATCH, Fathom};
use fourmen_compare::syzygy::questions::scattered;
use fourmen_engine::chess::{Board, Material, Options, Tablebase};
use tempfile::TempDir;

use crate::generation::{FIVE_MEN, PAWNS};
use crate::measure::{self, median};
use crate::setup::{Bench, bytes_in};
use crate::table::{ABSENT, Table, at_least, memory, ratio, time, under};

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
    race(bench, "five men", &FIVE_MEN, PUBLISHED_FIVE_MEN)
}

pub fn pawns(bench: &Bench) -> Result<Table> {
    race(bench, "pawns", &PAWNS, PUBLISHED_PAWNS)
}

/// The most that our files may take.
pub fn allowed(published: u64) -> u64 {
    published * 3 / 2
}

/// A folder that one side has filled.
struct Filled {
    folder: TempDir,
    wall: Duration,
    peak_bytes: u64,
}

fn race(bench: &Bench, group: &str, endings: &[&str], published: u64) -> Result<Table> {
    let mut table = Table::new(
        &format!("From nothing to Syzygy's files: {group}"),
        &HEADERS,
    );
    let mut last = None;
    for &threads in &bench.threads {
        eprintln!("writing {} and sub-tables on {threads}", endings.join(", "));
        let both = || {
            Ok((
                ours(bench, endings, threads)?,
                theirs(bench, endings, threads)?,
            ))
        };
        let (mut ours, theirs): (Vec<_>, Vec<_>) = bench.repeat(both)?.into_iter().unzip();
        let mut theirs = Vec::from_iter(theirs.into_iter().flatten());
        let walls = [&ours, &theirs]
            .map(|all| (!all.is_empty()).then(|| median(all.iter().map(|it| it.wall))));
        let peaks =
            [&ours, &theirs].map(|all| all.iter().map(|it| it.peak_bytes).max().map(memory));
        let lead = walls[0]
            .zip(walls[1])
            .map(|(ours, theirs)| theirs.div_duration_f64(ours));
        let label = format!("time on {threads}");
        add_row(
            &mut table,
            &label,
            walls.map(|it| it.map(time)),
            lead,
            peaks,
        );
        table.target(
            format!("Syzygy ÷ fourmen, {label}"),
            at_least(lead, 8.0, ratio),
        );
        last = ours.pop().map(|ours| (ours, theirs.pop()));
    }
    let Some((ours, theirs)) = last else {
        return Ok(table);
    };
    let is_named = |file: &Path| {
        endings
            .iter()
            .any(|&it| file.file_stem() == Some(it.as_ref()))
    };
    let bytes = bytes_in(ours.folder.path(), is_named)?;
    let (sizes, growth) = (
        [bytes, published].map(|it| Some(memory(it))),
        bytes as f64 / published as f64,
    );
    add_row(
        &mut table,
        "on disk, beside the published files",
        sizes,
        Some(growth),
        [None, None],
    );
    table.target("on disk", under(bytes, allowed(published), memory));
    probe(&mut table, endings, &ours, theirs.as_ref())?;
    Ok(table)
}

fn add_row(
    table: &mut Table,
    figure: &str,
    sides: [Option<String>; 2],
    lead: Option<f64>,
    peaks: [Option<String>; 2],
) {
    let cells = sides.into_iter().chain([lead.map(ratio)]).chain(peaks);
    let cells = cells.map(|cell| cell.unwrap_or_else(|| ABSENT.to_owned()));
    table.row([figure.to_owned()].into_iter().chain(cells));
}

fn ours(bench: &Bench, endings: &[&str], threads: usize) -> Result<Filled> {
    let (folder, mut command) = (bench.empty_folder()?, bench.fourmen());
    command
        .arg("generate")
        .args(endings)
        .args(["--format", "syzygy"]);
    let run = measure::run(
        command
            .args(["--threads", &threads.to_string(), "--dir"])
            .arg(folder.path()),
    )?;
    Ok(Filled {
        folder,
        wall: run.wall,
        peak_bytes: run.peak_bytes,
    })
}

/// The same files, a process for each ending. `None` without both generators.
fn theirs(bench: &Bench, endings: &[&str], threads: usize) -> Result<Option<Filled>> {
    let (Some(pawnless), Some(with_pawns)) = (&bench.args.rtbgen, &bench.args.rtbgenp) else {
        return Ok(None);
    };
    let (folder, mut wall, mut peak_bytes) = (bench.empty_folder()?, Duration::ZERO, 0);
    let planner = Tablebase::new(Options::default().dir(folder.path()));
    for ending in endings {
        for material in planner.plan_syzygy(ending.parse()?)?.materials() {
            let mut command = Command::new(if material.has_pawns() {
                with_pawns
            } else {
                pawnless
            });
            command.args(["-t", &threads.to_string(), &material.to_string()]);
            let run = measure::run(command.env("RTBPATH", folder.path()).current_dir(&folder))?;
            (wall, peak_bytes) = (wall + run.wall, peak_bytes.max(run.peak_bytes));
        }
    }
    Ok(Some(Filled {
        folder,
        wall,
        peak_bytes,
    }))
}

/// The mean time of a probe, with as many positions from each ending. The folders take turns.
fn probe(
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
            positions.extend(scattered(
                ending.parse::<Material>()?,
                Board::STANDARD,
                count,
            )?);
        }
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..PROBE_REPEATS {
            for (times, filled) in times.iter_mut().zip([Some(ours), theirs]) {
                if let (Some(fathom), Some(filled)) = (&fathom, filled) {
                    times.push(
                        fathom
                            .ask(filled.folder.path(), &positions, with_distance)?
                            .1,
                    );
                }
            }
        }
        let rate = |times: Vec<Duration>| {
            (!times.is_empty()).then(|| positions.len() as f64 / median(times).as_secs_f64())
        };
        let rates = times.map(rate);
        let lead = rates[0].zip(rates[1]).map(|(ours, theirs)| ours / theirs);
        let label = format!("Fathom's {what} probes a second");
        add_row(
            table,
            &label,
            rates.map(|it| it.map(|rate| format!("{rate:.0}"))),
            lead,
            [None, None],
        );
        table.target(
            format!("{label}, our files ÷ Syzygy's"),
            at_least(lead, 0.8, ratio),
        );
    }
    Ok(())
}
