//! Finds the outside programs and data that several checks use. What is not found makes a SKIP.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use xshell::cmd;

use super::tools::{capture, missing, succeeds};
use super::workspace::{root, shell};

/// A Python that has python-chess: the one from `ci/setup.sh`, or the system's.
pub fn python() -> Result<OsString> {
    let usual = [
        root().join("target/tools/python/bin/python").into(),
        "python3".into(),
    ];
    let advice = "python-chess is not installed: run `bash ci/setup.sh python`, or point FOURMEN_PYTHON at a Python that has it";
    program("FOURMEN_PYTHON", usual, &["-c", "import chess.engine"]).ok_or_else(|| missing(advice))
}

/// That Python if it has our other tools too, with their versions.
pub fn python_with_tools() -> Result<(OsString, String)> {
    let (sh, python) = (shell()?, python()?);
    // Starting each tool to ask it would take seconds.
    let script = "from importlib.metadata import version; \
                  print(*map(version, ['chess', 'ruff', 'mypy', 'pytest', 'numpy']))";
    let advice = "ruff, mypy, pytest or NumPy is not installed: run `bash ci/setup.sh python`";
    let versions = capture(cmd!(sh, "{python} -c {script}")).map_err(|_| missing(advice))?;
    Ok((python, versions))
}

pub fn stockfish() -> Result<OsString> {
    // Debian keeps it off the path.
    let usual = ["stockfish".into(), "/usr/games/stockfish".into()];
    let advice = "Stockfish is not installed: run `bash ci/setup.sh debian`, or point FOURMEN_STOCKFISH at it";
    program("FOURMEN_STOCKFISH", usual, &["quit"]).ok_or_else(|| missing(advice))
}

/// The folder that `FOURMEN_GAVIOTA` names, or else Debian's.
pub fn gaviota_tables() -> Result<PathBuf> {
    let named = env::var_os("FOURMEN_GAVIOTA").map(PathBuf::from);
    let folder = named.unwrap_or_else(|| "/usr/share/gaviotatb/gtb4".into());
    let advice = "there are no Gaviota tables: run `bash ci/setup.sh debian`, or point FOURMEN_GAVIOTA at them";
    let has_tables = folder.join("kpk.gtb.cp4").exists();
    has_tables.then_some(folder).ok_or_else(|| missing(advice))
}

/// The program that the variable names, or else the first usual one, if it passes the `trial`.
fn program(variable: &str, usual: [OsString; 2], trial: &[&str]) -> Option<OsString> {
    let sh = shell().ok()?;
    let candidates = env::var_os(variable).map_or(usual.into(), |named| vec![named]);
    candidates
        .into_iter()
        .find(|it| succeeds(cmd!(sh, "{it} {trial...}")))
}
