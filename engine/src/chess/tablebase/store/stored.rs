//! What a tablebase does with its folder.

use std::path::Path;
use std::sync::Arc;

use fourmen_files::{Summary, TableFile, write_table};
use fourmen_kernel::layout::Address;
use fourmen_kernel::solver::Phase;
use fourmen_kernel::table::{Form, Table};
use fourmen_rules::{Board, Error, Material, Metric, TableKey, Value};

use super::disk::require_free;
use super::folder::{Folder, StoredTable};
use crate::chess::tablebase::Tablebase;
use crate::chess::tablebase::bounded::Bounded;
use crate::chess::tablebase::footprint::{READ_PART_BLOCKS, load_need, solve_need};
use crate::chess::tablebase::forecast::Forecast;
use crate::chess::tablebase::job::{Job, Permit};
use crate::chess::tablebase::plan::{Plan, sub_tables};
use crate::chess::tablebase::source::Source;

impl Tablebase {
    /// Stores the table of an ending, and those of its sub-tables that the folder lacks, whatever
    /// [`Options::generate`](crate::chess::Options::generate) says. Each is whole on disk before
    /// the next is begun, so a job that was stopped goes on from there. If the table is there
    /// already, it is only opened.
    pub fn generate(&self, material: Material, board: Board) -> Result<(), Error> {
        self.generate_in(material, board, Metric::Dtm)
    }

    /// [`Tablebase::generate`] in any metric.
    pub fn generate_in(
        &self,
        material: Material,
        board: Board,
        metric: Metric,
    ) -> Result<(), Error> {
        let key = TableKey::new(material.within_limit()?, board, metric).canonical();
        let job = self.job();
        job.folder()?;
        if job.open(key)?.is_some() {
            return Ok(());
        }
        let plan = job.plan_for_folder(key);
        let permit = job.wait_for_permit(key, false, plan.memory_with_disk())?;
        self.check_disk(&plan.steps())?;
        job.store(&plan, &permit)
    }

    /// [`Folder::check`] within this tablebase's memory limit and on its threads. The file may be
    /// in any folder.
    pub fn check_file(&self, path: &Path) -> Result<StoredTable, Error> {
        let file = TableFile::open(path, self.executor()?.simd)?;
        let summary = *file.summary();
        let form = self.job().roomiest_form(summary.key);
        let table = self.job().read_whole(&file, form)?;
        let tick = self.job().tick(&table, Phase::Fingerprinting);
        if table.try_fingerprint(&tick)? != summary.fingerprint {
            return Err(file.corrupt("fingerprint"));
        }
        Ok(StoredTable::new(summary))
    }

    /// The value of a legal position. A file that has none there is damaged.
    pub(crate) fn stored_value(&self, file: &TableFile, cell: Address) -> Result<Value, Error> {
        if let Some(value) = self.cache.value(file, cell) {
            return Ok(value);
        }
        let (white, wants_white) = self.cache.white_chunk(file, cell.block);
        let mut value = None;
        for chunk in file.read_chunks(cell, white.as_deref(), wants_white)? {
            if chunk.turn == cell.turn {
                value = file.value_in(&chunk, cell);
            }
            (self.cache).keep_chunk(file, file.chunk_of(chunk.turn, cell.block), chunk);
        }
        value.ok_or_else(|| file.corrupt("values"))
    }
}

impl<'a> Job<'a> {
    pub fn is_stored(self, key: TableKey) -> bool {
        self.folder().is_ok_and(|folder| folder.holds(key))
    }

    /// Opens the file of `key`, if there is one, and keeps it unless the table is kept already.
    pub fn open(self, key: TableKey) -> Result<Option<Source>, Error> {
        if !self.is_stored(key) {
            return Ok(None);
        }
        let cache = &self.tablebase.cache;
        let file = TableFile::open(
            &self.folder()?.path_of(key),
            self.tablebase.executor()?.simd,
        )?;
        let keep = || cache.keep(Source::File(Arc::new(file)));
        Ok(Some(cache.get(key).unwrap_or_else(keep)))
    }

    pub fn plan_for_folder(self, key: TableKey) -> Plan {
        Plan::new(key, &|sub_table| !self.is_stored(sub_table))
    }

    pub fn store_and_open(self, key: TableKey, permit: &Permit) -> Result<Source, Error> {
        self.store(&self.plan_for_folder(key), permit)?;
        self.find(key)?.ok_or(Error::MissingTable(key))
    }

    pub fn store(self, plan: &Plan, permit: &Permit) -> Result<(), Error> {
        let cache = &self.tablebase.cache;
        for key in plan.keys() {
            let Some(draft) = self.folder()?.claim(key, &permit.executor)? else {
                continue;
            };
            // Room is made first: a sub-table that is evicted for it can be read from its file.
            let _room = cache.reserve(solve_need(key).most);
            let table = match cache.get(key) {
                Some(Source::Memory(table)) => table,
                _ => Arc::new(self.filling_folder().solve_from_folder(key, permit)?),
            };
            let summary = Summary {
                key,
                fingerprint: table.try_fingerprint(&self.tick(&table, Phase::Fingerprinting))?,
                longest_wins: table.longest_wins,
            };
            let tick = self.tick(&table, Phase::Writing);
            draft.publish(|out| write_table(out, summary, &*table, &permit.executor, &tick))?;
        }
        Ok(())
    }

    pub fn read_whole(self, file: &TableFile, form: Form) -> Result<Table, Error> {
        let key = file.summary().key;
        let needed = load_need(key, form);
        let permit = self.wait_for_permit(key, true, needed)?;
        let _room = self.tablebase.cache.reserve(needed.most);
        let scratch = self.scratch_dir();
        if form == Form::OnDisk {
            require_free(&scratch, Forecast::new(key, false).packed_bytes)?;
        }
        let mut sink = Bounded {
            table: Table::empty(key, form, &scratch, self.tablebase.executor()?.clone())?,
            need: needed,
            room: permit.room,
        };
        let part_blocks = match form {
            Form::Plain => usize::MAX,
            Form::Packed => READ_PART_BLOCKS,
            Form::OnDisk => 4 * READ_PART_BLOCKS,
        };
        file.read_into(&mut sink, part_blocks, &permit.executor)?;
        Ok(sink.table)
    }

    fn solve_from_folder(self, key: TableKey, permit: &Permit) -> Result<Table, Error> {
        let find = |key| self.find(key)?.ok_or(Error::MissingTable(key));
        let sub_tables = Result::<Vec<_>, _>::from_iter(sub_tables(key).into_iter().map(find))?;
        Ok(self.run_solver(key, &sub_tables, permit, false)?.0)
    }

    pub fn filling_folder(self) -> Job<'a> {
        Job {
            fills_folder: true,
            ..self
        }
    }

    pub fn folder(self) -> Result<&'a Folder, Error> {
        let folder = self
            .tablebase
            .options
            .folder
            .as_ref()
            .filter(|_| self.uses_folder);
        folder.ok_or_else(|| Error::Options("no folder was given to store tables in".into()))
    }
}
