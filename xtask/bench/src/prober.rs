//! Results a second from Syzygy's files, beside Fathom on the same files.

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use fourmen_compare::syzygy::fathom::{BATCH, Fathom};
use fourmen_compare::syzygy::questions::scattered;
use fourmen_engine::chess::{Board, Options, Position, SyzygyKind, Tablebase};

use crate::generation::{FIVE_MEN, PAWNS};
use crate::measure::median;
use crate::setup::Bench;
use crate::table::{Table, at_least, or_absent, ratio};

pub fn run(bench: &Bench) -> Result<Table> {
    let folder = (bench.args.syzygy_tables.clone()).unwrap_or_else(|| bench.stored_folder());
    let (endings, scratch) = ([&FIVE_MEN[..], &PAWNS].concat(), tempfile::tempdir()?);
    if bench.args.syzygy_tables.is_none() {
        let writer = Tablebase::new(Options::default().dir(&folder));
        (endings.iter()).try_for_each(|it| writer.generate_syzygy(it.parse()?))?;
    }
    let (fathom, tablebase) = (
        Fathom::compile(scratch.path())?,
        Tablebase::new(Options::default().syzygy(&folder)),
    );
    let headers = ["ending", "threads", "fourmen", "Fathom", "ratio"];
    let mut table = Table::new("Results a second from Syzygy's files", &headers);
    for ending in endings {
        let material = ending.parse()?;
        ensure!(
            tablebase.has_syzygy(material, SyzygyKind::Wdl),
            "{} has no {ending}.rtbw",
            folder.display()
        );
        let positions = scattered(material, Board::STANDARD, BATCH)?;
        for &threads in &bench.threads {
            let (ours, theirs) = race(
                bench,
                (&tablebase, fathom.as_ref(), &folder),
                &positions,
                threads,
            )?;
            let lead = theirs.map(|it| it.div_duration_f64(ours));
            let rate =
                |time: Duration| format!("{:.1} million", BATCH as f64 / time.as_secs_f64() / 1e6);
            table.target(
                format!("fourmen ÷ Fathom, {ending} on {threads}"),
                at_least(lead, 1.2, ratio),
            );
            table.row([
                ending.to_owned(),
                threads.to_string(),
                rate(ours),
                or_absent(theirs, rate),
                or_absent(lead, ratio),
            ]);
        }
    }
    Ok(table)
}

/// The two take turns, and must agree.
fn race(
    bench: &Bench,
    (tablebase, fathom, folder): (&Tablebase, Option<&Fathom>, &Path),
    positions: &[Position],
    threads: usize,
) -> Result<(Duration, Option<Duration>)> {
    let results = probe(tablebase, positions, threads)?;
    let (ours, theirs): (Vec<_>, Vec<_>) = bench
        .repeat(|| {
            let started = Instant::now();
            probe(tablebase, positions, threads)?;
            let ours = started.elapsed();
            let Some((answers, theirs)) = fathom
                .map(|it| it.race(folder, positions, threads))
                .transpose()?
            else {
                return Ok((ours, None));
            };
            let agree = answers
                .iter()
                .map(|it| it.result)
                .eq(results.iter().flatten().map(|&it| Some(it)));
            ensure!(
                agree,
                "Fathom has other results for {}",
                positions[0].material()
            );
            Ok((ours, Some(theirs)))
        })?
        .into_iter()
        .unzip();
    Ok((
        median(ours),
        Option::<Vec<_>>::from_iter(theirs).map(median),
    ))
}

fn probe(tablebase: &Tablebase, positions: &[Position], threads: usize) -> Result<Vec<Vec<i32>>> {
    let answer = |share: &[Position]| {
        share
            .iter()
            .map(|it| Ok(tablebase.probe_wdl(it)?.signed()))
            .collect()
    };
    thread::scope(|scope| {
        let shares = positions.chunks(positions.len().div_ceil(threads));
        let workers = Vec::from_iter(shares.map(|share| scope.spawn(move || answer(share))));
        workers
            .into_iter()
            .map(|it| it.join().expect("a probe does not panic"))
            .collect()
    })
}
