//! The engine's tablebase as the command uses it: with a progress line, Ctrl-C, and errors that say
//! what to run next.

use std::path::PathBuf;
use std::sync::Once;

use anyhow::Result;
use fourmen_engine::chess::{
    Analysis, Board, Error, Folder, Generate, Material, Options, Position, Solution, Tablebase,
};

use super::cost;
use super::progress::Meter;
use crate::{interrupt, terminal};

pub struct Oracle {
    tablebase: Tablebase,
    dir: Option<PathBuf>,
    meter: Meter,
}

/// A table is missing and was not solved. The text says what it would cost and what to run.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Missing(String);

impl Oracle {
    pub fn new(options: Options, dir: Option<PathBuf>, generate: Generate) -> Self {
        let meter = Meter::default();
        let mut options = meter.attach(options).generate(generate);
        if let Some(dir) = &dir {
            let (meter, first) = (meter.clone(), Once::new());
            let warn = move |error: &Error| {
                meter.clear();
                first.call_once(|| terminal::warn(format_args!(
                    "{error}; going on without the folder (--dir or FOURMEN_DIR picks another folder)"
                )));
            };
            options = options
                .dir(dir)
                .on_folder_failure(warn)
                .cancel_flag(interrupt::cancel_flag());
        }
        Self {
            tablebase: Tablebase::new(options),
            dir,
            meter,
        }
    }

    pub fn analyse(&self, position: &Position) -> Result<Analysis> {
        self.with(|tablebase| tablebase.analyse(position))
    }

    pub fn solve(&self, material: Material, board: Board) -> Result<Solution> {
        self.with(|tablebase| tablebase.solve(material, board))
    }

    /// Runs any other job on the tablebase.
    pub fn with<T>(&self, job: impl FnOnce(&Tablebase) -> Result<T, Error>) -> Result<T> {
        let run = || {
            let outcome = job(&self.tablebase);
            self.meter.clear();
            outcome
        };
        match if self.dir.is_some() {
            interrupt::held_back(run)
        } else {
            run()
        } {
            Err(Error::MissingTable { material, board }) => {
                Err(self.missing(material, board)?.into())
            }
            outcome => Ok(outcome?),
        }
    }

    fn missing(&self, material: Material, board: Board) -> Result<Missing> {
        let cost = cost::describe(&self.tablebase.plan(material, board)?, board);
        let mut command = format!("fourmen generate {material}");
        if board != Board::STANDARD {
            command += &format!(" --board {board}");
        }
        if let Some(dir) = &self.dir
            && self.dir != Folder::default_path()
        {
            command += &format!(" --dir {}", for_shell(&dir.to_string_lossy()));
        }
        Ok(Missing(format!(
            "the table of {material} on {board} is missing; to make it ({cost}), run `{command}`"
        )))
    }
}

fn for_shell(word: &str) -> String {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "/._-:".contains(symbol);
    if word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
