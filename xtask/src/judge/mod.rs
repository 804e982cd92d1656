//! The judge as it meets real programs.

use std::path::Path;

use anyhow::{Result, bail};
use fourmen_compare::syzygy::fathom::{self, Fathom};
use xshell::cmd;

use crate::support::installed;
use crate::support::packages::{self, program};
use crate::support::tools::{capture, missing, succeeds};
use crate::support::workspace::{root, shell};

const JUDGE: &str = "fourmen-judge";

/// It plants no fault: the judge's own tests give the judge programs with each catalogued mistake.
pub fn example() -> Result<String> {
    let sh = shell()?;
    let recent_enough = "import sys; sys.exit(sys.version_info < (3, 10))";
    if !succeeds(cmd!(sh, "python3 -c {recent_enough}")) {
        return Err(missing("it needs python3, version 3.10 or later"));
    }
    let judge = program(&packages::built(&root())?, JUDGE)?;
    let printed = capture(cmd!(
        sh,
        "{judge} stream -- python3 docs/examples/solver.py"
    ))?;
    Ok(printed.lines().last().unwrap_or_default().into())
}

/// Runs one part of `outside.py`.
pub fn outside(part: &str) -> Result<String> {
    outside_with(&program(&packages::built(&root())?, JUDGE)?, part)
}

fn outside_with(judge: &Path, part: &str) -> Result<String> {
    let (sh, python) = (shell()?, installed::python()?);
    let tool = match part {
        "gaviota" => Some(installed::gaviota_tables()?.into()),
        "stockfish" => Some(installed::stockfish()?),
        "fathom" if Fathom::is_installed() => None,
        "fathom" => return Err(missing(fathom::ADVICE)),
        _ => bail!("outside.py has no part {part}"),
    };
    let (fourmen, scratch) = (packages::built_command(&root())?, sh.create_temp_dir()?);
    let script = root().join("xtask/src/judge/outside.py");
    sh.change_dir(scratch.path());
    sh.set_var("FOURMEN_DIR", scratch.path().join("none"));
    let printed = capture(cmd!(
        sh,
        "{python} {script} {judge} {fourmen} {part} {tool...}"
    ))?;
    Ok(printed.trim().to_owned())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::support::expect::assert_red_or_skipped;
    use crate::support::fixture::Script;

    #[test]
    #[ignore = "needs python-chess, Fathom and Stockfish"]
    fn a_judge_that_passes_everything_is_red() {
        let planted = Script::new(r#"echo '{"asked": 1, "wrong": 0, "diagnosis": null}'"#);
        for part in ["gaviota", "fathom", "stockfish"] {
            assert_red_or_skipped(outside_with(&planted.path(), part), "gave status 0, not 1");
        }
    }
}
