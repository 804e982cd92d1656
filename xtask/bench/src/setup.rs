//! What the sections share: the binary under test and a folder to work in.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use fourmen_engine::chess::Metric;
use tempfile::TempDir;

use crate::args::Args;
use crate::measure::{self, Cost, Run};

pub struct Bench<'a> {
    pub args: &'a Args,
    pub threads: Vec<usize>,
    binary: PathBuf,
    scratch: TempDir,
}

impl<'a> Bench<'a> {
    pub fn new(args: &'a Args) -> Result<Self> {
        let own_path = env::current_exe()?;
        let built = own_path.parent().context("the benchmark is in no folder")?;
        Ok(Bench {
            args,
            threads: args.threads.iter().map(|count| count.get()).collect(),
            binary: args
                .fourmen
                .clone()
                .map_or_else(|| build_fourmen(built), Ok)?,
            // Not in the system's temporary folder, which may be memory rather than disk.
            scratch: tempfile::tempdir_in(built)?,
        })
    }

    /// The binary under test, kept away from the user's own tables.
    pub fn fourmen(&self) -> Command {
        let mut command = Command::new(&self.binary);
        command.env("FOURMEN_DIR", self.scratch.path().join("empty"));
        command.env_remove("SYZYGY_PATH");
        command
    }

    /// Takes a measurement as often as was asked.
    pub fn repeat<T>(&self, mut measure: impl FnMut() -> Result<T>) -> Result<Vec<T>> {
        (0..self.args.repeats.get()).map(|_| measure()).collect()
    }

    /// The typical cost of a process that is run as often as was asked.
    pub fn typical(&self, mut run: impl FnMut() -> Result<Run>) -> Result<Cost> {
        Ok(Cost::typical(&self.repeat(|| Ok(run()?.cost))?))
    }

    /// Stores `materials` with their sub-tables, and returns the folder.
    pub fn store(&self, materials: &[&str], metric: Metric) -> Result<PathBuf> {
        let folder = self.stored_folder();
        eprintln!("storing {} and sub-tables", materials.join(", "));
        let mut command = self.fourmen();
        command.arg("generate").args(materials);
        measure::run(command.args(metric_flags(metric)).arg("--dir").arg(&folder))?;
        Ok(folder)
    }

    pub fn stored_folder(&self) -> PathBuf {
        let scratch = self.scratch.path().join("stored");
        self.args.dir.clone().unwrap_or(scratch)
    }

    pub fn empty_folder(&self) -> Result<TempDir> {
        Ok(tempfile::tempdir_in(&self.scratch)?)
    }
}

/// The size of the files in a folder that are `wanted`.
pub fn bytes_in(folder: &Path, wanted: impl Fn(&Path) -> bool) -> Result<u64> {
    let mut bytes = 0;
    for file in fs::read_dir(folder)? {
        let file = file?;
        if wanted(&file.path()) {
            bytes += file.metadata()?.len();
        }
    }
    Ok(bytes)
}

/// None for the distance to mate, so that a release without `--metric` can be measured too.
pub fn metric_flags(metric: Metric) -> &'static [&'static str] {
    metric.rule().map_or(&[], |_| &["--metric", "dtz"])
}

/// The benchmark is a release build too, so cargo puts the command in the same `folder`.
fn build_fourmen(folder: &Path) -> Result<PathBuf> {
    let status = Command::new("cargo")
        .args(["build", "--release", "--locked", "--package", "fourmen"])
        .status()?;
    ensure!(status.success(), "fourmen did not build");
    Ok(folder.join(format!("fourmen{}", env::consts::EXE_SUFFIX)))
}
