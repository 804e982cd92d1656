//! Finds each table in memory, on disk, or by solving it.

mod allowance;
mod audit;
mod bounded;
mod budget;
mod cache;
pub(super) mod castling;
mod footprint;
mod forecast;
mod job;
mod kept;
mod lookahead;
mod options;
mod plan;
mod proofs;
mod repetition;
mod source;
#[cfg_attr(not(feature = "store"), path = "no_store.rs")]
pub(super) mod store;
pub(super) mod syzygy;

use std::fmt;
use std::sync::Arc;

pub use allowance::{Allowance, Extent};
use fourmen_kernel::layout::{Address, Executor};
use fourmen_kernel::report::Solution;
use fourmen_kernel::solver::Phase;
use fourmen_kernel::table::{Array, Form, Table};
use fourmen_machine::stopwatch::Stopwatch;
use fourmen_rules::{
    Board, Dtz, Error, MAX_MEN, Material, Metric, Places, Plies, Position, Rule, TableKey, Value,
};
pub use options::{Generate, Options};
pub use plan::{Plan, Step};

use self::budget::Budget;
use self::cache::Cache;
use self::footprint::Need;
use self::job::{Job, Locks};
use self::kept::Kept;
use self::proofs::Proofs;
pub(super) use self::repetition::Scale;
use self::source::Source;
use self::store::Shelf;

/// Answers for any position of up to [`MAX_MEN`](super::MAX_MEN) men from tables, for one of up to seven
/// from [Syzygy's files](Options::syzygy), and [proves](Tablebase::rank)
/// the result of one with few pieces that no table has.
///
/// It solves each table when first needed, and keeps it while [the budget](Options::memory_limit)
/// allows. Share one between threads: probes of up to four men, and of tables that are there, do
/// not wait for a long solve.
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
    cache: Cache,
    locks: Locks,
    castlings: Kept<castling::Known>,
    repairs: Kept<repetition::Repair>,
    lookaheads: Kept<lookahead::Known>,
    shelf: Shelf,
    proofs: Proofs,
}

impl Tablebase {
    /// A tablebase with no tables yet. A bad option is reported at first use.
    pub fn new(options: Options) -> Tablebase {
        Tablebase {
            executor: options.executor().map(Arc::new),
            cache: Cache::new(Budget::new(options.memory_limit)),
            locks: Locks::default(),
            castlings: Kept::default(),
            repairs: Kept::default(),
            lookaheads: Kept::default(),
            shelf: Shelf::new(&options),
            proofs: Proofs::default(),
            options,
        }
    }

    /// The distance to mate of a position, without the fifty-move rule. [`Tablebase::rank`] has the
    /// result of a game.
    pub fn probe(&self, position: &Position) -> Result<Value, Error> {
        self.probe_in(position, Metric::Dtm)
    }

    /// [`Tablebase::probe`] in any metric.
    pub fn probe_in(&self, position: &Position, metric: Metric) -> Result<Value, Error> {
        match self.cache.probe(position, metric) {
            Some(value) => Ok(value),
            None => self.probe_elsewhere(position, metric),
        }
    }

    /// The distance to zeroing of a position, which tells its result under the `rule` for any clock. One that
    /// comes from Syzygy's files is exact too: if they have rounded it, that takes a search.
    ///
    /// ```
    /// # use fourmen_engine::chess::{Rule, Tablebase, Wdl};
    /// let position = "2k5/8/8/1p6/8/1R6/1K6/8 w".parse()?;
    /// let dtz = Tablebase::default().probe_dtz(&position, Rule::FIFTY_MOVES)?;
    /// assert_eq!((dtz.signed(), dtz.wdl(Rule::FIFTY_MOVES, 99)), (1, Wdl::Win));
    /// # Ok::<(), fourmen_engine::chess::Error>(())
    /// ```
    pub fn probe_dtz(&self, position: &Position, rule: Rule) -> Result<Dtz, Error> {
        self.probe_in(position, Metric::Dtz(rule)).map(Dtz::of)
    }

    /// [`Tablebase::probe`] if a table in memory has the value. It never solves or reads a file, so it suits a
    /// caller that must not wait.
    ///
    /// ```
    /// # use fourmen_engine::chess::Tablebase;
    /// let (tablebase, position) = (Tablebase::default(), "k3/2K1/1Q2/4 w".parse()?);
    /// assert_eq!(tablebase.peek(&position), None);
    /// let value = tablebase.probe(&position)?;
    /// assert_eq!(tablebase.peek(&position), Some(value));
    /// # Ok::<(), fourmen_engine::chess::Error>(())
    /// ```
    pub fn peek(&self, position: &Position) -> Option<Value> {
        self.cache.probe(position, Metric::Dtm)
    }

