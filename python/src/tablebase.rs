//! Chess.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;
use std::time::Duration;

use fourmen_console::cost;
use fourmen_console::syzygy::count_files;
use fourmen_engine::chess::{
    self, Answer, Board, Dtz, Error, FiftyMoves, Folder, Game, Generate, Material, Metric, Options,
    Outlook, Places, Rule, Source, TableKey, Value, Wdl,
};
use pyo3::prelude::*;
use pyo3::types::PyList;
use serde::Serialize;

use crate::array::Array;
use crate::errors::{self, MissingTableError, bad_input};
use crate::room::Text;
use crate::{interrupt, position};

/// The fields of `fourmen.Value`, with categories as Syzygy numbers them, and sources as `_tablebase.py` does.
type Fields = (
    Option<i32>,
    Option<u16>,
    Option<i32>,
    Option<i32>,
    Option<i32>,
    u8,
    i32,
    i32,
    Option<i32>,
);

/// The arguments `metric`, `rule_plies` and `fifty`.
pub type Terms = (Text, Option<i64>, bool);

#[pyclass(frozen, module = "fourmen._native")]
pub struct Tablebase {
    pub tablebase: chess::Tablebase,
    cancel: Arc<AtomicBool>,
    #[pyo3(get)]
    dir: Option<PathBuf>,
    #[pyo3(get)]
    syzygy: Vec<PathBuf>,
}

#[pymethods]
impl Tablebase {
    #[new]
    fn new(
        dir: Option<PathBuf>,
        store: bool,
        syzygy: Option<Vec<PathBuf>>,
        generate: Text,
        threads: Option<usize>,
        memory: Option<u64>,
        time: Option<f64>,
    ) -> PyResult<Self> {
        let generate = match &*generate {
            "never" => Generate::Never,
            "small" => Generate::Small,
            "always" => Generate::Always,
            other => {
                return Err(bad_input(format_args!(
                    "generate is 'never', 'small' or 'always', not {other:?}"
                )));
            }
        };
        if dir.is_some() && !store {
            return Err(bad_input("a dir is given, but store=False uses none"));
        }
        let dir = dir.or_else(Folder::default_path).filter(|_| store);
        // The program may change its working folder later.
        let dir = dir.map(std::path::absolute).transpose()?;
        let syzygy = syzygy_folders(syzygy)?;
        let cancel = Arc::<AtomicBool>::default();
        let options = Options::default()
            .generate(generate)
            .on_progress(|_| interrupt::poll())
            .cancel_flag(cancel.clone());
        let options = dir.iter().fold(options, Options::dir);
        let options = syzygy.iter().fold(options, Options::syzygy);
        let options = threads.into_iter().fold(options, Options::threads);
        let options = memory.into_iter().fold(options, Options::memory_limit);
        let time = (time.map(Duration::try_from_secs_f64).transpose())
            .map_err(|_| bad_input("time is a number of seconds, 0 or more"))?;
        let options = time.into_iter().fold(options, Options::proof_time);
        Ok(Tablebase {
            tablebase: chess::Tablebase::new(options),
            cancel,
            dir,
            syzygy,
        })
    }

    fn probe(&self, position: &Bound<'_, PyAny>, terms: Terms) -> PyResult<Fields> {
        let (fifty, game) = (read_terms(terms)?, position::read(position)?);
        let look_up = || self.tablebase.outlook(&game, fifty).map(fields);
        // A value in memory takes less time than giving up the GIL would.
        match self.tablebase.is_at_hand(&game, fifty) {
            true => look_up().map_err(|error| self.exception(error)),
            false => self.run(position.py(), |_| look_up()),
        }
    }

    /// The list of what `value` makes of each position's fields.
    fn probe_many<'py>(
        &self,
        positions: &Bound<'py, PyAny>,
        terms: Terms,
        value: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyList>> {
        let (py, fifty, mut given) = (positions.py(), read_terms(terms)?, positions.try_iter()?);
        let (values, mut games, mut has_more) = (PyList::empty(py), Vec::new(), true);
        while has_more {
            has_more = position::read_piece(&mut given, values.len(), &mut games)?;
            for fields in self.probe_piece(py, &games, values.len(), fifty)? {
                values.append(value.call1((fields,))?)?;
            }
        }
        Ok(values)
    }

