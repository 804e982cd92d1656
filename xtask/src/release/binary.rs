//! The released `fourmen` binary: how it is built, and what shows that a copy of it works.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::cmd;

use super::agreement::Question;
use super::rebuild::Recipe;
use crate::support::text::require_none;
use crate::support::toolchain::Toolchain;
use crate::support::tools::{capture, shell_in};

pub fn file_name() -> String {
    format!("fourmen{EXE_SUFFIX}")
}

pub fn recipe(root: &Path) -> Result<Recipe> {
    let toolchain = Toolchain::pinned(root)?;
    Ok(Recipe {
        source: root.to_owned(),
        package: "fourmen".to_owned(),
        profile: "release".to_owned(),
        target: toolchain.host().to_owned(),
        rustflags: Vec::new(),
        artifact: file_name(),
        toolchain,
    })
}

/// Has `binary` solve and probe in an empty folder, with nothing of the checkout at hand.
pub fn try_out(binary: &Path) -> Result<()> {
    // KQvK's longest mate is the well-known ten moves, after one by the defender.
    expect(binary, &["solve", "KQK"], "deepest_plies", 20)?;
    expect(
        binary,
        &["probe", "k7/8/1K6/8/8/8/8/7R w - - 0 1"],
        "dtm",
        1,
    )?;
    for question in Question::all() {
        let line = match question {
            Question::Chess(ending) => {
                let rule = ending
                    .metric
                    .rule()
                    .map(|rule| format!(" --metric dtz --rule-plies {rule}"));
                format!(
                    "solve {} --board {}{}",
                    ending.material,
                    ending.board,
                    rule.unwrap_or_default()
                )
            }
            Question::Chomp(rows) => format!(
                "chomp {}",
                Vec::from_iter(rows.iter().map(u32::to_string)).join(",")
            ),
        };
        require_none(question.differences(&ask(binary, &Vec::from_iter(line.split(' ')))?)?)?;
    }
    Ok(())
}

fn ask(binary: &Path, args: &[&str]) -> Result<Value> {
    let elsewhere = tempfile::tempdir()?;
    let sh = shell_in(elsewhere.path())?;
    sh.set_var("FOURMEN_DIR", elsewhere.path());
    let json = capture(cmd!(sh, "{binary} {args...} --json"))?;
    serde_json::from_str(&json)
        .with_context(|| format!("`fourmen {}` printed no JSON", args.join(" ")))
}

fn expect(binary: &Path, args: &[&str], field: &str, expected: i64) -> Result<()> {
    let answer = ask(binary, args)?;
    ensure!(
        answer[field] == expected,
        "`fourmen {}` gave {field} {}, not {expected}",
        args.join(" "),
        answer[field]
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_program_does_not_pass_for_fourmen() {
        let error = try_out(Path::new("echo")).unwrap_err().to_string();
        assert_eq!(error, "`fourmen solve KQK` printed no JSON");
    }
}
