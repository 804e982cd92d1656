//! The judge's flags and the Python package's names as text, one a line.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::python;
use crate::support::installed;
use crate::support::packages::{built, program};
use crate::support::tools::capture;
use crate::support::workspace::{root, shell};

pub fn of_judge(checkout: &Path) -> Result<String> {
    flags(&program(&built(checkout)?, "fourmen-judge")?)
}

pub fn of_python(checkout: &Path) -> Result<String> {
    let python = installed::python()?;
    let (sh, site) = (shell()?, python::site(checkout)?);
    let script = root().join("xtask/src/compatibility/names.py");
    capture(cmd!(sh, "{python} -B {script}").env("PYTHONPATH", site.path()))
}

/// Each mode with each of its flags, as the help lists them.
fn flags(judge: &Path) -> Result<String> {
    let (sh, mut lines) = (shell()?, String::new());
    let overview = capture(cmd!(sh, "{judge} -h"))?;
    let modes = overview
        .lines()
        .skip_while(|&line| line != "Commands:")
        .skip(1);
    let modes = modes.map_while(|line| line.split_whitespace().next());
    for mode in modes.filter(|&mode| mode != "help") {
        let help = capture(cmd!(sh, "{judge} {mode} -h"))?;
        // A description that has a line of its own is indented further.
        for line in help.lines().filter(|line| !line.starts_with("        ")) {
            let flags = line
                .split_whitespace()
                .take_while(|word| word.starts_with('-'));
            lines.extend(flags.map(|flag| format!("{mode} {}\n", flag.trim_end_matches(','))));
        }
    }
    ensure!(!lines.is_empty(), "the judge's help lists no flag");
    Ok(lines)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compatibility::api::require_kept;
    use crate::support::expect::assert_red_or_skipped;

    #[test]
    fn a_renamed_flag_of_the_judge_is_red() {
        let now = of_judge(&root()).unwrap();
        require_kept(
            "probe --ending\nuci --spare\nstream -h\nstream --help",
            &now,
        )
        .unwrap();
        assert_red_or_skipped(require_kept("uci --plies", &now), "uci --plies");
    }

    #[test]
    fn a_renamed_python_parameter_is_red() {
        let released = "fourmen.probe(position) in place 0\n\
                        fourmen.Tablebase.__init__(store=True)\n\
                        fourmen.Table.codes\n\
                        fourmen.Move.fen\n\
                        fourmen.MissingTableError is caught as LookupError\n\
                        fourmen.probe(fen)";
        let result = of_python(&root()).and_then(|now| require_kept(released, &now));
        let whole = result.map_err(|error| error.context("only"));
        assert_red_or_skipped(whole, "only: gone or changed: fourmen.probe(fen)");
    }
}