    fn analyse(&self, position: &Bound<'_, PyAny>, terms: Terms) -> PyResult<String> {
        let (fifty, game) = (read_terms(terms)?, position::read(position)?);
        self.run(position.py(), |_| {
            Ok(json(&Answer::new(&self.tablebase.rank(&game, fifty)?)))
        })
    }

    fn solve(
        &self,
        py: Python<'_>,
        ending: (Text, Text),
        metric: Text,
        rule_plies: Option<i64>,
        audit: bool,
    ) -> PyResult<String> {
        let ((material, board), metric) = (read_ending(ending)?, read_metric(&metric, rule_plies)?);
        self.run(py, |_| {
            let solution = self.tablebase.solve_in(material, board, metric)?;
            let mut report = solution.report();
            report.audit_violations = audit
                .then(|| self.tablebase.audit(solution.table()))
                .transpose()?;
            Ok(json(&report))
        })
    }

    fn array(
        &self,
        py: Python<'_>,
        ending: (Text, Text),
        metric: Text,
        rule_plies: Option<i64>,
        at: Text,
    ) -> PyResult<Array> {
        let ((material, board), metric) = (read_ending(ending)?, read_metric(&metric, rule_plies)?);
        let places: Places = at.parse().map_err(bad_input)?;
        let array = self.run(py, |_| match places.is_empty() {
            true => self.tablebase.array(material, board, metric),
            false => (self.tablebase).slice(TableKey::new(material, board, metric), &places),
        })?;
        Ok(Array {
            array,
            material,
            board,
        })
    }

    fn generate(
        &self,
        py: Python<'_>,
        ending: (Text, Text),
        metric: Text,
        rule_plies: Option<i64>,
    ) -> PyResult<()> {
        let ((material, board), metric) = (read_ending(ending)?, read_metric(&metric, rule_plies)?);
        self.run(py, |_| self.tablebase.generate_in(material, board, metric))
    }

    fn generate_syzygy(&self, py: Python<'_>, material: Text) -> PyResult<()> {
        let material = material.parse().map_err(bad_input)?;
        self.run(py, |_| self.tablebase.generate_syzygy(material))
    }
}

impl Tablebase {
    /// The first of the `games` has this `place`.
    fn probe_piece(
        &self,
        py: Python<'_>,
        games: &[Game],
        place: usize,
        fifty: FiftyMoves,
    ) -> PyResult<Vec<Fields>> {
        let values = self.run(py, |is_interrupted| {
            let mut values = Vec::with_capacity(games.len());
            for game in games.iter().take_while(|_| !is_interrupted.load(SeqCst)) {
                interrupt::poll();
                match self.tablebase.outlook(game, fifty) {
                    Ok(outlook) => values.push(fields(outlook)),
                    Err(Error::Cancelled) => return Err(Error::Cancelled),
                    Err(error) => return Ok(Err((place + values.len(), error))),
                }
            }
            Ok(Ok(values))
        })?;
        values.map_err(|(place, error)| errors::at(py, place, self.exception(error)))
    }

