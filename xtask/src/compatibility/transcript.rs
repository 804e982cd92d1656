//! Command lines with what a release answered, played again to today's command.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use tempfile::TempDir;
use xshell::Shell;

use super::{stored, views};
use crate::support::text::require_none;
use crate::support::tools::{capture, shell_in};
use crate::support::{files, packages};

const COMMANDS: &str = "xtask/compatibility/commands.txt";
const INPUTS: &str = "xtask/compatibility/inputs";
/// The file that the view `record` looks at, in place of standard output.
const RECORD: &str = "written.record";

const JUDGE: &str = "fourmen-judge";

pub struct Programs {
    command: PathBuf,
    judge: PathBuf,
}

impl Programs {
    pub fn built(checkout: &Path) -> Result<Programs> {
        let built = packages::built(checkout)?;
        Ok(Programs {
            command: packages::program(&built, "fourmen")?,
            judge: packages::program(&built, JUDGE)?,
        })
    }
}

#[derive(Serialize, Deserialize)]
struct Exchange {
    view: String,
    command: String,
    status: Option<i32>,
    output: Json,
}

pub fn record(root: &Path, programs: &Programs) -> Result<String> {
    let (user, script) = (
        User::new(root, programs)?,
        fs::read_to_string(root.join(COMMANDS))?,
    );
    let lines = script.lines().filter(|line| !line.starts_with('#'));
    let mut exchanges = Vec::new();
    for (view, command) in lines.filter_map(|line| line.split_once(' ')) {
        exchanges.push(
            user.run(view, command.trim())
                .context(command.trim().to_owned())?,
        );
    }
    require_every_flag(
        &capture(user.sh.cmd(&programs.command).args(["completions", "fish"]))?,
        &exchanges,
    )?;
    exchanges
        .iter()
        .map(|it| Ok(serde_json::to_string(it)? + "\n"))
        .collect()
}

pub fn replay(root: &Path, programs: &Programs, recorded: &str) -> Result<String> {
    let (user, mut problems) = (User::new(root, programs)?, Vec::new());
    for line in recorded.lines() {
        let released: Exchange = serde_json::from_str(line)?;
        let breaks = match user.run(&released.view, &released.command) {
            Err(error) => vec![format!("{error:#}")],
            Ok(now) if now.status != released.status => views::breaks(
                "the exit status",
                &released.status.into(),
                &now.status.into(),
            ),
            Ok(now) => views::breaks("output", &released.output, &now.output),
        };
        let command = &released.command;
        problems.extend(breaks.first().map(|first| format!("`{command}`: {first}")));
    }
    require_none(problems)?;
    ensure!(!recorded.is_empty(), "the transcript is empty");
    Ok(format!("{} commands", recorded.lines().count()))
}

/// A flag that no accepted command uses could be taken away unnoticed.
fn require_every_flag(fish_completions: &str, exchanges: &[Exchange]) -> Result<()> {
    let accepted = exchanges.iter().filter(|it| it.status != Some(2));
    let used = Vec::from_iter(accepted.filter_map(|it| shlex::split(&it.command)));
    let mut unused = Vec::new();
    for line in fish_completions.lines() {
        let Some((subcommand, rest)) = line
            .split_once("_using_subcommand ")
            .and_then(|it| it.1.split_once("\" "))
        else {
            continue;
        };
        let words = Vec::from_iter(rest.split(' ').take_while(|&word| word != "-d"));
        let flags = words.windows(2).filter_map(|pair| match pair {
            [_, "h" | "help"] => None,
            ["-s", letter] => Some(format!("-{letter}")),
            ["-l", name] => Some(format!("--{name}")),
            _ => None,
        });
        let is_used = |flag: &String| {
            used.iter()
                .any(|it| it[0] == subcommand && it.contains(flag))
        };
        unused.extend(
            flags
                .filter(|flag| !is_used(flag))
                .map(|flag| format!("`{subcommand} {flag}` is not in {COMMANDS}")),
        );
    }
    require_none(unused)
}

/// A folder with the inputs and the stored files, in which the commands run one after another.
struct User<'a> {
    sh: Shell,
    programs: &'a Programs,
    _home: TempDir,
}

