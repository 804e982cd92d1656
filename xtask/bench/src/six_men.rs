//! Tables of six men, each made once within its planned memory, beside what the plan said of it.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use fourmen_engine::chess::Material;
use serde::Deserialize;

use crate::measure::{self, Run};
use crate::setup::{Bench, bytes_in};
use crate::table::{Table, memory, time};

#[derive(Deserialize)]
struct Plan {
    tables: Vec<Job>,
}

#[derive(Deserialize)]
struct Job {
    name: String,
    material: String,
    files: Vec<String>,
    arguments: Vec<String>,
    memory_bytes: u64,
    disk_bytes: u64,
    scratch_bytes: u64,
    core_seconds: u64,
}

/// `flags` choose the metric or the format.
pub fn run(bench: &Bench, flags: &[&str]) -> Result<Table> {
    let headers = [
        "table",
        "time",
        "on all cores",
        "planned",
        "peak memory",
        "planned",
        "files",
        "planned",
        "most disk taken",
        "planned",
    ];
    let (mut table, folder) = (Table::new("Six men", &headers), bench.stored_folder());
    let mut command = bench.fourmen();
    command.args(["generate", "--dry-run", "--json", "--dir"]);
    let plan = measure::run(command.arg(&folder).args(flags).args(&bench.args.endings))?;
    std::fs::create_dir_all(&folder)?;
    for job in serde_json::from_str::<Plan>(&plan.stdout)?.tables {
        eprintln!("storing {}", job.name);
        let mut command = bench.fourmen();
        command.args(&job.arguments).arg("--dir").arg(&folder);
        command.arg(format!("--memory={}B", job.memory_bytes));
        let (run, taken) = watching_disk(&folder, || measure::run(&mut command))?;
        if job.material.parse::<Material>()?.men() < 6 {
            continue;
        }
        let is_made = |file: &Path| job.files.iter().any(|name| file.ends_with(name));
        table.row([
            job.name.clone(),
            time(run.cost.wall),
            time(run.cpu),
            time(Duration::from_secs(job.core_seconds)),
            memory(run.cost.peak_bytes),
            memory(job.memory_bytes),
            memory(bytes_in(&folder, is_made)?),
            memory(job.disk_bytes),
            memory(taken),
            memory(job.disk_bytes + job.scratch_bytes),
        ]);
    }
    Ok(table)
}

/// Scratch files have no names, so they show only as a fall in the free space.
fn watching_disk(folder: &Path, work: impl FnOnce() -> Result<Run>) -> Result<(Run, u64)> {
    let before = fs4::available_space(folder)?;
    let (working, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let watcher = scope.spawn(move || {
            let mut least = before;
            while ended.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                least = least.min(fs4::available_space(folder)?);
            }
            anyhow::Ok(before - least)
        });
        let run = work();
        drop(working);
        Ok((run?, watcher.join().expect("the watcher does not panic")?))
    })
}
