//! Many answers from one process: what the caches save, and whether they keep to their budget.

use std::fs;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use fourmen_compare::syzygy::questions::scattered;
use fourmen_engine::chess::{Board, Material, Metric, Position};

use crate::measure::{self, Cost};
use crate::setup::Bench;
use crate::table::{Table, memory, time, under};

const STORED: &str = "KRPvKR";
const STORED_POSITIONS: usize = 20_000;
const PICKED: &str = "KQRvKR";
const BUDGET: u64 = 400_000_000;

pub fn run(bench: &Bench) -> Result<Table> {
    let mut table = Table::new("Batches", &["job", "time", "peak memory"]);
    let folder = bench.store(&[STORED, PICKED], Metric::Dtm)?;
    let scratch = bench.empty_folder()?;
    let mut add_row = |name: String, job: &mut Command| -> Result<Cost> {
        eprintln!("running {name}");
        let cost = bench.typical(|| measure::run(job))?;
        table.row([name, time(cost.wall), memory(cost.peak_bytes)]);
        Ok(cost)
    };
    let probe = |positions: &[Position]| -> Result<Command> {
        let file = scratch.path().join("positions.fen");
        let lines = positions.iter().map(|position| format!("{position}\n"));
        fs::write(&file, String::from_iter(lines))?;
        let mut command = bench.fourmen();
        command.args(["probe", "--file"]).arg(file);
        Ok(command)
    };

    let positions = scattered(STORED.parse()?, Board::STANDARD, STORED_POSITIONS)?;
    let name = format!("{STORED_POSITIONS} of {STORED}, stored, with a best move each");
    let stored = add_row(name, probe(&positions)?.arg("--dir").arg(&folder))?;

    let mut positions = Vec::new();
    for board in Board::all() {
        for material in [3, 4].into_iter().flat_map(Material::with_men) {
            positions.extend(scattered(material, board, 1)?);
        }
    }
    let name = format!(
        "{} endings and boards, `--memory {}`",
        positions.len(),
        memory(BUDGET)
    );
    let limit = ["--memory", &format!("{BUDGET}B")];
    let limited = add_row(name, probe(&positions)?.args(limit))?;

    let mut pick = bench.fourmen();
    pick.args(["pick", PICKED, "--dir"]).arg(&folder);
    add_row(format!("`pick {PICKED}`, stored"), &mut pick)?;

    let verdict = under(stored.wall, Duration::from_secs(11), time);
    table.target("stored positions", verdict);
    let verdict = under(limited.peak_bytes, BUDGET + BUDGET / 4, memory);
    table.target("memory, a quarter over the budget", verdict);
    Ok(table)
}
