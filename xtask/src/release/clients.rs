//! `fourmen line`, `review` and `uci` as python-chess sees them.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::Result;
use xshell::cmd;

use crate::support::packages::built_command;
use crate::support::tools::{capture, missing, succeeds};
use crate::support::workspace::{root, shell};

pub fn check() -> Result<String> {
    drive(&python_with_chess()?, &built_command(&root())?)
}

/// The Python that `FOURMEN_PYTHON` names; otherwise the one from `ci/setup.sh`, or the system's.
pub fn python_with_chess() -> Result<OsString> {
    let sh = shell()?;
    let candidates = match env::var_os("FOURMEN_PYTHON") {
        Some(named) => vec![named],
        None => vec![
            root().join("target/tools/python/bin/python").into(),
            "python3".into(),
        ],
    };
    let has_chess = |python: &OsString| succeeds(cmd!(sh, "{python} -c 'import chess.engine'"));
    let advice = "python-chess is not installed: run `bash ci/setup.sh python`, or point FOURMEN_PYTHON at a Python that has it";
    candidates
        .into_iter()
        .find(has_chess)
        .ok_or_else(|| missing(advice))
}

fn drive(python: &OsStr, binary: &Path) -> Result<String> {
    let sh = shell()?;
    let no_tables = sh.create_temp_dir()?;
    let script = root().join("xtask/src/release/clients.py");
    let command = cmd!(sh, "{python} {script} {binary}").env("FOURMEN_DIR", no_tables.path());
    Ok(capture(command)?.trim().to_owned())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::support::expect::assert_red_or_skipped;

    /// Drives a stand-in whose `line` prints `moves`, and whose other commands print nothing.
    #[track_caller]
    fn assert_red_with_line(moves: &str, complaint: &str) {
        let script = format!("[ $1 != line ] || printf '[FEN \"%s\"]\\n\\n{moves}\\n' \"$2\"");
        assert_red_with(&script, complaint);
    }

    #[track_caller]
    fn assert_red_with(script: &str, complaint: &str) {
        let sh = shell().unwrap();
        let folder = sh.create_temp_dir().unwrap();
        let planted = folder.path().join("fourmen");
        let script = format!("#!/bin/sh\n{script}\n");
        // Written by a child, since a file that this process holds open cannot be run.
        let install = cmd!(sh, "sh -c 'cat > \"$0\" && chmod +x \"$0\"' {planted}");
        capture(install.stdin(script)).unwrap();
        let result = python_with_chess().and_then(|python| drive(&python, &planted));
        assert_red_or_skipped(result, complaint);
    }

    #[test]
    fn a_line_that_stops_short_of_mate_is_red() {
        assert_red_with_line("1... bxc3 0-1", "no mate in 19 plies");
    }

    #[test]
    fn annotation_that_drops_a_comment_is_red() {
        let real = built_command(&root()).unwrap();
        let real = real.display();
        let script =
            format!("[ \"$2\" = --pgn ] || exec '{real}' \"$@\"; '{real}' \"$@\" | sed 's/(a)//'");
        assert_red_with(&script, "wrong: ply 1: ");
    }

    #[test]
    fn a_probe_that_leaves_positions_unanswered_is_red() {
        let to_mate = "1... bxc3 2. Kg2 c2 3. Kf3 c1=Q 4. Ke4 Qc4+ 5. Ke3 Kg5 6. Kf3 Qd3+ \
                       7. Kf2 Kf4 8. Ke1 Qc2 9. Kf1 Kf3 10. Ke1 Qc1# 0-1";
        assert_red_with_line(to_mate, "0 answers for 19 positions");
    }
}