impl<'a> User<'a> {
    fn new(root: &Path, programs: &'a Programs) -> Result<Self> {
        let home = tempfile::tempdir()?;
        files::copy_sources(&root.join(INPUTS), home.path())?;
        files::copy_sources(&root.join(stored::FOLDER), &home.path().join("stored"))?;
        let sh = shell_in(home.path())?;
        sh.set_var("FOURMEN_DIR", "cache");
        sh.set_var("NO_COLOR", "1");
        Ok(User {
            sh,
            programs,
            _home: home,
        })
    }

    fn run(&self, view: &str, command: &str) -> Result<Exchange> {
        let (arguments, input) = match command.split_once(" < ") {
            Some((arguments, file)) => (arguments, self.sh.read_binary_file(file)?),
            None => (command, Vec::new()),
        };
        let arguments = shlex::split(arguments).context("a quote is not closed")?;
        let Programs {
            command: ours,
            judge,
        } = self.programs;
        let run = match arguments.split_first() {
            // The program that it judges is the command.
            Some((first, rest)) if first == JUDGE => {
                let words = rest.iter().map(|word| {
                    if word == "fourmen" {
                        ours.as_os_str()
                    } else {
                        word.as_ref()
                    }
                });
                self.sh.cmd(judge).args(words)
            }
            _ => self.sh.cmd(ours).args(arguments),
        };
        let run = run.stdin(input);
        let finished = run.quiet().ignore_status().output()?;
        let output = match view {
            "record" => self.sh.read_binary_file(RECORD)?,
            _ => finished.stdout,
        };
        Ok(Exchange {
            view: view.into(),
            command: command.into(),
            status: finished.status.code(),
            output: views::see(view, &output)?,
        })
    }
}

#[cfg(all(test, unix))]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::support::expect::assert_red;
    use crate::support::workspace::root;

    /// The shell stands in for the command: `released` is what it did then, and `now` what it does.
    fn replayed(view: &str, released: &str, now: &str) -> Result<String> {
        let shell = Programs {
            command: "sh".into(),
            judge: "sh".into(),
        };
        let command = |script| format!("-c {}", shlex::try_quote(script).unwrap());
        let mut exchange = User::new(&root(), &shell)?.run(view, &command(released))?;
        exchange.command = command(now);
        replay(&root(), &shell, &json!(exchange).to_string())
    }

    #[test]
    fn new_fields_and_other_costs_are_green() {
        let (released, now) = (
            r#"echo '{"won":1,"rounds":5,"memory_bytes":9}'"#,
            r#"echo '{"won":1,"rounds":7,"memory_bytes":8,"new":0}'"#,
        );
        replayed("json", released, now).unwrap();
    }

    #[test]
    fn each_kind_of_break_is_red() {
        for (view, released, now, complaint) in [
            (
                "json",
                r#"echo '{"moves":[{"dtm":1}]}'"#,
                r#"echo '{"moves":[{"dtz":1}]}'"#,
                "output[0].moves[0].dtm is gone",
            ),
            (
                "json",
                r#"echo '{"rounds":1}'"#,
                r#"echo '{"rounds":"1"}'"#,
                "rounds was 0",
            ),
            ("json", "echo 1", "echo one", "it is not JSON"),
            (
                "lines",
                "echo a; echo b",
                "echo b; echo a",
                r#"output[0] was "a", and is "b""#,
            ),
            (
                "lines",
                "echo a",
                "echo a; echo b",
                "had 1 items, and has 2",
            ),
            ("bytes", "echo a", "echo b", "output was"),
            (
                "uci",
                "echo bestmove a1a2",
                "echo bestmove a1a3",
                "bestmove a1a2 is gone",
            ),
            (
                "pgn",
                "echo 1. g6! Kb4",
                "echo 1. g6 {!} Kb5",
                r#"moves[1] was "Kb4""#,
            ),
            (
                "status",
                "exit 1",
                "exit 2",
                "the exit status was 1, and is 2",
            ),
        ] {
            assert_red(replayed(view, released, now), complaint);
        }
    }

    #[test]
    fn a_flag_that_no_command_uses_cannot_be_recorded() {
        let completions =
            r#"complete -n "__fish_fourmen_using_subcommand pick" -s n -l count -d 'How many'"#;
        let exchange =
            json!({ "view": "lines", "command": "pick KRK -n 2", "status": 0, "output": [] });
        let result = require_every_flag(completions, &[serde_json::from_value(exchange).unwrap()]);
        assert_red(result, "`pick --count` is not in");
    }
}
