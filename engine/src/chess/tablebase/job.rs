//! The work behind one call: finding, solving and loading tables, each within the budget.
//!
//! *Long* jobs, proofs and those beyond four men or that store tables, take turns. A *quick* one goes ahead
//! beside them on the caller's own thread, if there is room for both.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};

use fourmen_kernel::layout::{Executor, Values};
use fourmen_kernel::solver::{Conversion, Counts, Phase, Progress, Solver};
use fourmen_kernel::table::{Form, Table};
use fourmen_rules::{ByColor, Error, Material, QUICK_MEN, TableKey};

use super::Tablebase;
use super::bounded::Bounded;
use super::footprint::{Need, second_stage_need, solve_form, solve_need, table_need};
use super::options::Generate;
use super::plan::{Plan, may_be_small, sub_tables};
use super::source::Source;

#[derive(Default)]
pub(super) struct Locks {
    /// Its holder has the threads.
    long: Mutex<()>,
    /// Held round the solve of each quick table, so that none is solved twice.
    quick: Mutex<()>,
}

#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub tablebase: &'a Tablebase,
    pub uses_folder: bool,
    /// Whether what it solves is to be stored there.
    pub fills_folder: bool,
}

/// What a job works with, once its turn has come and it is known to fit.
pub(super) struct Permit<'a> {
    pub executor: Arc<Executor>,
    /// In bytes, unless there is surely enough.
    pub room: Option<u64>,
    _long: Option<MutexGuard<'a, ()>>,
}

impl<'a> Job<'a> {
    /// The table of `key`, which is canonical, solved first if it is missing and `allow` lets it.
    pub fn source(self, key: TableKey, allow: Generate) -> Result<Source, Error> {
        if let Some(source) = self.find(key)? {
            return Ok(source);
        }
        let is_allowed = match allow {
            Generate::UpTo(men) => key.material.men() <= men.max(QUICK_MEN),
            _ => is_quick(key.material) || allow == Generate::Always,
        };
        // A ranking may ask once a move, so a sure refusal comes before the plan.
        if !is_allowed && (allow == Generate::Never || !may_be_small(key))
            || self.tablebase.options.solves_nothing && key.material != Material::KINGS
        {
            return Err(Error::MissingTable(key));
        }
        let plan = self.plan(key);
        if !is_allowed && !plan.is_small() {
            return Err(Error::MissingTable(key));
        }
        let permit = self.wait_for_permit(key, is_quick(key.material), self.memory_for(&plan))?;
        self.admit_to_disk(&plan, true)?;
        self.obtain(key, &permit)
    }

    /// Solves `key` afresh and counts it.
    pub fn solve(self, key: TableKey) -> Result<(Table, Counts), Error> {
        let plan = self.plan(key);
        let permit = self.wait_for_permit(key, is_quick(key.material), self.memory_for(&plan))?;
        self.admit_to_disk(&plan, false)?;
        let sub_tables = self.obtain_sub_tables(key, &permit)?;
        let _room = self.tablebase.cache.reserve(solve_need(key).most);
        self.run_solver(key, &sub_tables, &permit, true)
    }

    /// The whole table: plain, unless that would take most of the budget.
    pub fn load(self, source: Source) -> Result<Arc<Table>, Error> {
        let key = source.key();
        let table = match (source, self.roomiest_form(key)) {
            (Source::Memory(table), form) if table.form() == Form::Plain || form != Form::Plain => {
                return Ok(table);
            }
            (Source::Memory(table), _) => self.unpack(&table)?,
            (Source::File(file), form) => self.read_whole(&file, form)?,
        };
        let table = Arc::new(table);
        self.tablebase.cache.keep(Source::Memory(table.clone()));
        Ok(table)
    }

    pub fn unpack(self, table: &Table) -> Result<Table, Error> {
        let needed = Need::exactly(table.footprint()) + table_need(table.key(), Form::Plain);
        let _permit = self.wait_for_permit(table.key(), true, needed)?;
        let _room = self.tablebase.cache.reserve(needed.most);
        table.unpacked()
    }

    pub fn roomiest_form(self, key: TableKey) -> Form {
        let twice = 2 * table_need(key, Form::Plain).most;
        match self.tablebase.cache.room_for(twice) {
            _ if self.tablebase.options.always_on_disk => Form::OnDisk,
            Some(room) if room < twice => solve_form(key),
            _ => Form::Plain,
        }
    }

    /// The tables to solve for `key`, itself among them.
    pub fn plan(self, key: TableKey) -> Plan {
        Plan::new(key, &|sub_table| self.is_missing(sub_table))
    }

    pub fn is_missing(self, key: TableKey) -> bool {
        self.tablebase.cache.get(key).is_none() && !self.is_stored(key)
    }

    pub fn memory_for(self, plan: &Plan) -> Need {
        if plan.is_syzygy() {
            return plan.memory_with_disk();
        }
        plan.memory(&|sub_table| !self.stores(sub_table) && !self.is_stored(sub_table))
    }

