//! The flags that several subcommands share.

use std::path::PathBuf;

use anyhow::{Context, Result};
use fourmen_engine::chess::{Board, Folder, Generate, Material, Options};

use super::oracle::Oracle;
use crate::resources::Resources;

#[derive(clap::Args)]
pub struct Ending {
    /// The men, White's first: KRK, KQvKR, or a class number from 0 to 13
    pub material: Material,
    /// Files x ranks, each 3 to 8
    #[arg(long, value_name = "WxH", default_value = "8x8")]
    pub board: Board,
}

/// For the subcommands that solve afresh, and use no folder unless told to.
#[derive(clap::Args)]
pub struct Fresh {
    /// Take sub-tables from this folder and keep five-man ones there [default: none]
    #[arg(long)]
    dir: Option<PathBuf>,
    #[command(flatten)]
    resources: Resources,
}

impl Fresh {
    pub fn oracle(&self, adjust: impl FnOnce(Options) -> Options) -> Oracle {
        let options = adjust(self.resources.chess_options());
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
    /// Never solve a five-man table; answer from stored ones only
    #[arg(long)]
    no_generate: bool,
    #[command(flatten)]
    resources: Resources,
}

impl Lookup {
    pub fn oracle(&self) -> Oracle {
        let generate = if self.no_generate {
            Generate::Never
        } else {
            Generate::Small
        };
        Oracle::new(
            self.resources.chess_options(),
            self.dir.path().ok(),
            generate,
        )
    }
}
