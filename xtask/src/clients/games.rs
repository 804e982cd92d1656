//! `fourmen line`, `review` and `uci` as python-chess sees them.

use std::path::Path;

use anyhow::Result;
use xshell::cmd;

use crate::support::installed;
use crate::support::packages::built_command;
use crate::support::tools::capture;
use crate::support::workspace::{root, shell};

pub fn check() -> Result<String> {
    drive(&built_command(&root())?)
}

fn drive(binary: &Path) -> Result<String> {
    let (sh, python) = (shell()?, installed::python()?);
    let no_tables = sh.create_temp_dir()?;
    let script = root().join("xtask/src/clients/games.py");
    let command = cmd!(sh, "{python} {script} {binary}").env("FOURMEN_DIR", no_tables.path());
    Ok(capture(command)?.trim().to_owned())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::support::expect::assert_red_or_skipped;
    use crate::support::fixture::Script;

    /// Drives a stand-in whose `line` prints `moves`, and whose other commands print nothing.
    #[track_caller]
    fn assert_red_with_line(moves: &str, complaint: &str) {
        let script = format!("[ $1 != line ] || printf '[FEN \"%s\"]\\n\\n{moves}\\n' \"$2\"");
        assert_red_with(&script, complaint);
    }

    #[track_caller]
    fn assert_red_with(script: &str, complaint: &str) {
        assert_red_or_skipped(drive(&Script::new(script).path()), complaint);
    }

    #[test]
    #[ignore = "needs python-chess"]
    fn a_line_that_stops_short_of_mate_is_red() {
        assert_red_with_line("1... bxc3 0-1", "no mate in 19 plies");
    }

    #[test]
    #[ignore = "needs python-chess"]
    fn annotation_that_drops_a_comment_is_red() {
        let real = built_command(&root()).unwrap();
        let real = real.display();
        let script =
            format!("[ \"$2\" = --pgn ] || exec '{real}' \"$@\"; '{real}' \"$@\" | sed 's/(a)//'");
        assert_red_with(&script, "wrong: ply 1: ");
    }

    #[test]
    #[ignore = "needs python-chess"]
    fn a_probe_that_leaves_positions_unanswered_is_red() {
        let to_mate = "1... bxc3 2. Kg2 c2 3. Kf3 c1=Q 4. Ke4 Qc4+ 5. Ke3 Kg5 6. Kf3 Qd3+ \
                       7. Kf2 Kf4 8. Ke1 Qc2 9. Kf1 Kf3 10. Ke1 Qc1# 0-1";
        assert_red_with_line(to_mate, "0 answers for 19 positions");
    }
}
