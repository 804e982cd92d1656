//! The flags that say where tables are, and what may be spent on making them.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use fourmen_engine::chess::{Folder, Generate, Options};

use crate::oracle::Oracle;
use crate::resources::Resources;
use crate::syzygy::SyzygyDirs;

/// Tables of more men take too long to be made unless the user asks for just that.
pub const USUAL_MEN: usize = 5;

/// What a job on chess tables may use.
#[derive(clap::Args)]
pub struct Means {
    #[command(flatten)]
    pub resources: Resources,
    /// Where a six-man table lies while it is worked on [default: the folder that it is made for,
    /// or else the system's temporary folder]
    #[arg(long, value_name = "DIR")]
    scratch: Option<PathBuf>,
}

impl Means {
    pub fn options(&self) -> Options {
        let options = self.resources.chess_options();
        self.scratch.iter().fold(options, Options::scratch_dir)
    }
}

/// For the subcommands that solve afresh, and use no folder unless told to.
#[derive(clap::Args)]
pub struct Fresh {
    /// Take sub-tables from this folder and keep those of five men or more there [default: none]
    #[arg(long)]
    dir: Option<PathBuf>,
    #[command(flatten)]
    means: Means,
}

impl Fresh {
    pub fn oracle(&self, adjust: impl FnOnce(Options) -> Options) -> Oracle {
        let options = adjust(self.means.options());
        Oracle::new(options, self.dir.clone(), Generate::Always)
    }
}

#[derive(clap::Args)]
pub struct TableDir {
    /// The folder of stored tables [default: $FOURMEN_DIR, or else the user's cache folder]
    #[arg(long)]
    dir: Option<PathBuf>,
}

impl TableDir {
    pub fn is_given(&self) -> bool {
        self.dir.is_some()
    }

    pub fn path(&self) -> Result<PathBuf> {
        let chosen = self.dir.clone().or_else(Folder::default_path);
        chosen.context("there is no cache folder to keep tables in: give --dir or set FOURMEN_DIR")
    }
}

/// For the subcommands that look positions up.
#[derive(clap::Args)]
pub struct Lookup {
    #[command(flatten)]
    dir: TableDir,
    #[command(flatten)]
    syzygy: SyzygyDirs,
    /// Never solve a table of five men or more, and prove nothing unless told how long
    #[arg(long)]
    no_generate: bool,
    #[command(flatten)]
    means: Means,
}

impl Lookup {
    pub fn oracle(&self) -> Oracle {
        self.oracle_that(Generate::Small)
    }

    pub fn dir(&self) -> Result<PathBuf> {
        self.dir.path()
    }

    /// One that answers from tables alone.
    pub fn oracle_that(&self, generate: Generate) -> Oracle {
        self.proving_oracle(generate, Some(Duration::ZERO))
    }

    /// One that has the `time` for proofs, or else the usual.
    pub fn proving_oracle(&self, generate: Generate, time: Option<Duration>) -> Oracle {
        let generate = if self.no_generate {
            Generate::Never
        } else {
            generate
        };
        let options = time.into_iter().fold(
            self.syzygy.add_to(self.means.options()),
            Options::proof_time,
        );
        Oracle::new(options, self.dir.path().ok(), generate)
    }
}