    /// The same for [`Tablebase::probe_dtz`].
    pub fn peek_dtz(&self, position: &Position, rule: Rule) -> Option<Dtz> {
        self.cache.probe(position, Metric::Dtz(rule)).map(Dtz::of)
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
        self.solve_in(material, board, Metric::Dtm)
    }

    /// [`Tablebase::solve`] in any metric.
    pub fn solve_in(
        &self,
        material: Material,
        board: Board,
        metric: Metric,
    ) -> Result<Solution, Error> {
        let stopwatch = Stopwatch::start();
        let key = TableKey::new(material.within_limit()?, board, metric);
        let (table, counts) = self.job().solve(key)?;
        let solve_micros = stopwatch.micros().saturating_sub(counts.census_micros);
        if table.form() == Form::OnDisk {
            // The report could neither show its progress nor stop.
            table.try_fingerprint(&self.job().tick(&table, Phase::Fingerprinting))?;
        }
        Ok(Solution::new(table, counts, solve_micros))
    }

    /// Solves an ending as [`Tablebase::solve_in`] does, and lays it out with an axis for each man. An
    /// array that cannot fit in memory is refused before the solve.
    pub fn array(&self, material: Material, board: Board, metric: Metric) -> Result<Array, Error> {
        let key = TableKey::new(material.within_limit()?, board, metric);
        let array = Array::without_codes(key, vec![board.squares().collect(); material.men()]);
        self.admit(key, Need::exactly(array.bytes()))?;
        array.filled(self.solve_in(material, board, metric)?.table())
    }

    /// The part of [`Tablebase::array`] that has the men on their `places`. It is read from the ending's
    /// [table](Tablebase::table_in), which is found, or else solved and kept.
    pub fn slice(&self, key: TableKey, places: &Places) -> Result<Array, Error> {
        let array =
            Array::without_codes(key, places.axes(key.material.within_limit()?, key.board)?);
        let need = Need::exactly(array.bytes());
        self.admit(key, need)?;
        let allow = match self.options.generate {
            Generate::Never => Generate::Never,
            _ => Generate::Always,
        };
        let table = self.with_any_job(|job| job.load(job.source(key.canonical(), allow)?))?;
        self.admit(key, need)?;
        array.filled(&table)
    }

    /// The whole table of an ending, in memory if it fits, for the fastest probing. It has the colours of
    /// [`Material::canonical`], and answers for both. It counts against the budget while it is held.
    pub fn table(&self, material: Material, board: Board) -> Result<Arc<Table>, Error> {
        self.table_in(material, board, Metric::Dtm)
    }

    /// [`Tablebase::table`] in any metric.
    pub fn table_in(
        &self,
        material: Material,
        board: Board,
        metric: Metric,
    ) -> Result<Arc<Table>, Error> {
        let key = TableKey::new(material.within_limit()?, board, metric).canonical();
        self.with_any_job(|job| job.load(job.source(key, self.options.generate)?))
    }

    /// What a probe of this ending would have to solve first.
    pub fn plan(&self, material: Material, board: Board) -> Result<Plan, Error> {
        self.plan_in(material, board, Metric::Dtm)
    }

    /// [`Tablebase::plan`] in any metric.
    pub fn plan_in(&self, material: Material, board: Board, metric: Metric) -> Result<Plan, Error> {
        let key = TableKey::new(material.within_limit()?, board, metric).canonical();
        Ok(match self.job().is_missing(key) {
            true => self.job().plan(key),
            false => Plan::empty(key),
        })
    }

    /// Refuses a job that cannot fit in memory, as every solve does before it starts. A large table
    /// with pawns that packs badly may still be stopped at the limit later.
    pub fn check_memory(&self, plan: &Plan) -> Result<(), Error> {
        self.admit(plan.goal(), self.job().memory_for(plan))
            .map(drop)
    }

    /// Answers from `table` from now on, whatever was planted in it.
    #[cfg(feature = "faults")]
    pub fn plant_table(&self, table: Table) {
        self.cache.keep(table.into());
    }

