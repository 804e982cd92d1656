//! The engine's tablebase as the command uses it: with a progress line, Ctrl-C, and errors that say
//! what to run next.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once, PoisonError};

use anyhow::Result;
use fourmen_engine::chess::report::Gaps;
use fourmen_engine::chess::{
    Allowance, Board, Error, FiftyMoves, Folder, Game, Generate, MAX_MEN, Material, Metric,
    Obstacle, Options, Ranking, Rule, Solution, SyzygyKind, TableKey, Tablebase,
};

use crate::progress::Meter;
use crate::{cost, interrupt, shell, terminal};

pub struct Oracle {
    tablebase: Tablebase,
    dir: Option<PathBuf>,
    meter: Meter,
    /// The refusal for each table that was missed. A plan of six men takes a while, and a file may
    /// ask for it on every line.
    refusals: Mutex<HashMap<TableKey, Missing>>,
}

/// A table is missing and was not solved, or a proof was not found. The text says what to do.
#[derive(Clone, Debug, thiserror::Error)]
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
            refusals: Mutex::default(),
        }
    }

    pub fn rank(&self, game: &Game, fifty: FiftyMoves) -> Result<Ranking> {
        self.with(|tablebase| tablebase.rank(game, fifty))
    }

    pub fn solve(&self, material: Material, board: Board, metric: Metric) -> Result<Solution> {
        self.with(|tablebase| tablebase.solve_in(material, board, metric))
    }

    /// Runs any other job on the tablebase.
    pub fn with<'a, T>(&'a self, job: impl FnOnce(&'a Tablebase) -> Result<T, Error>) -> Result<T> {
        let run = || {
            let outcome = job(&self.tablebase);
            self.meter.clear();
            outcome
        };
        // Only a job that stores tables has anything to clear away.
        let outcome = match self.dir {
            Some(_) => interrupt::held_back(run),
            None => run(),
        };
        outcome.or_else(|error| match error {
            Error::MissingTable(key) => Err(self.missing(key)?.into()),
            Error::Unproved(obstacle) => Err(Missing(Limits::FLAGS.advise(obstacle)).into()),
            _ => Err(error.into()),
        })
    }

    /// What a question may spend on proofs.
    pub fn allowance(&self) -> Allowance {
        self.tablebase.allowance()
    }

    /// That a result is unknown, why, and what to try next.
    pub fn unknown(&self, ranking: &Ranking, limits: &Limits) -> Result<String> {
        let rule = ranking.value.rule.filter(|_| ranking.value.mate.is_some());
        let under = rule.map_or(String::new(), |it| format!(" under {}", it.name()));
        let table = ranking
            .missing_table()
            .map(|key| self.missing(key))
            .transpose()?;
        let obstacle = ranking.obstacle.map(|it| limits.advise(it));
        let reasons = Vec::from_iter(obstacle.into_iter().chain(table.map(|it| it.0)));
        Ok(format!(
            "the result{under} is not known: {}",
            reasons.join(". Also, ")
        ))
    }

    /// The tables that were asked for in vain so far, the smallest first.
    pub fn missed(&self) -> Vec<TableKey> {
        let refusals = self.refusals.lock().unwrap_or_else(PoisonError::into_inner);
        let mut missed = Vec::from_iter(refusals.keys().copied());
        missed.sort_by_cached_key(|key| (key.material.men(), format!("{} {key}", key.metric)));
        missed
    }

    /// Adds to each gap that a table would fill how to make that.
    pub fn explain(&self, gaps: &mut Gaps) -> Result<()> {
        for gap in &mut gaps.0 {
            if let Some(key) = gap.missing {
                gap.reason = self.missing(key)?.0;
            }
        }
        Ok(())
    }

    pub fn missing(&self, key: TableKey) -> Result<Missing> {
        let mut refusals = self.refusals.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(match refusals.entry(key) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(room) => room.insert(self.refusal(key)?).clone(),
        })
    }

    fn refusal(&self, key: TableKey) -> Result<Missing> {
        let TableKey {
            material,
            board,
            metric,
        } = key;
        let lack = Error::MissingTable(key);
        let file = self
            .missing_syzygy(key)
            .map(|it| format!("the Syzygy file {it} is missing"));
        if material.men() > MAX_MEN {
            return Ok(Missing(file.unwrap_or_else(|| lack.to_string())));
        }
        let cost = cost::describe(&self.tablebase.plan_in(material, board, metric)?.steps());
        let mut words = material.to_string();
        if board != Board::STANDARD {
            words += &format!(" --board {board}");
        }
        match metric.rule() {
            Some(Rule::FIFTY_MOVES) => words += " --metric dtz",
            Some(rule) => words += &format!(" --metric dtz --rule-plies {rule}"),
            None => {}
        }
        let command = generate_command(&words, self.dir.as_deref());
        let file = file.map(|it| it + ", and ").unwrap_or_default();
        Ok(Missing(format!(
            "{file}{lack}; to make it ({cost}), run `{command}`"
        )))
    }

    /// The file that would have the result or the distance to zeroing, for a user who has others as large.
    fn missing_syzygy(&self, key: TableKey) -> Option<String> {
        let fits = key.board == Board::STANDARD
            && key.metric.rule().is_none_or(|it| it == Rule::FIFTY_MOVES);
        let kind = [SyzygyKind::Wdl, SyzygyKind::Dtz]
            .into_iter()
            .find(|&it| !self.tablebase.has_syzygy(key.material, it));
        let kind = kind.filter(|_| fits && key.material.men() <= self.tablebase.syzygy_men())?;
        Some(
            Folder::new("")
                .syzygy_path(key.material, kind)
                .display()
                .to_string(),
        )
    }

    /// What to say of a win that no move is known to bring nearer.
    pub fn lack_of_progress(&self, ranking: &Ranking) -> Option<String> {
        (!ranking.knows_progress()).then(|| {
            let file = self.missing_syzygy(TableKey::of(&ranking.position, Metric::Dtm));
            let reason = file.map(|it| format!(": the Syzygy file {it} is missing"));
            format!("progress is not known{}", reason.unwrap_or_default())
        })
    }
}

/// How a user allows a proof more time, and more memory.
pub struct Limits {
    pub time: &'static str,
    pub memory: &'static str,
}

impl Limits {
    pub const FLAGS: Limits = Limits {
        time: "with --time SECONDS",
        memory: "with --memory SIZE",
    };

    /// An obstacle, with what may overcome it.
    pub fn advise(&self, obstacle: Obstacle) -> String {
        match obstacle {
            Obstacle::Time => format!("{obstacle}; allow more {}", self.time),
            Obstacle::Memory => format!("{obstacle}; allow more {}", self.memory),
            _ => format!("{obstacle}; try a position later in the game"),
        }
    }
}

/// The command that makes the tables which the plain `words` name, and puts them in `dir`.
pub fn generate_command(words: &str, dir: Option<&Path>) -> String {
    let mut command = format!("fourmen generate {words}");
    if let Some(dir) = dir.filter(|&dir| Some(dir) != Folder::default_path().as_deref()) {
        // A word of its own that starts so would be taken for a flag.
        let is_like_flag = dir.as_os_str().as_encoded_bytes().starts_with(b"-");
        command += if is_like_flag { " --dir=" } else { " --dir " };
        command += &shell::command([dir]);
    }
    command
}

/// Whether an error says only that a position has too many men, or that its table is missing.
pub fn is_beyond_the_tables(error: &anyhow::Error) -> bool {
    error.is::<Missing>() || matches!(error.downcast_ref(), Some(Error::TooManyMen(_)))
}
