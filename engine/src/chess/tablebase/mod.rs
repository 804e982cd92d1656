//! The front door: finds each table in memory, on disk, or by solving it.

mod audit;
mod draft;
mod folder;
mod options;
mod plan;
mod solution;
mod source;
mod stored;

pub use folder::{Folder, StoredTable};
pub use options::{Generate, Options, Progress};
pub use plan::Plan;
pub(crate) use plan::QUICK_MEN;
pub use solution::Solution;
pub(crate) use source::Source;

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::time::Instant;

use self::plan::sub_tables;
use crate::chess::error::Error;
use crate::chess::layout::Executor;
use crate::chess::rules::{Board, Color, Material, Position, Value};
use crate::chess::solver::{Conversion, Solver};
use crate::chess::table::Table;
use crate::memory;

/// Answers for any position of up to [`MAX_MEN`](super::MAX_MEN) men.
///
/// It solves each table once, when first needed, and keeps it. Share one between threads: probes
/// of tables that are there do not wait for a solve.
///
/// ```
/// # use fourmen_engine::chess::{Plies, Tablebase, Value};
/// let tablebase = Tablebase::default();
/// let position = "7k/8/1R6/R7/8/8/8/4K3 w".parse()?;
/// assert_eq!(tablebase.probe(&position)?, Value::Win(Plies(3)));
/// let best = tablebase.analyse(&position)?.moves[0].mv;
/// assert_eq!(position.san(best), "Ra7");
/// # Ok::<(), fourmen_engine::chess::Error>(())
/// ```
pub struct Tablebase {
    options: Options,
    /// Or what is wrong with the options.
    executor: Result<Arc<Executor>, String>,
    /// By canonical material.
    sources: RwLock<HashMap<(Material, Board), Source>>,
    /// Held while tables are added, so that none is solved twice and memory is not spent twice.
    adding: Mutex<()>,
    #[cfg(feature = "store")]
    folder: Option<Folder>,
}

impl Tablebase {
    /// A tablebase with no tables yet. A bad option is reported at first use.
    pub fn new(options: Options) -> Tablebase {
        Tablebase {
            executor: Executor::new(&options).map(Arc::new),
            sources: RwLock::default(),
            adding: Mutex::default(),
            #[cfg(feature = "store")]
            folder: options.dir.as_ref().map(Folder::new),
            options,
        }
    }

    /// The value of a position.
    pub fn probe(&self, position: &Position) -> Result<Value, Error> {
        let source = self.source(position.material(), position.board(), self.options.generate)?;
        let stored = source
            .index()
            .find(position)
            .map(|cell| source.value(cell))
            .transpose()?;
        match stored.flatten() {
            Some(value) => Ok(value),
            // Tables leave out the en passant right; it comes with at least one move.
            None => Ok(self
                .ranked_moves(position)?
                .first()
                .map_or(Value::Draw, |best| best.value.back_up())),
        }
    }

    /// Solves an ending afresh, with the colours as given, and counts it. Its sub-tables are found
    /// or solved, whatever [`Options::generate`] says, and kept; the table itself is not kept.
    ///
    /// ```
    /// # use fourmen_engine::chess::{Board, Tablebase};
    /// let report = Tablebase::default().solve("KRK".parse()?, Board::STANDARD)?.report();
    /// assert_eq!((report.won, report.deepest_plies), (175_168, Some(32)));
    /// # Ok::<(), fourmen_engine::chess::Error>(())
    /// ```
    pub fn solve(&self, material: Material, board: Board) -> Result<Solution, Error> {
        // WebAssembly has no clock.
        let started = (!cfg!(target_family = "wasm")).then(Instant::now);
        let plan = Plan::new(material.within_limit()?, board, &|sub| {
            self.is_missing(sub, board)
        });
        self.check_memory(&plan)?;
        for sub_table in sub_tables(material) {
            self.source(sub_table, board, Generate::Always)?;
        }
        let mut solver = self.run_solver(material, board)?;
        let solve_micros = started.map_or(0, |started| started.elapsed().as_micros() as u64);
        let counts = self.executor()?.workers.enter(|| solver.counts());
        Ok(Solution {
            table: solver.into_table(),
            counts,
            solve_micros,
        })
    }

    /// The whole table of an ending in memory, for the fastest probing. It has the colours of
    /// [`Material::canonical`], and answers for both.
    pub fn table(&self, material: Material, board: Board) -> Result<Arc<Table>, Error> {
        match self.source(material, board, self.options.generate)? {
            Source::Memory(table) => Ok(table),
            #[cfg(feature = "store")]
            Source::File(file) => Ok(Arc::new(file.read_whole(self.executor()?)?)),
        }
    }

    /// Derives every stored value of `table` again from one ply of forward moves, with code that
    /// is not the solver's, and returns how many disagree. Mirror images count once.
    pub fn audit(&self, table: &Table) -> Result<u64, Error> {
        let sources = sub_tables(table.material())
            .map(|sub_table| self.source(sub_table, table.board(), Generate::Always));
        audit::audit(table, &sources.collect::<Result<Vec<_>, _>>()?)
    }