    /// The value in any metric, from the tables that are there or that `allow` lets be solved.
    #[inline]
    pub(super) fn distance(
        &self,
        position: &Position,
        metric: Metric,
        allow: Generate,
    ) -> Result<Value, Error> {
        match self.cache.probe(position, metric) {
            Some(value) => Ok(value),
            None => self.fetch_and_probe(position, metric, allow),
        }
    }

    #[cfg(feature = "readers")]
    pub(super) fn check_cancelled(&self) -> Result<(), Error> {
        self.executor()?.check_cancelled()
    }

    pub(super) fn may_generate(&self) -> Generate {
        self.options.generate
    }

    /// Whether no table may answer, so that proofs can be held against the tables of another tablebase.
    pub(super) fn proves_all(&self) -> bool {
        self.options.proves_all
    }

    /// Whether the table is in memory or in the folder.
    pub(super) fn has_table(&self, key: TableKey) -> bool {
        !self.job().is_missing(key)
    }

    #[cold]
    fn probe_elsewhere(&self, position: &Position, metric: Metric) -> Result<Value, Error> {
        let key = TableKey::of(position, metric);
        let has_files = metric == syzygy::METRIC && self.has_syzygy_for(position);
        if has_files && !self.is_quick(key.material) && !self.has_table(key) {
            match self.lookahead(position, true).distance(position) {
                Err(Error::MissingTable(_)) if key.material.men() <= MAX_MEN => {}
                outcome => return outcome,
            }
        }
        self.fetch_and_probe(position, metric, self.options.generate)
    }

    #[cold]
    fn fetch_and_probe(
        &self,
        position: &Position,
        metric: Metric,
        allow: Generate,
    ) -> Result<Value, Error> {
        let key = TableKey::of(position, metric);
        if position.is_dead() && !key.material.is_dead() {
            return Ok(Value::Draw);
        } else if position.has_castling() {
            return self
                .distance_with_castling(position, metric, &|it| self.distance(it, metric, allow));
        }
        key.material.within_limit()?;
        let stored = self.with_any_job(|job| {
            let source = job.source(key, allow)?;
            let cell = source.index().find(position);
            cell.map_or(Ok(None), |cell| self.value(&source, cell))
        })?;
        // Tables leave out the en passant right.
        let by_moves = || best_move(position, metric, |it| self.distance(it, metric, allow));
        stored.map_or_else(by_moves, Ok)
    }

    /// The value in the cell of a legal position; `None` if a table in memory has none there.
    #[inline]
    fn value(&self, source: &Source, cell: Address) -> Result<Option<Value>, Error> {
        match source {
            Source::Memory(table) => Ok(table.value(cell)),
            Source::File(file) => self.stored_value(file, cell).map(Some),
        }
    }

    fn job(&self) -> Job<'_> {
        Job {
            tablebase: self,
            uses_folder: self.options.folder.is_some(),
            fills_folder: false,
        }
    }

    /// Does `work` again without the folder if that fails, and the options allow it.
    fn with_any_job<T>(&self, work: impl Fn(Job) -> Result<T, Error>) -> Result<T, Error> {
        let outcome = work(self.job());
        if let (Err(error @ Error::Io { .. }), Some(hook)) =
            (&outcome, &self.options.folder_failure)
        {
            hook(error);
            self.cache.forget_files();
            return work(Job {
                uses_folder: false,
                ..self.job()
            });
        }
        outcome
    }

    /// The room that a job has, unless there is surely enough; an error if there is surely not.
    fn admit(&self, key: TableKey, need: Need) -> Result<Option<u64>, Error> {
        let need = need + Need::exactly(self.executor()?.workers.footprint());
        self.make_room_for(need.most);
        match self.cache.room_for(need.most) {
            Some(available) if need.least > available => Err(Error::NotEnoughMemory {
                material: key.material,
                board: key.board,
                needed: need.most,
                available,
            }),
            room => Ok(room),
        }
    }

    fn executor(&self) -> Result<&Arc<Executor>, Error> {
        self.executor
            .as_ref()
            .map_err(|reason| Error::Options(reason.clone()))
    }
}

/// The worth of the best move of a position that has one.
fn best_move(
    position: &Position,
    metric: Metric,
    mut value: impl FnMut(&Position) -> Result<Value, Error>,
) -> Result<Value, Error> {
    let mut best = Ok(Value::Loss(Plies(0)));
    position.for_each_move(|mv, after| {
        if let Ok(so_far) = best {
            best = value(&after).map(|it| so_far.max(metric.back_up(it, position.is_zeroing(mv))));
        }
    });
    best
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
