//! The names that are neither in a transcript nor in a program: the judge's flags, and the engine's
//! features and examples.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::support::packages::{self, ENGINE, built, program};
use crate::support::text::require_none;
use crate::support::tools::capture;
use crate::support::workspace::shell;

/// Outside the promise.
const UNSTABLE_FEATURE: &str = "faults";

/// One name a line.
pub fn of_checkout(checkout: &Path) -> Result<String> {
    let mut lines = flags(&program(&built(checkout)?, "fourmen-judge")?)?;
    let ours = packages::of_workspace(checkout)?;
    let engine = ours.iter().find(|package| package.name == ENGINE[0]);
    let engine = engine.context("there is no engine")?;
    let features = engine
        .features
        .keys()
        .filter(|name| *name != UNSTABLE_FEATURE);
    lines.extend(features.map(|name| format!("feature {name}\n")));
    let examples = engine.targets.iter().filter(|target| target.is_example());
    lines.extend(examples.map(|example| format!("example {}\n", example.name)));
    Ok(lines)
}

/// New names are no break.
pub fn require_kept(released: &str, now: &str) -> Result<String> {
    let now = BTreeSet::from_iter(now.lines());
    let gone = released.lines().filter(|line| !now.contains(line));
    require_none(gone.map(|line| format!("gone: {line}")))?;
    ensure!(!released.is_empty(), "no name is recorded");
    Ok(format!("{} names", released.lines().count()))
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
            lines.extend(
                flags.map(|flag| format!("fourmen-judge {mode} {}\n", flag.trim_end_matches(','))),
            );
        }
    }
    ensure!(!lines.is_empty(), "the judge's help lists no flag");
    Ok(lines)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;
    use crate::support::workspace::root;

    #[test]
    fn a_flag_or_a_feature_that_is_gone_is_red() {
        let now = of_checkout(&root()).unwrap();
        require_kept("fourmen-judge uci --spare\nfeature store", &now).unwrap();
        for name in ["fourmen-judge uci --plies", "feature disk"] {
            assert_red(require_kept(name, &now), &format!("gone: {name}"));
        }
    }
}