    /// `job` is given a flag that says whether this very call was interrupted.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        job: impl Fn(&AtomicBool) -> Result<T, Error> + Sync,
    ) -> PyResult<T> {
        let is_interrupted = Arc::<AtomicBool>::default();
        let flags = [is_interrupted.clone(), self.cancel.clone()];
        let cancel = move || flags.iter().for_each(|it| it.store(true, SeqCst));
        let outcome = interrupt::run(py, cancel, || {
            loop {
                match job(&is_interrupted) {
                    // The flag stops the solves of all threads, and Ctrl-C was meant for one.
                    Err(Error::Cancelled) if !is_interrupted.load(SeqCst) => {
                        thread::sleep(Duration::from_millis(10))
                    }
                    outcome => return outcome,
                }
            }
        });
        if is_interrupted.load(SeqCst) {
            self.cancel.store(false, SeqCst);
        }
        outcome?.map_err(|error| self.exception(error))
    }

    /// The exception for a missing table also says what it would cost, and what to call.
    fn exception(&self, error: Error) -> PyErr {
        let Some(TableKey {
            material,
            board,
            metric,
        }) = error.missing_table()
        else {
            return errors::of_chess(error);
        };
        if material.men() > chess::MAX_MEN {
            return MissingTableError::new_err(error.to_string());
        }
        let cost = match self.tablebase.plan_in(material, board, metric) {
            Ok(plan) => cost::describe(&plan.steps()),
            Err(error) => return errors::of_chess(error),
        };
        let rule = metric.rule().filter(|&rule| rule != Rule::FIFTY_MOVES);
        let rule = rule
            .map(|rule| format!(", rule_plies={rule}"))
            .unwrap_or_default();
        MissingTableError::new_err(format!(
            "{error}; to make it ({cost}), call generate('{material}', '{board}', metric='{metric}'{rule})"
        ))
    }
}

/// A folder that only the variable names may be on a disk that is away.
fn syzygy_folders(lists: Option<Vec<PathBuf>>) -> PyResult<Vec<PathBuf>> {
    let folders = match lists {
        Some(lists) => lists
            .iter()
            .flat_map(|it| Folder::split_paths(it.as_ref()))
            .collect(),
        None => Vec::from_iter(
            Folder::default_syzygy_paths()
                .into_iter()
                .filter(|it| it.is_dir()),
        ),
    };
    for folder in &folders {
        count_files(folder).map_err(|error| bad_input(format_args!("{error:#}")))?;
    }
    Ok(folders
        .iter()
        .map(std::path::absolute)
        .collect::<Result<_, _>>()?)
}

pub fn read_ending((material, board): (Text, Text)) -> PyResult<(Material, Board)> {
    Ok((
        material.parse().map_err(bad_input)?,
        board.parse().map_err(bad_input)?,
    ))
}

fn read_rule(plies: Option<i64>) -> PyResult<Rule> {
    plies.map_or(Ok(Rule::FIFTY_MOVES), |plies| {
        plies.to_string().parse().map_err(bad_input)
    })
}

pub fn read_metric(name: &str, rule_plies: Option<i64>) -> PyResult<Metric> {
    match (name, rule_plies) {
        ("dtm", None) => Ok(Metric::Dtm),
        ("dtz", _) => read_rule(rule_plies).map(Metric::Dtz),
        ("dtm", Some(_)) => Err(bad_input(
            "rule_plies needs metric='dtz': the distance to mate has no rule",
        )),
        (other, _) => Err(bad_input(format_args!(
            "the metric is 'dtm' or 'dtz', not {other:?}"
        ))),
    }
}

pub fn read_terms((metric, rule_plies, fifty): Terms) -> PyResult<FiftyMoves> {
    let rule = read_rule(rule_plies)?;
    match (read_metric(&metric, None)?, fifty) {
        (Metric::Dtm, true) => Ok(FiftyMoves::Obey(rule)),
        (Metric::Dtz(_), true) => Ok(FiftyMoves::Measure(rule)),
        (Metric::Dtm, false) if rule_plies.is_none() => Ok(FiftyMoves::Ignore),
        _ => Err(bad_input(
            "fifty=False leaves the rule out, but metric='dtz' and rule_plies need it",
        )),
    }
}

fn fields(outlook: Outlook) -> Fields {
    let distance = outlook.mate.or(outlook.dtz.map(Dtz::distance));
    (
        outlook.category().map(Wdl::signed),
        distance.and_then(Value::plies).map(|it| it.0),
        outlook.mate.map(Value::dtm),
        outlook.dtz.map(Dtz::signed),
        outlook.wdl(),
        match outlook.source {
            Source::Proof => 2,
            source => u8::from(source == Source::Syzygy),
        },
        outlook.at_least.signed(),
        outlook.at_most.signed(),
        outlook.rounded_dtz().map(Dtz::signed),
    )
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the library's answers are plain data")
}
