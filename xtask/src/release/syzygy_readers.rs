//! The Syzygy files that the command writes, as python-chess and Stockfish see them.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use xshell::cmd;

use super::clients::python_with_chess;
use crate::support::packages::built_command;
use crate::support::tools::{capture, missing, succeeds};
use crate::support::workspace::{root, shell};

/// Pawns on both sides and on each alone, identical men, equal material, and four different men.
const ENDINGS: [&str; 8] = [
    "KPvK", "KPvKP", "KRvKP", "KPPvK", "KBBvK", "KRvKR", "KQvKR", "KBNvK",
];

const WON_BY_STOCKFISH: [&str; 2] = ["KBNvK", "KQvKR"];

pub fn python_chess() -> Result<String> {
    let endings = ENDINGS.map(OsString::from);
    read(
        &built_command(&root())?,
        &ENDINGS,
        |_| Ok(()),
        "python-chess",
        &endings,
    )
}

pub fn stockfish() -> Result<String> {
    let program = [find_stockfish()?];
    read(
        &built_command(&root())?,
        &WON_BY_STOCKFISH,
        |_| Ok(()),
        "stockfish",
        &program,
    )
}

/// The one that `FOURMEN_STOCKFISH` names; otherwise the system's, which Debian keeps off the path.
pub fn find_stockfish() -> Result<OsString> {
    let sh = shell()?;
    let candidates = match env::var_os("FOURMEN_STOCKFISH") {
        Some(named) => vec![named],
        None => vec!["stockfish".into(), "/usr/games/stockfish".into()],
    };
    let advice = "Stockfish is not installed: run `bash ci/setup.sh debian`, or point FOURMEN_STOCKFISH at it";
    let found = (candidates.into_iter()).find(|it| succeeds(cmd!(sh, "{it} quit")));
    found.ok_or_else(|| missing(advice))
}

/// Writes the files of `endings`, lets `plant` change them, and runs one reader of the script.
fn read(
    fourmen: &Path,
    endings: &[&str],
    plant: impl Fn(&Path) -> Result<()>,
    reader: &str,
    arguments: &[OsString],
) -> Result<String> {
    let (sh, python) = (shell()?, python_with_chess()?);
    let (written, no_tables) = (sh.create_temp_dir()?, sh.create_temp_dir()?);
    let (folder, script) = (
        written.path(),
        root().join("xtask/src/release/syzygy_readers.py"),
    );
    capture(cmd!(
        sh,
        "{fourmen} generate {endings...} --format syzygy --dir {folder}"
    ))?;
    plant(folder)?;
    let command = cmd!(
        sh,
        "{python} {script} {fourmen} {folder} {reader} {arguments...}"
    );
    Ok(capture(command.env("FOURMEN_DIR", no_tables.path()))?
        .trim()
        .to_owned())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::chess::fathom::plant_wrong_index;
    use crate::support::expect::assert_red_or_skipped;

    fn command() -> std::path::PathBuf {
        built_command(&root()).unwrap()
    }

    #[test]
    fn a_wrong_index_is_red_for_python_chess() {
        let plant = |folder: &Path| plant_wrong_index(&folder.join("KRvK.rtbz"));
        let result = read(
            &command(),
            &["KRvK"],
            plant,
            "python-chess",
            &["KRvK".into()],
        );
        assert_red_or_skipped(result, "wdl and dtz: fourmen");
    }

    #[test]
    fn stockfish_is_red_with_a_wrong_index_and_without_the_files() {
        let play = |plant: &dyn Fn(&Path) -> Result<()>| {
            read(
                &command(),
                &["KBNvK"],
                plant,
                "stockfish",
                &[find_stockfish()?],
            )
        };
        let wrong_index = |folder: &Path| plant_wrong_index(&folder.join("KBNvK.rtbz"));
        assert_red_or_skipped(play(&wrong_index), "Stockfish does not win");
        let removed = |folder: &Path| Ok(fs::remove_file(folder.join("KBNvK.rtbw"))?);
        assert_red_or_skipped(play(&removed), "no table hit");
    }
}
