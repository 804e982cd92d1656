//! The plan of `generate --dry-run --json`: all that a scheduler needs to make a job of each table.

use std::path::{Path, PathBuf};

use fourmen_console::cost::Cost;
use fourmen_engine::chess::{Folder, Rule, Step};
use serde::Serialize;

use super::wanted::Wanted;

/// A job gets a thread for each so many seconds of work.
const SECONDS_A_THREAD: u64 = 15;

/// A solve waits for memory, so further cores do more good in another job.
const MOST_THREADS: u16 = 8;

#[derive(Serialize)]
pub struct Schedule {
    dir: String,
    tables: Vec<Job>,
    #[serde(flatten)]
    cost: Cost,
}

#[derive(Serialize)]
struct Job {
    name: String,
    material: String,
    board: String,
    format: &'static str,
    metric: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule_plies: Option<u16>,
    files: Vec<String>,
    needs: Vec<String>,
    arguments: Vec<String>,
    threads: u64,
    #[serde(flatten)]
    cost: Cost,
    seconds: u64,
}

impl Schedule {
    /// There is a step for each of the `tables`.
    pub fn new(
        dir: &Path,
        (tables, steps): (&[Wanted], &[Step]),
        threads: Option<u16>,
        syzygy: &[PathBuf],
    ) -> Schedule {
        let most_threads = threads.unwrap_or(MOST_THREADS).into();
        let job = |(&table, step)| {
            let mut job = Job::new(table, step, tables, most_threads);
            (job.arguments).extend(syzygy.iter().map(|it| format!("--syzygy={}", it.display())));
            job
        };
        Schedule {
            dir: dir.to_string_lossy().into_owned(),
            tables: tables.iter().zip(steps).map(job).collect(),
            cost: Cost::of(steps),
        }
    }
}

impl Job {
    fn new(table: Wanted, step: &Step, all: &[Wanted], most_threads: u64) -> Job {
        let (format, metric) = (
            if table.is_syzygy { "syzygy" } else { "fourmen" },
            table.key.metric,
        );
        let (material, board) = (table.key.material.to_string(), table.key.board.to_string());
        let mut line =
            format!("generate {material} --board {board} --format {format} --metric {metric}");
        line.extend(metric.rule().map(|rule| format!(" --rule-plies {rule}")));
        let needs = (step.needs.iter()).map(|&key| Wanted { key, ..table });
        let cost = Cost::of(std::slice::from_ref(step));
        let threads = (cost.core_seconds / SECONDS_A_THREAD).clamp(1, most_threads);
        Job {
            name: name(table),
            material,
            board,
            format,
            metric: metric.to_string(),
            rule_plies: metric.rule().map(Rule::plies),
            files: files(table),
            needs: needs.filter(|it| all.contains(it)).map(name).collect(),
            arguments: line.split(' ').map(str::to_owned).collect(),
            threads,
            // About a tenth of the work does not divide.
            seconds: (cost.core_seconds * (9 + threads)).div_ceil(10 * threads),
            cost,
        }
    }
}

fn files(table: Wanted) -> Vec<String> {
    let paths = table.files(&Folder::new(""));
    paths.iter().map(|it| it.display().to_string()).collect()
}

fn name(table: Wanted) -> String {
    match table.is_syzygy {
        false => files(table).concat(),
        true => format!("{}.syzygy", table.key.material),
    }
}