    /// What a probe of this ending would have to solve first.
    pub fn plan(&self, material: Material, board: Board) -> Result<Plan, Error> {
        let material = material.within_limit()?.canonical();
        let missing = |material| self.is_missing(material, board);
        Ok(if missing(material) {
            Plan::new(material, board, &missing)
        } else {
            Plan::empty(board)
        })
    }

    /// Answers from `table` from now on, whatever was planted in it, unless that ending is known.
    #[cfg(feature = "faults")]
    pub fn plant_table(&self, table: Table) {
        self.keep(Source::Memory(Arc::new(table)));
    }

    fn source(&self, material: Material, board: Board, allow: Generate) -> Result<Source, Error> {
        let material = material.canonical();
        if let Some(source) = self.kept(material, board) {
            return Ok(source);
        }
        if let Some(source) = self.open(material.within_limit()?, board)? {
            return Ok(source);
        }
        let plan = self.plan(material, board)?;
        let is_quick = material.men() <= QUICK_MEN;
        if !(is_quick || allow == Generate::Always || allow == Generate::Small && plan.is_small()) {
            return Err(Error::MissingTable { material, board });
        }
        #[cfg(feature = "store")]
        if self.folder.is_some() && !is_quick {
            self.generate(material, board)?;
            return self
                .open(material, board)?
                .ok_or(Error::MissingTable { material, board });
        }
        let _adding = self.adding.lock().unwrap_or_else(PoisonError::into_inner);
        self.check_memory(&self.plan(material, board)?)?;
        for &step in plan.materials() {
            if self.kept(step, board).is_none() {
                self.keep(Source::Memory(Arc::new(
                    self.run_solver(step, board)?.into_table(),
                )));
            }
        }
        self.kept_or_stored(material, board)
    }

    /// Solves one table, whose sub-tables are there.
    fn run_solver(&self, material: Material, board: Board) -> Result<Solver, Error> {
        let [white, black] = Color::ALL.map(|mover| {
            let convert = |material: Material| {
                Ok(Conversion {
                    material,
                    source: self.kept_or_stored(material.canonical(), board)?,
                })
            };
            material
                .conversions(mover)
                .into_iter()
                .map(convert)
                .collect::<Result<Vec<_>, Error>>()
        });
        let (conversions, executor) = ([white?, black?], self.executor()?);
        let on_round = |progress: &_| self.options.progress.iter().for_each(|hook| hook(progress));
        executor
            .workers
            .enter(|| Solver::solve((material, board), &conversions, executor, on_round))
    }

    /// Refuses a job that would not fit in memory, as every solve does before it starts.
    pub fn check_memory(&self, plan: &Plan) -> Result<(), Error> {
        let Some((material, board)) = plan.goal() else {
            return Ok(());
        };
        let needed = if self.stores() {
            plan.peak_memory()
        } else {
            plan.memory_without_disk()
        };
        let free = || {
            (needed > memory::ALWAYS_FITS)
                .then(memory::available)
                .flatten()
        };
        match self.options.memory_limit.or_else(free) {
            Some(available) if needed > available => Err(Error::NotEnoughMemory {
                material,
                board,
                needed,
                available,
            }),
            _ => Ok(()),
        }
    }

    fn executor(&self) -> Result<&Arc<Executor>, Error> {
        self.executor
            .as_ref()
            .map_err(|reason| Error::Options(reason.clone()))
    }

    fn is_missing(&self, material: Material, board: Board) -> bool {
        self.kept(material, board).is_none() && !self.is_stored(material, board)
    }

    fn kept_or_stored(&self, material: Material, board: Board) -> Result<Source, Error> {
        match self.kept(material, board) {
            Some(source) => Ok(source),
            None => self
                .open(material, board)?
                .ok_or(Error::MissingTable { material, board }),
        }
    }

    fn kept(&self, material: Material, board: Board) -> Option<Source> {
        let sources = self.sources.read().unwrap_or_else(PoisonError::into_inner);
        sources.get(&(material, board)).cloned()
    }

    fn keep(&self, source: Source) -> Source {
        let key = (source.index().material(), source.index().board());
        let mut sources = self.sources.write().unwrap_or_else(PoisonError::into_inner);
        sources.entry(key).or_insert(source).clone()
    }
}

/// Without the folder, nothing is ever stored.
#[cfg(not(feature = "store"))]
impl Tablebase {
    fn stores(&self) -> bool {
        false
    }

    fn is_stored(&self, _: Material, _: Board) -> bool {
        false
    }

    fn open(&self, _: Material, _: Board) -> Result<Option<Source>, Error> {
        Ok(None)
    }
}

impl Default for Tablebase {
    fn default() -> Tablebase {
        Tablebase::new(Options::default())
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase")
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
