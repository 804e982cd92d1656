//! `cargo xtask bench`: the figures of docs/performance.md, as Markdown.

mod bandwidth;
mod chomp;
mod generation;
mod library;
mod machine;
mod measure;
mod positions;
mod stored;
mod table;

use std::env;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use tempfile::TempDir;
use xshell::cmd;

use self::table::Table;
use crate::exit_status;
use crate::workspace::{shell, target_dir};

#[derive(clap::Args)]
pub struct Args {
    /// The sections to run [default: all but all-five-men, chomp-large and chomp-squares]
    #[arg(value_name = "SECTION")]
    sections: Vec<Section>,
    /// How often to take each measurement; the median is reported
    #[arg(long, value_name = "N", default_value = "3")]
    repeats: NonZeroUsize,
    /// The thread counts to measure
    #[arg(long, value_name = "N", value_delimiter = ',', default_value = "1,2")]
    threads: Vec<NonZeroUsize>,
    /// Syzygy's generator for pawnless endings
    #[arg(long, value_name = "FILE", value_parser = existing, requires = "syzygy_tables")]
    rtbgen: Option<PathBuf>,
    /// Syzygy's generator for endings with pawns
    #[arg(long, value_name = "FILE", value_parser = existing, requires = "syzygy_tables")]
    rtbgenp: Option<PathBuf>,
    /// The folder of .rtbw sub-tables that Syzygy's generators read
    #[arg(long, value_name = "DIR", value_parser = existing)]
    syzygy_tables: Option<PathBuf>,
    /// Another Chomp solver, run as `FILE ROWS COLUMNS`
    #[arg(long, value_name = "FILE", value_parser = existing)]
    chomp_peer: Option<PathBuf>,
    /// Measure this binary, not a fresh release build
    #[arg(long, value_name = "FILE", value_parser = existing)]
    fourmen: Option<PathBuf>,
    /// Keep our stored sub-tables here between runs [default: a temporary folder]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

/// In the order they run. Those measured inside this process come last, because on Linux a child
/// starts out with its parent's peak memory.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
enum Section {
    /// The ten four-man classes
    FourMen,
    /// KBBvKN, KQRvKR and KRBvKR
    FiveMen,
    /// KRvKP, KPvKP and KRPvKR, with their sub-tables stored
    Pawns,
    /// One probe from a cold start, of four men and of five
    FirstAnswer,
    /// The size on disk of the endings of up to four men
    SmallFiles,
    /// `generate --men 5`, once: takes long and needs gigabytes of disk
    AllFiveMen,
    /// Chomp 14x14 and 4x500
    Chomp,
    /// Chomp 10x42: minutes for each run of the peer
    ChompLarge,
    /// Chomp squares from 18x18 up, once each: takes minutes and most of the memory
    ChompSquares,
    /// The engine beside the reference
    Reference,
    /// Value probes a second through the library
    Probes,
    /// The machine's memory bandwidth
    Bandwidth,
}

impl Section {
    fn run(self, bench: &Bench) -> Result<Table> {
        match self {
            Self::FourMen => generation::four_men(bench),
            Self::FiveMen => generation::five_men(bench),
            Self::Pawns => generation::pawns(bench),
            Self::FirstAnswer => stored::first_answer(bench),
            Self::SmallFiles => stored::small_files(bench),
            Self::AllFiveMen => stored::all_five_men(bench),
            Self::Chomp => chomp::small(bench),
            Self::ChompLarge => chomp::large(bench),
            Self::ChompSquares => chomp::squares(bench),
            Self::Reference => library::beside_reference(bench),
            Self::Probes => library::probes(bench),
            Self::Bandwidth => bandwidth::run(bench),
        }
    }

    fn is_in_process(self) -> bool {
        self >= Self::Reference
    }
}

/// What the sections share.
struct Bench<'a> {
    args: &'a Args,
    threads: Vec<usize>,
    binary: PathBuf,
    scratch: TempDir,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let sections = args.sections();
    if cfg!(debug_assertions) && sections.iter().any(|section| section.is_in_process()) {
        return restart_optimised();
    }
    std::fs::create_dir_all(target_dir())?;
    let bench = Bench {
        args,
        threads: args.threads.iter().map(|count| count.get()).collect(),
        binary: args.fourmen.clone().map_or_else(build_fourmen, Ok)?,
        // Not in the system's temporary folder, which may be memory rather than disk.
        scratch: tempfile::tempdir_in(target_dir())?,
    };
    println!("{}", machine::describe(args.repeats.get()));
    for section in sections {
        println!("\n{}", section.run(&bench)?);
    }
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn sections(&self) -> Vec<Section> {
        let is_wanted = |section: &Section| match self.sections[..] {
            [] => !matches!(
                section,
                Section::AllFiveMen | Section::ChompLarge | Section::ChompSquares
            ),
            _ => self.sections.contains(section),
        };
        let all = Section::value_variants().iter().copied();
        all.filter(is_wanted).collect()
    }
}

impl Bench<'_> {
    /// The binary under test, kept away from the user's own tables.
    fn fourmen(&self) -> Command {
        let mut command = Command::new(&self.binary);
        command.env("FOURMEN_DIR", self.scratch.path().join("empty"));
        command
    }

    /// Takes a measurement as often as was asked.
    fn repeat<T>(&self, mut measure: impl FnMut() -> Result<T>) -> Result<Vec<T>> {
        (0..self.args.repeats.get()).map(|_| measure()).collect()
    }

    /// Stores `materials` with their sub-tables, and returns the folder.
    fn store(&self, materials: &[&str]) -> Result<PathBuf> {
        let scratch = self.scratch.path().join("stored");
        let folder = self.args.dir.clone().unwrap_or(scratch);
        eprintln!("storing {} and sub-tables", materials.join(", "));
        let mut command = self.fourmen();
        measure::run(
            command
                .arg("generate")
                .args(materials)
                .arg("--dir")
                .arg(&folder),
        )?;
        Ok(folder)
    }

    fn empty_folder(&self) -> Result<TempDir> {
        Ok(tempfile::tempdir_in(&self.scratch)?)
    }
}

fn build_fourmen() -> Result<PathBuf> {
    let sh = shell()?;
    cmd!(sh, "cargo build --release --locked --package fourmen").run()?;
    let name = format!("fourmen{}", env::consts::EXE_SUFFIX);
    Ok(target_dir().join("release").join(name))
}

/// `cargo xtask` is built with debug assertions, which would be timed along with the engine.
fn restart_optimised() -> Result<ExitCode> {
    let status = Command::new("cargo")
        .args(["run", "--release", "--locked", "--package", "xtask"])
        .args(["--config", "profile.release.debug-assertions=false", "--"])
        .args(env::args_os().skip(1))
        .status()
        .context("cannot run cargo")?;
    Ok(exit_status(status.success()))
}

fn existing(path: &str) -> Result<PathBuf> {
    ensure!(Path::new(path).exists(), "no such file or folder");
    Ok(std::path::absolute(path)?)
}
