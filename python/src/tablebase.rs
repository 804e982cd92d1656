//! Chess.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use fourmen::shared::{describe_cost, missing_table};
use fourmen_engine::chess::{
    self, Answer, Board, Counters, Dtz, Error, FiftyMoves, Folder, Game, Generate, Material,
    Metric, Options, Position, Rule, Value, Wdl,
};
use pyo3::prelude::*;
use serde::Serialize;

use crate::array::Array;
use crate::errors::{self, MissingTableError, bad_input};
use crate::{interrupt, position};

/// The fields of `fourmen.Value`, with the category as Syzygy numbers it.
type Fields = (i32, Option<u16>, Option<i32>, Option<i32>, Option<i32>);

#[pyclass(frozen, module = "fourmen._native")]
pub struct Tablebase {
    tablebase: chess::Tablebase,
    cancel: Arc<AtomicBool>,
    #[pyo3(get)]
    dir: Option<PathBuf>,
}

#[pymethods]
impl Tablebase {
    #[new]
    fn new(
        dir: Option<PathBuf>,
        store: bool,
        generate: &str,
        threads: Option<usize>,
        memory: Option<u64>,
    ) -> PyResult<Self> {
        let generate = match generate {
            "never" => Generate::Never,
            "small" => Generate::Small,
            "always" => Generate::Always,
            _ => {
                return Err(bad_input(format_args!(
                    "generate is 'never', 'small' or 'always', not {generate:?}"
                )));
            }
        };
        if dir.is_some() && !store {
            return Err(bad_input("a dir is given, but store=False uses none"));
        }
        let dir = dir.or_else(Folder::default_path).filter(|_| store);
        // The program may change its working folder later.
        let dir = dir.map(std::path::absolute).transpose()?;
        let cancel = Arc::<AtomicBool>::default();
        let options = Options::default()
            .generate(generate)
            .cancel_flag(cancel.clone());
        let options = dir.iter().fold(options, Options::dir);
        let options = threads.into_iter().fold(options, Options::threads);
        let options = memory.into_iter().fold(options, Options::memory_limit);
        Ok(Tablebase {
            tablebase: chess::Tablebase::new(options),
            cancel,
            dir,
        })
    }

    fn probe(
        &self,
        position: &Bound<'_, PyAny>,
        metric: &str,
        rule_plies: Option<i64>,
    ) -> PyResult<Fields> {
        let (py, metric) = (position.py(), read_metric(metric, rule_plies)?);
        let (position, counters) = position::read(position)?;
        // A value in memory takes less time than giving up the GIL would.
        let at_hand = match metric.rule() {
            None => self.tablebase.peek(&position).map(mate_fields),
            Some(rule) => {
                (self.tablebase.peek_dtz(&position, rule)).map(|it| dtz_fields(it, rule, counters))
            }
        };
        at_hand.map_or_else(
            || self.run(py, |_| self.look_up(&position, counters, metric)),
            Ok,
        )
    }

    fn probe_many(
        &self,
        positions: &Bound<'_, PyAny>,
        metric: &str,
        rule_plies: Option<i64>,
    ) -> PyResult<Vec<Fields>> {
        let (py, metric, mut read) = (positions.py(), read_metric(metric, rule_plies)?, Vec::new());
        let at = |place: usize, error: PyErr| {
            PyErr::from_type(
                error.get_type(py),
                format!("position {place}: {}", error.value(py)),
            )
        };
        for given in positions.try_iter()? {
            py.check_signals()?;
            read.push(position::read(&given?).map_err(|error| at(read.len(), error))?);
        }
        let values = self.run(py, |is_interrupted| {
            let mut values = Vec::with_capacity(read.len());
            for (position, counters) in read.iter().take_while(|_| !is_interrupted.load(SeqCst)) {
                match self.look_up(position, *counters, metric) {
                    Ok(fields) => values.push(fields),
                    Err(Error::Cancelled) => return Err(Error::Cancelled),
                    Err(error) => return Ok(Err((values.len(), error))),
                }
            }
            Ok(Ok(values))
        })?;
        values.map_err(|(place, error)| at(place, self.exception(error)))
    }

