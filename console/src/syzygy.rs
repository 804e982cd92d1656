//! `--syzygy`: the folders of Syzygy files, found as other chess programs find them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use clap::builder::{OsStringValueParser, TypedValueParser};
use fourmen_engine::chess::{Folder, Options};

use crate::terminal;

#[derive(clap::Args)]
pub struct SyzygyDirs {
    /// Read the Syzygy files of these folders too, parted as in PATH [default: $SYZYGY_PATH]
    #[arg(long, value_name = "DIR", value_parser = OsStringValueParser::new().try_map(readable))]
    syzygy: Vec<OsString>,
    #[arg(skip)]
    found: OnceLock<Vec<PathBuf>>,
}

impl SyzygyDirs {
    pub fn are_given(&self) -> bool {
        !self.syzygy.is_empty()
    }

    /// A folder that is of no use gets a warning. One that only the variable names may be on a disk that is away.
    pub fn paths(&self) -> &[PathBuf] {
        self.found.get_or_init(|| {
            let named = match self.are_given() {
                true => self
                    .syzygy
                    .iter()
                    .flat_map(|it| Folder::split_paths(it))
                    .collect(),
                false => Folder::default_syzygy_paths(),
            };
            let is_readable = |dir: &PathBuf| match count_files(dir) {
                Ok(0) => {
                    terminal::warn(format_args!("{} has no Syzygy files", dir.display()));
                    true
                }
                files => files
                    .map_err(|it| terminal::warn(format_args!("SYZYGY_PATH: {it:#}")))
                    .is_ok(),
            };
            named.into_iter().filter(is_readable).collect()
        })
    }

    pub fn add_to(&self, options: Options) -> Options {
        self.paths().iter().fold(options, Options::syzygy)
    }
}

/// How many Syzygy files a folder has. It must be there.
pub fn count_files(dir: &Path) -> Result<usize> {
    (dir.read_dir()).with_context(|| format!("cannot list {}", dir.display()))?;
    Ok(Folder::new(dir).list_syzygy()?.len())
}

fn readable(list: OsString) -> Result<OsString, String> {
    let check = |dir: &PathBuf| count_files(dir).map(drop).map_err(|it| format!("{it:#}"));
    Folder::split_paths(&list).iter().try_for_each(check)?;
    Ok(list)
}
