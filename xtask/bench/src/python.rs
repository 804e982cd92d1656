//! The Python package, beside python-chess's probers of the Gaviota tables.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;

use crate::measure::{self, median};
use crate::setup::Bench;
use crate::table::{Table, at_least, figure, or_absent, ratio};

/// Debian's tables have three men.
const ENDINGS: [&str; 3] = ["KQvK", "KRvK", "KPvK"];

/// What `python.py` prints: the seconds that a million probes take, for each repeat.
#[derive(Deserialize)]
struct Times {
    one_by_one: Vec<f64>,
    many: Vec<f64>,
    gaviota: Vec<f64>,
    libgtb: Vec<f64>,
}

pub fn run(bench: &Bench) -> Result<Table> {
    let place = bench.empty_folder()?;
    let python = (bench.args.python.clone()).map_or_else(|| install(place.path()), Ok)?;
    let headers = [
        "ending",
        "`probe`",
        "`probe_many`",
        "python-chess",
        "÷ `probe`",
        "with libgtb",
        "÷ `probe`",
    ];
    let mut table = Table::new("Microseconds for a `chess.Board`, in Python", &headers);
    let mut least = f64::INFINITY;
    for ending in ENDINGS {
        eprintln!("probing {ending} from Python");
        let mut command = Command::new(&python);
        command.args(["-I", "-c", include_str!("python.py"), ending]);
        command.arg(&bench.args.gaviota);
        command.arg(bench.args.repeats.to_string());
        let times: Times = serde_json::from_str(&measure::run(&mut command)?.stdout)?;
        let (ours, theirs) = (middle(&times.one_by_one), middle(&times.gaviota));
        let libgtb = (!times.libgtb.is_empty()).then(|| middle(&times.libgtb));
        least = least.min(theirs / ours);
        table.row([
            ending.to_owned(),
            figure(ours),
            figure(middle(&times.many)),
            figure(theirs),
            ratio(theirs / ours),
            or_absent(libgtb, figure),
            or_absent(libgtb.map(|time| time / ours), ratio),
        ]);
    }
    let verdict = at_least(Some(least), 10.0, ratio);
    table.target("python-chess ÷ `probe`, least", verdict);
    Ok(table)
}

fn middle(seconds: &[f64]) -> f64 {
    median(seconds.iter().copied().map(Duration::from_secs_f64)).as_secs_f64()
}

/// Makes a virtual environment with this checkout's package, and gives its Python.
fn install(folder: &Path) -> Result<PathBuf> {
    eprintln!("building the Python package");
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let python = folder.join("bin/python");
    measure::run(Command::new("python3").args(["-m", "venv"]).arg(folder))?;
    let mut pip = Command::new(&python);
    pip.args(["-m", "pip", "install", "chess"]).arg(&root);
    measure::run(
        pip.arg("--constraint")
            .arg(root.join("ci/requirements.txt")),
    )?;
    Ok(python)
}
