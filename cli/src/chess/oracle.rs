//! The engine's tablebase as the command uses it: with a progress line, errors that say what to
//! run next, and a way round a folder that cannot be written.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use fourmen_engine::chess::{
    Analysis, Board, Error, Generate, Material, Options, Position, Solution, Table, Tablebase,
};

use super::progress::Meter;
use super::{cost, settings};
use crate::terminal;

pub struct Oracle {
    tablebase: Tablebase,
    dir: Option<PathBuf>,
    meter: Meter,
    /// Solves, without a folder, the endings that the folder could not take.
    in_memory: Tablebase,
    unstorable: RefCell<BTreeSet<(Material, Board)>>,
}

/// A table is missing and was not solved. The text says what it would cost and what to run.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Missing(String);

impl Oracle {
    pub fn new(options: Options, dir: Option<PathBuf>, generate: Generate) -> Self {
        let meter = Meter::default();
        let options = meter.attach(options).generate(generate);
        let with_dir = dir.iter().fold(options.clone(), Options::dir);
        Self {
            tablebase: Tablebase::new(with_dir),
            dir,
            meter,
            in_memory: Tablebase::new(options),
            unstorable: RefCell::default(),
        }
    }

    pub fn analyse(&self, position: &Position) -> Result<Analysis> {
        let ending = (position.material(), position.board());
        self.look_up(ending, |tablebase| tablebase.analyse(position))
    }

    pub fn table(&self, material: Material, board: Board) -> Result<Arc<Table>> {
        self.look_up((material, board), |tablebase| {
            tablebase.table(material, board)
        })
    }

    pub fn solve(&self, material: Material, board: Board) -> Result<Solution> {
        self.with(|tablebase| tablebase.solve(material, board))
    }

    /// Runs any other job on the tablebase.
    pub fn with<T>(&self, job: impl FnOnce(&Tablebase) -> Result<T, Error>) -> Result<T> {
        self.finish(job(&self.tablebase))
    }

    fn look_up<T>(
        &self,
        ending: (Material, Board),
        job: impl Fn(&Tablebase) -> Result<T, Error>,
    ) -> Result<T> {
        if self.unstorable.borrow().contains(&ending) {
            return self.finish(job(&self.in_memory));
        }
        match job(&self.tablebase) {
            Err(error @ Error::Io { .. }) if self.dir.is_some() => {
                self.meter.clear();
                if self.unstorable.borrow().is_empty() {
                    terminal::warn(format_args!(
                        "{error}; going on without the folder (--dir or FOURMEN_DIR picks another folder)"
                    ));
                }
                self.unstorable.borrow_mut().insert(ending);
                self.finish(job(&self.in_memory))
            }
            outcome => self.finish(outcome),
        }
    }

    fn finish<T>(&self, outcome: Result<T, Error>) -> Result<T> {
        self.meter.clear();
        match outcome {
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
            && self.dir != settings::default_dir()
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
