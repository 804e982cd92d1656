//! Has cargo-mutants test chosen mutants in a copy of the checkout, whose builds are kept.

use std::fmt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::support::files;
use crate::support::packages::ENGINE;
use crate::support::tools::{capture, succeeds};
use crate::support::workspace::{root, shell, target_dir};

/// Another version of cargo-mutants may make other mutants, and so another sample. nextest is
/// there to stop at the first failing test, where `cargo test` would wait for the rest.
const TOOLS: [(&str, &str); 2] = [("mutants", "27.1.0"), ("nextest", "0.9.143")];

/// The exit statuses of a finished run: all caught, some missed, some timed out.
const FINISHED: [i32; 3] = [0, 2, 3];

/// Most mutants fail the engine's integration tests, so the rest is built only for the survivors.
#[derive(Clone, Copy)]
pub enum Stage {
    Engine,
    Rest,
}

pub struct Lab {
    /// The names of all the game's mutants.
    pub mutants: Vec<String>,
    sh: Shell,
    game: Option<String>,
    /// Tells cargo-mutants which packages to change.
    scope: Vec<String>,
    results: PathBuf,
}

impl Lab {
    pub fn new(game: Option<&str>) -> Result<Self> {
        let sh = shell()?;
        for (tool, version) in TOOLS {
            ensure!(
                succeeds(cmd!(sh, "cargo {tool} --version")),
                "cargo-{tool} is missing: run `cargo install --locked cargo-{tool}@{version}`"
            );
        }
        let is_of_game = |package: &&str| match *package {
            "fourmen-machine" => game.is_none(),
            "fourmen-chomp" => game != Some("chess"),
            _ => game != Some("chomp"),
        };
        let scope = Vec::from_iter(ENGINE.into_iter().filter(is_of_game).map(package));
        let mutants = capture(cmd!(sh, "cargo mutants --list --colors never").args(&scope))?;
        Ok(Self {
            mutants: mutants.lines().map(String::from).collect(),
            sh,
            game: game.map(String::from),
            scope,
            results: folder(game.unwrap_or("all")),
        })
    }

    pub fn copy_sources(&self) -> Result<()> {
        self.sh.remove_path(folder("checkout"))?;
        files::copy_sources(&root(), &folder("checkout"))
    }

    /// Returns the folder in which cargo-mutants has sorted the `chosen` by their outcome.
    pub fn test(&self, stage: Stage, chosen: &[String]) -> Result<PathBuf> {
        let (sh, output) = (&self.sh, self.results.join(stage.name()));
        let outcomes = output.join("mutants.out");
        // `--iterate` leaves out exactly these. Its filters let every deleted struct field through.
        let others = self.mutants.iter().filter(|name| !chosen.contains(name));
        sh.remove_path(&output)?;
        sh.write_file(outcomes.join("previously_caught.txt"), lines(others))?;

        // `--test-package` would not do: it does not first run those tests without a mutant.
        let packages = ENGINE.into_iter().chain(["fourmen", "xtask"]).map(package);
        let game = self.game.as_deref();
        let cargo_args = packages.chain(stage.targets(game));
        let checkout = folder("checkout");
        let command = cmd!(
            sh,
            "cargo mutants --iterate --in-place --dir {checkout} --output {output}"
        )
        .args(&self.scope)
        .args([
            "--profile=mutants",
            "--cap-lints=true",
            "--test-tool=nextest",
        ])
        // A mutant in a constant's loop can keep the compiler busy for ever.
        .args(["--build-timeout=600", "--timeout-multiplier=3"])
        .args(cargo_args.map(|arg| format!("--cargo-arg={arg}")))
        .args(["--", "--max-fail=1:immediate", "--run-ignored=all"])
        .args(stage.filter(game))
        .env("CARGO_TARGET_DIR", folder("build"))
        .env_remove("CARGO_INCREMENTAL");
        let status = Command::from(command).status()?;
        let finished = status.code().is_some_and(|code| FINISHED.contains(&code));
        ensure!(finished, "cargo-mutants failed ({status})");
        Ok(outcomes)
    }

    /// Those that both stages have missed, as a list for `--from`.
    pub fn keep_missed(&self, missed: &[String]) -> Result<()> {
        let file = self.results.join("mutants.out/missed.txt");
        Ok(self.sh.write_file(file, lines(missed.iter()))?)
    }
}

impl Stage {
    pub const ALL: [Self; 2] = [Self::Engine, Self::Rest];

    fn name(self) -> &'static str {
        match self {
            Self::Engine => "engine",
            Self::Rest => "rest",
        }
    }

    /// The command has a test program for each game.
    fn targets(self, game: Option<&str>) -> Vec<String> {
        match self {
            Self::Engine => vec!["--test=engine".into()],
            Self::Rest => vec![
                format!("--test={}", game.unwrap_or("ch*")),
                "--test=quick_tier".into(),
                "--lib".into(),
            ],
        }
    }

    /// The engine has one, with a module for each game.
    fn filter(self, game: Option<&str>) -> Option<String> {
        game.filter(|_| matches!(self, Self::Engine))
            .map(|game| format!("{game}::"))
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Engine => "the engine's integration tests",
            Self::Rest => "the unit tests, the command's tests and the quick tier",
        })
    }
}

fn package(name: &str) -> String {
    format!("--package={name}")
}

fn folder(name: &str) -> PathBuf {
    target_dir().join("mutants").join(name)
}

fn lines<'a>(names: impl Iterator<Item = &'a String>) -> String {
    names.flat_map(|name| [name, "\n"]).collect()
}
