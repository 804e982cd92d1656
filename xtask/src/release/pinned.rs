//! The double build that every run can afford: the solver alone, and not optimised.

use std::path::Path;

use anyhow::{Result, ensure};
use fourmen_compare::ending::Keys as _;
use fourmen_compare::solvers;
use fourmen_engine::chess::TableKey;
use xshell::cmd;

use super::binary;
use super::rebuild::Recipe;
use crate::support::text::{require_none, sha256};
use crate::support::tools::capture;
use crate::support::workspace::shell;

const PROGRAM: &str = "fourmen-pinned";

pub fn check(root: &Path) -> Result<String> {
    let recipe = Recipe {
        profile: "pinned".into(),
        ..binary::recipe(root, &[PROGRAM])?
    };
    let bytes = recipe.build_twice()?.concat();
    let hash = sha256(&bytes);
    let (_folder, program) = binary::runnable(&binary::file_name(PROGRAM), bytes)?;
    let endings = [TableKey::in_batteries(), TableKey::in_zeroing_battery()].concat();
    try_out(&program, &endings)?;
    Ok(format!("SHA-256 {hash}; {} solves agree", endings.len()))
}

fn try_out(program: &Path, endings: &[TableKey]) -> Result<()> {
    let line = |ending: &TableKey| match ending.metric.rule() {
        None => format!("{} {}\n", ending.material, ending.board),
        Some(rule) => format!("{} {} {rule}\n", ending.material, ending.board),
    };
    let (sh, input) = (shell()?, String::from_iter(endings.iter().map(line)));
    let printed = capture(cmd!(sh, "{program}").stdin(input))?;
    let answers = printed.lines().count();
    ensure!(
        answers == endings.len(),
        "only {answers} endings were answered"
    );
    let mut problems = Vec::new();
    for (&ending, theirs) in endings.iter().zip(printed.lines()) {
        let ours = solvers::report(ending)?.fingerprint.to_string();
        problems
            .extend((ours != theirs).then(|| format!("{ending}: {theirs} there and {ours} here")));
    }
    require_none(problems)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;
    use crate::support::fixture::Script;

    #[test]
    fn another_fingerprint_and_none_are_red() {
        let answering = |script| {
            try_out(
                &Script::new(script).path(),
                &[TableKey::named("KRvK", "3x3")],
            )
        };
        assert_red(
            answering("read line; echo 0"),
            "KRvK 3x3: 0 there and edf8cb2f",
        );
        assert_red(answering("read line"), "only 0 endings were answered");
    }
}