    fn analyse(
        &self,
        position: &Bound<'_, PyAny>,
        metric: &str,
        rule_plies: Option<i64>,
    ) -> PyResult<String> {
        let rule = read_metric(metric, rule_plies)?.rule();
        let (py, (position, counters)) = (position.py(), position::read(position)?);
        let (game, fifty) = (
            Game::new(position, counters),
            rule.map_or(FiftyMoves::Ignore, FiftyMoves::Measure),
        );
        self.run(py, |_| {
            Ok(json(&Answer::new(&self.tablebase.rank(&game, fifty)?)))
        })
    }

    fn solve(
        &self,
        py: Python<'_>,
        ending: (String, String),
        metric: &str,
        rule_plies: Option<i64>,
        audit: bool,
    ) -> PyResult<String> {
        let ((material, board), metric) = (read_ending(ending)?, read_metric(metric, rule_plies)?);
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
        ending: (String, String),
        metric: &str,
        rule_plies: Option<i64>,
    ) -> PyResult<Array> {
        let ((material, board), metric) = (read_ending(ending)?, read_metric(metric, rule_plies)?);
        let array = self.run(py, |_| self.tablebase.array(material, board, metric))?;
        Ok(Array {
            array,
            material,
            board,
        })
    }

    fn generate(
        &self,
        py: Python<'_>,
        ending: (String, String),
        metric: &str,
        rule_plies: Option<i64>,
    ) -> PyResult<()> {
        let ((material, board), metric) = (read_ending(ending)?, read_metric(metric, rule_plies)?);
        self.run(py, |_| self.tablebase.generate_in(material, board, metric))
    }

    fn generate_syzygy(&self, py: Python<'_>, material: &str) -> PyResult<()> {
        let material = material.parse().map_err(bad_input)?;
        self.run(py, |_| self.tablebase.generate_syzygy(material))
    }
}

impl Tablebase {
    fn look_up(
        &self,
        position: &Position,
        counters: Counters,
        metric: Metric,
    ) -> Result<Fields, Error> {
        Ok(match metric.rule() {
            None => mate_fields(self.tablebase.probe(position)?),
            Some(rule) => dtz_fields(self.tablebase.probe_dtz(position, rule)?, rule, counters),
        })
    }

    /// `job` is given a flag that says whether this very call was interrupted.
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        job: impl Fn(&AtomicBool) -> Result<T, Error> + Sync,
    ) -> PyResult<T> {
        let is_interrupted = AtomicBool::new(false);
        let cancel = || {
            [&is_interrupted, &*self.cancel]
                .iter()
                .for_each(|it| it.store(true, SeqCst))
        };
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
        let Some((material, board, metric)) = missing_table(&error) else {
            return errors::of_chess(error);
        };
        let cost = match self.tablebase.plan_in(material, board, metric) {
            Ok(plan) => describe_cost(&plan.steps()),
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

fn read_ending((material, board): (String, String)) -> PyResult<(Material, Board)> {
    Ok((
        material.parse().map_err(bad_input)?,
        board.parse().map_err(bad_input)?,
    ))
}

fn read_metric(name: &str, rule_plies: Option<i64>) -> PyResult<Metric> {
    match (name, rule_plies) {
        ("dtm", None) => Ok(Metric::Dtm),
        ("dtz", None) => Ok(Metric::Dtz(Rule::FIFTY_MOVES)),
        ("dtz", Some(plies)) => plies
            .to_string()
            .parse()
            .map(Metric::Dtz)
            .map_err(bad_input),
        ("dtm", Some(_)) => Err(bad_input(
            "rule_plies needs metric='dtz': the distance to mate has no rule",
        )),
        (other, _) => Err(bad_input(format_args!(
            "the metric is 'dtm' or 'dtz', not {other:?}"
        ))),
    }
}

fn mate_fields(value: Value) -> Fields {
    let category = Wdl::from(value.category()).signed();
    (
        category,
        value.plies().map(|it| it.0),
        Some(value.dtm()),
        None,
        None,
    )
}

fn dtz_fields(dtz: Dtz, rule: Rule, counters: Counters) -> Fields {
    let [category, wdl] = [counters.clock, 0].map(|clock| dtz.wdl(rule, clock).signed());
    (
        category,
        dtz.plies().map(|it| it.0),
        None,
        Some(dtz.signed()),
        Some(wdl),
    )
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the library's answers are plain data")
}
