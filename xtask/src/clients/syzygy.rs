//! The Syzygy files that the command writes, as python-chess and Stockfish see them.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use tempfile::TempDir;
use xshell::cmd;

use crate::chess::syzygy_files;
use crate::support::installed;
use crate::support::packages::built_command;
use crate::support::tools::capture;
use crate::support::workspace::{root, shell};

/// Pawns on both sides and on each alone, identical men, equal material, and four different men.
const ENDINGS: [&str; 8] = [
    "KPvK", "KPvKP", "KRvKP", "KPPvK", "KBBvK", "KRvKR", "KQvKR", "KBNvK",
];

const WON_BY_STOCKFISH: [&str; 2] = ["KBNvK", "KQvKR"];

/// The command writes the endings that are asked about. Their 27 sub-tables are the gate's.
pub fn python_chess() -> Result<String> {
    let (reader, folder) = (Reader::python_chess(&ENDINGS)?, TempDir::new()?);
    syzygy_files::copy_to(folder.path())?;
    for ending in ENDINGS {
        syzygy_files::remove(folder.path(), ending)?;
    }
    generate(&ENDINGS, folder.path())?;
    reader.read(folder.path())
}

pub fn stockfish() -> Result<String> {
    Reader::stockfish()?.read(new_folder(&WON_BY_STOCKFISH)?.path())
}

fn new_folder(endings: &[&str]) -> Result<TempDir> {
    let folder = TempDir::new()?;
    generate(endings, folder.path())?;
    Ok(folder)
}

fn generate(endings: &[&str], dir: &Path) -> Result<()> {
    let (sh, fourmen) = (shell()?, built_command(&root())?);
    capture(cmd!(
        sh,
        "{fourmen} generate {endings...} --format syzygy --dir {dir}"
    ))
    .map(drop)
}

/// One of the two ways to run `syzygy.py`.
struct Reader {
    python: OsString,
    arguments: Vec<OsString>,
}

impl Reader {
    fn python_chess(endings: &[&str]) -> Result<Reader> {
        let arguments = ["python-chess"].iter().chain(endings).map(OsString::from);
        Ok(Reader {
            python: installed::python()?,
            arguments: arguments.collect(),
        })
    }

    fn stockfish() -> Result<Reader> {
        let arguments = vec!["stockfish".into(), installed::stockfish()?];
        Ok(Reader {
            python: installed::python()?,
            arguments,
        })
    }

    fn read(&self, folder: &Path) -> Result<String> {
        let Reader { python, arguments } = self;
        let (sh, fourmen, no_tables) = (shell()?, built_command(&root())?, TempDir::new()?);
        sh.set_var("FOURMEN_DIR", no_tables.path());
        let script = root().join("xtask/src/clients/syzygy.py");
        let printed = capture(cmd!(
            sh,
            "{python} {script} {fourmen} {folder} {arguments...}"
        ))?;
        Ok(printed.trim().to_owned())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::chess::syzygy_files::plant_wrong_index;
    use crate::support::expect::assert_red_or_skipped;

    #[test]
    #[ignore = "needs python-chess"]
    fn a_wrong_index_is_red_for_python_chess() {
        let folder = new_folder(&["KRvK"]).unwrap();
        plant_wrong_index(&folder.path().join("KRvK.rtbz")).unwrap();
        let result = Reader::python_chess(&["KRvK"]).and_then(|it| it.read(folder.path()));
        assert_red_or_skipped(result, "wdl and dtz: fourmen");
    }

    #[test]
    #[ignore = "needs Stockfish"]
    fn stockfish_is_red_with_a_wrong_index_and_without_the_files() {
        let folder = new_folder(&["KBNvK"]).unwrap();
        let play = || Reader::stockfish()?.read(folder.path());
        let distances = folder.path().join("KBNvK.rtbz");
        let sound = fs::read(&distances).unwrap();
        plant_wrong_index(&distances).unwrap();
        assert_red_or_skipped(play(), "Stockfish does not win");
        fs::write(distances, sound).unwrap();
        fs::remove_file(folder.path().join("KBNvK.rtbw")).unwrap();
        assert_red_or_skipped(play(), "no table hit");
    }
}
