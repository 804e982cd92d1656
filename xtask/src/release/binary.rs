//! The released programs: how they are built, and what shows that a copy of them works.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use serde_json::Value;
use tempfile::TempDir;
use xshell::cmd;

use super::agreement::Question;
use super::archive::{self, Archive};
use super::rebuild::Recipe;
use crate::support::text::require_none;
use crate::support::toolchain::Toolchain;
use crate::support::tools::{capture, shell_in};

/// Each is made by the package of its name. The command comes first.
pub const PROGRAMS: [&str; 2] = ["fourmen", "fourmen-judge"];

pub fn file_name(program: &str) -> String {
    format!("{program}{EXE_SUFFIX}")
}

pub fn recipe(root: &Path, programs: &[&str]) -> Result<Recipe> {
    let toolchain = Toolchain::pinned(root)?;
    Ok(Recipe {
        source: root.to_owned(),
        packages: programs.iter().map(|&name| name.into()).collect(),
        profile: "release".to_owned(),
        target: toolchain.host().to_owned(),
        rustflags: Vec::new(),
        artifacts: programs.iter().map(|name| file_name(name)).collect(),
        toolchain,
    })
}

/// A built program as a file that can be run, and the temporary folder that holds it.
pub fn runnable(name: &str, bytes: Vec<u8>) -> Result<(TempDir, PathBuf)> {
    let (mut alone, folder) = (Archive::default(), tempfile::tempdir()?);
    alone.add_program(name, bytes);
    archive::unpack(&alone.pack("program", Compression::none())?, folder.path())?;
    let path = folder.path().join("program").join(name);
    Ok((folder, path))
}

/// Has the programs in `folder` solve, probe and judge, with nothing of the checkout at hand.
pub fn try_out(folder: &Path) -> Result<()> {
    let [command, judge] = PROGRAMS.map(|name| folder.join(file_name(name)));
    try_command(&command)?;
    try_judge(&judge, &command)
}

/// It must pass the command's mates, and fail its distances to zeroing in their place.
fn try_judge(judge: &Path, command: &Path) -> Result<()> {
    let elsewhere = tempfile::tempdir()?;
    let sh = shell_in(elsewhere.path())?;
    for (metric, status) in [("dtm", 0), ("dtz", 1)] {
        let run = cmd!(
            sh,
            "{judge} stream --ending KPK --board 4x4 -- {command} dump --metric {metric}"
        );
        let given = run.quiet().ignore_status().output()?.status;
        ensure!(
            given.code() == Some(status),
            "judging the command's {metric} as dtm gave {given}"
        );
    }
    Ok(())
}

fn try_command(binary: &Path) -> Result<()> {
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
        let error = try_command(Path::new("echo")).unwrap_err().to_string();
        assert_eq!(error, "`fourmen solve KQK` printed no JSON");
    }

    #[test]
    fn a_judge_that_passes_everything_is_red() {
        let echo = Path::new("echo");
        crate::support::expect::assert_red(try_judge(echo, echo), "dtz as dtm gave exit");
    }
}