    /// Waits as the job must, and refuses it if it needs more than it could have.
    pub fn wait_for_permit(
        self,
        key: TableKey,
        is_quick: bool,
        needed: Need,
    ) -> Result<Permit<'a>, Error> {
        let Tablebase { locks, cache, .. } = self.tablebase;
        let shared = self.tablebase.executor()?;
        shared.check_cancelled()?;
        let long = match locks.long.try_lock() {
            Ok(long) => Some(long),
            Err(TryLockError::WouldBlock) if is_quick && cache.has_room_now(needed.most) => None,
            Err(poisoned_or_busy) => {
                // The error of a poisoned lock holds that lock.
                drop(poisoned_or_busy);
                Some(lock(&locks.long))
            }
        };
        let executor = match long {
            Some(_) => shared.clone(),
            None => Arc::new(shared.alone()),
        };
        // The job comes first, and the threads get what it leaves.
        let room = self.tablebase.admit(key, needed)?;
        executor.start(needed.most)?;
        Ok(Permit {
            room,
            executor,
            _long: long,
        })
    }

    pub fn find(self, key: TableKey) -> Result<Option<Source>, Error> {
        match self.tablebase.cache.get(key) {
            None => self.open(key),
            kept => Ok(kept),
        }
    }

    /// Solves one table from those that its moves lead to.
    pub fn run_solver(
        self,
        key: TableKey,
        sub_tables: &[Source],
        permit: &Permit,
        with_census: bool,
    ) -> Result<(Table, Counts), Error> {
        let values = Vec::from_iter(sub_tables.iter().map(Source::values));
        let bytes = sub_tables.iter().map(Source::footprint).sum();
        self.run_solver_on(key, &values, bytes, permit, with_census)
    }

    /// The same for sub-tables of any kind, which take so many `bytes`.
    pub fn run_solver_on(
        self,
        key: TableKey,
        sub_tables: &[&dyn Values],
        bytes: u64,
        permit: &Permit,
        with_census: bool,
    ) -> Result<(Table, Counts), Error> {
        let (options, form, scratch) =
            (&self.tablebase.options, self.form(key), self.scratch_dir());
        let cache = &self.tablebase.cache;
        let second_stage = second_stage_need(key)
            .filter(|it| permit.executor.workers.threads() > 1 && cache.has_room_now(it.most))
            .map(|it| cache.reserve(it.most));
        let solver = Solver {
            metric: key.metric,
            conversions: ByColor::from_fn(|mover| {
                Conversion::each(key.material.conversions(mover), sub_tables)
            }),
            executor: &permit.executor,
            stages_at_once: if second_stage.is_some() { 2 } else { 1 },
            scratch: (form == Form::OnDisk).then_some(&scratch),
            with_census,
            on_round: &|progress: &Progress| options.progress.iter().for_each(|it| it(progress)),
        };
        let mut sink = Bounded {
            table: Table::empty(key, form, &scratch, self.tablebase.executor()?.clone())?,
            need: solve_need(key) + Need::exactly(bytes),
            room: permit.room,
        };
        let counts = permit.executor.workers.enter(|| solver.solve(&mut sink))?;
        Ok((sink.table, counts))
    }

    /// The form that a solve gives.
    pub fn form(self, key: TableKey) -> Form {
        let options = &self.tablebase.options;
        match solve_form(key) {
            _ if options.always_on_disk => Form::OnDisk,
            Form::Plain if options.smallest_parts && key.material.has_pawns() => Form::Packed,
            form => form,
        }
    }

    /// Reports and cancels a later phase of a table on disk. Any other is done in moments, and so
    /// is finished.
    pub fn tick(
        self,
        table: &Table,
        phase: Phase,
    ) -> impl Fn(usize, usize) -> Result<(), Error> + Sync {
        move |done, total| {
            if table.form() != Form::OnDisk {
                return Ok(());
            }
            let progress = Progress::of_phase(table.key(), phase, (100 * done / total) as u8);
            (self.tablebase.options.progress.iter()).for_each(|hook| hook(&progress));
            table.executor.check_cancelled()
        }
    }

    /// Whether the table goes to the folder when a probe needs it.
    fn stores(self, key: TableKey) -> bool {
        self.uses_folder && !is_quick(key.material)
    }

    pub fn obtain(self, key: TableKey, permit: &Permit) -> Result<Source, Error> {
        if let Some(source) = self.find(key)? {
            return Ok(source);
        }
        if self.stores(key) {
            return self.store_and_open(key, permit);
        }
        let Tablebase { locks, cache, .. } = self.tablebase;
        let sub_tables = self.obtain_sub_tables(key, permit)?;
        let _quick = is_quick(key.material).then(|| lock(&locks.quick));
        if let Some(source) = cache.get(key) {
            return Ok(source);
        }
        let room = cache.reserve(solve_need(key).most);
        let (table, _) = self.run_solver(key, &sub_tables, permit, false)?;
        drop((room, sub_tables));
        Ok(cache.keep(table.into()))
    }

    fn obtain_sub_tables(self, key: TableKey, permit: &Permit) -> Result<Vec<Source>, Error> {
        let obtain = |sub_table| self.obtain(sub_table, permit);
        sub_tables(key).into_iter().map(obtain).collect()
    }
}

fn is_quick(material: Material) -> bool {
    material.men() <= QUICK_MEN
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
