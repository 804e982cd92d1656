//! Fills a folder with Syzygy's files.
//!
//! A solve needs only the results of its sub-tables. Those of five men or more are read back from
//! `.rtbw` files, whoever wrote them, so nothing else is needed, and a job that was stopped goes on from there.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use fourmen_files::is_taken;
use fourmen_files::syzygy::{Name, Reader, Results, Seal, SyzygyKind, Work, key_of};
use fourmen_kernel::layout::{Index, Shared, Values};
use fourmen_kernel::solver::Phase;
use fourmen_kernel::table::{Excerpt, Form};
use fourmen_rules::{Board, ByColor, Color, Error, Material, QUICK_MEN, Symmetry, TableKey};

use super::folder::SyzygyFile;
use crate::chess::tablebase::Tablebase;
use crate::chess::tablebase::footprint::{Need, syzygy_need};
use crate::chess::tablebase::job::{Job, Permit};
use crate::chess::tablebase::plan::{Plan, sub_tables};
use crate::chess::tablebase::source::Source;

impl Tablebase {
    /// Writes Syzygy's two files for an ending, and for every ending that it leads to, unless the
    /// folder has them. Nor does it write a sub-table whose results are among the
    /// [Syzygy files](crate::chess::Options::syzygy) elsewhere. They are for 8x8 and the fifty-move rule. It stops and goes on as
    /// [`Tablebase::generate`] does, and never replaces a file, whoever wrote it.
    ///
    /// ```
    /// # use fourmen_engine::chess::{Options, Tablebase};
    /// # let folder = tempfile::tempdir().unwrap();
    /// let tablebase = Tablebase::new(Options::default().dir(folder.path()));
    /// tablebase.generate_syzygy("KPvK".parse()?)?;
    /// assert!(folder.path().join("KRvK.rtbw").exists());
    /// # Ok::<(), fourmen_engine::chess::Error>(())
    /// ```
    pub fn generate_syzygy(&self, material: Material) -> Result<(), Error> {
        let (job, plan) = (self.job().filling_folder(), self.plan_syzygy(material)?);
        let permit = job.wait_for_permit(plan.goal(), false, plan.memory_with_disk())?;
        self.check_disk(&plan.steps())?;
        plan.keys()
            .try_for_each(|key| job.store_syzygy(key, &permit))
    }

    /// What [`Tablebase::generate_syzygy`] would have to solve. A file that is there, but is cut
    /// short or no table at all, is an error.
    pub fn plan_syzygy(&self, material: Material) -> Result<Plan, Error> {
        let (folder, key) = (self.job().folder()?, key_of(material.within_limit()?));
        let mut missing = Vec::new();
        // Readers need every sub-table, even one below an ending that is there.
        let all = Plan::new(key, &|_| true);
        for material in (all.keys().map(|it| it.material)).filter(|&it| it != Material::KINGS) {
            let paths = SyzygyKind::ALL.map(|kind| folder.syzygy_path(material, kind));
            let there = Vec::from_iter(paths.iter().filter(|path| is_taken(path)));
            let elsewhere = self.shelf.path(material, SyzygyKind::Wdl);
            let elsewhere = elsewhere.filter(|_| material != key.material && there.is_empty());
            let mut found = there.iter().map(|it| it.as_path()).chain(elsewhere);
            found.try_for_each(|path| Reader::open(path).map(drop))?;
            missing.extend((there.len() < paths.len() && elsewhere.is_none()).then_some(material));
        }
        Ok(Plan::of_syzygy(key, missing))
    }

    /// As [`Folder::describe_syzygy`](super::Folder::describe_syzygy), and also compares the checksum
    /// and decodes all the values. The file may be from any writer, and in any folder.
    pub fn check_syzygy(&self, path: &Path) -> Result<Option<SyzygyFile>, Error> {
        let file = Reader::open(path)?;
        self.executor()?.start(0)?;
        file.check(self.executor()?)?;
        Ok(file.seal().map(SyzygyFile::new))
    }

    /// Whether this file of an ending is among the [Syzygy files](crate::chess::Options::syzygy).
    pub fn has_syzygy(&self, material: Material, kind: SyzygyKind) -> bool {
        self.shelf.path(material, kind).is_some()
    }

    /// The most men that any of those files has, or 0 if there are none.
    pub fn syzygy_men(&self) -> usize {
        self.shelf.most_men()
    }

    /// The endings whose `.rtbw` files other programs need for this one, and that are not there. It may
    /// be among them itself.
    pub fn missing_syzygy(&self, material: Material) -> Vec<Material> {
        let is_missing = |key: TableKey| {
            key.material != Material::KINGS && !self.shelf.has_results(key.material)
        };
        let plan = Plan::new(key_of(material), &is_missing);
        plan.keys()
            .filter(|&it| is_missing(it))
            .map(|it| it.material)
            .collect()
    }
}

/// A file of results, with the tables that its captures lead to.
struct SubTable {
    reader: Reader,
    captured: Vec<Shared>,
}

/// Tables that a job holds.
#[derive(Default)]
struct Held {
    tables: Vec<Shared>,
    bytes: u64,
}

impl Job<'_> {
    fn store_syzygy(self, key: TableKey, permit: &Permit) -> Result<(), Error> {
        let (material, executor) = (key.material, &*permit.executor);
        let mut drafts = Vec::new();
        for name in SyzygyKind::ALL.map(|kind| Name { material, kind }) {
            let draft = self.folder()?.claim_syzygy(name, executor)?;
            drafts.extend(draft.map(|draft| (name, draft)));
        }
        if drafts.is_empty() {
            return Ok(());
        }
        let _room = self.tablebase.cache.reserve(syzygy_need(key).most);
        let (table, captured) = match self.tablebase.cache.get(key) {
            Some(Source::Memory(table)) => {
                (table, self.results(material, captured(key), permit)?.tables)
            }
            _ => {
                let Held { mut tables, bytes } = self.results(material, sub_tables(key), permit)?;
                let values = Vec::from_iter(tables.iter().map(|table| &**table as _));
                let (table, _) = self.run_solver_on(key, &values, bytes, permit, false)?;
                tables.retain(|it| it.index().material().men() < material.men());
                (Arc::new(table), tables)
            }
        };
        let (tick, longest_wins) = (self.tick(&table, Phase::Writing), table.longest_wins);
        let scratch = (table.form() == Form::OnDisk).then(|| self.scratch_dir());
        let work = Work::new(&*table, scratch.as_deref(), executor, &tick);
        for (name, draft) in drafts {
            let bytes = work.write(Seal { name, longest_wins }, &captured)?;
            draft.publish(|out| out.write_all(&bytes))?;
            self.tablebase
                .shelf
                .add(&self.folder()?.syzygy_path(material, name.kind));
        }
        Ok(())
    }

    /// Sub-tables of `parent`, with at least their results wherever its moves can lead.
    fn results(
        self,
        parent: Material,
        keys: Vec<TableKey>,
        permit: &Permit,
    ) -> Result<Held, Error> {
        let (mut held, mut files) = (Held::default(), Vec::new());
        // Nothing but Syzygy's files is to be left in the folder.
        let in_memory = Job {
            uses_folder: false,
            ..self
        };
        for key in keys {
            let (material, kind) = (key.material, SyzygyKind::Wdl);
            let own = self.folder()?.syzygy_path(material, kind);
            let path = own
                .exists()
                .then_some(&*own)
                .or(self.tablebase.shelf.path(material, kind));
            let is_large = material.men() > QUICK_MEN || self.tablebase.options.smallest_parts;
            if let Some(path) = path.filter(|_| is_large) {
                let reader = Reader::open(path)?;
                reader.verify(&permit.executor)?;
                let captured = self.results(material, captured(key), permit)?;
                let file = SubTable {
                    reader,
                    captured: captured.tables,
                };
                match self.form(key_of(parent)) {
                    Form::OnDisk => held
                        .tables
                        .push(Arc::new(self.set_aside(parent, file, permit)?)),
                    _ => files.push(file),
                }
            } else {
                if material.men() > QUICK_MEN {
                    // The plan counted on reading this table, so its solve has yet to be admitted.
                    let need = in_memory.memory_for(&in_memory.plan(key));
                    let beside = syzygy_need(key_of(parent)) + Need::exactly(held.bytes);
                    self.tablebase.admit(key_of(parent), need + beside)?;
                }
                let source = in_memory.obtain(key, permit)?;
                held.bytes += source.footprint();
                held.tables.push(source.into_shared());
            }
        }
        let read = permit.executor.try_map(files, |file| {
            let wanted = |index: &Index, turn| reached(parent, index, turn);
            Results::read(&file.reader, wanted, &file.captured, &permit.executor)
        })?;
        for results in read {
            held.bytes += results.footprint();
            held.tables.push(Arc::new(results));
        }
        Ok(held)
    }

    /// Reads a file into scratch files, a side at a time: a large table has no room for several.
    fn set_aside(
        self,
        parent: Material,
        file: SubTable,
        permit: &Permit,
    ) -> Result<Excerpt, Error> {
        let executor = &*permit.executor;
        let (board, folder) = (Board::STANDARD, self.scratch_dir());
        let mut excerpt = Excerpt::new(file.reader.name().material, board, &folder, executor.simd)?;
        for side in Color::ALL {
            let blocks = reached(parent, excerpt.index(), side);
            if !blocks.is_empty() {
                let wanted = |_: &Index, turn| {
                    if turn == side {
                        blocks.clone()
                    } else {
                        Vec::new()
                    }
                };
                let results = Results::read(&file.reader, wanted, &file.captured, executor)?;
                excerpt.fill(side, blocks, &results, executor)?;
            }
        }
        Ok(excerpt)
    }
}

/// The sub-tables that a capture leads to.
fn captured(key: TableKey) -> Vec<TableKey> {
    let keys = sub_tables(key).into_iter();
    (keys.filter(|it| it.material.men() < key.material.men())).collect()
}

/// The blocks of a sub-table that one move from `parent` may lead into, with `turn` to move. After a
/// promotion that takes nothing, the new man stands on the last rank in some mirror image.
fn reached(parent: Material, index: &Index, turn: Color) -> Vec<usize> {
    let (material, mover, board) = (index.material(), !turn, index.board());
    let mut parents = vec![parent, parent.flipped()];
    parents.retain(|parent| parent.conversions(mover).contains(&material));
    let last_rank = ByColor::new(0xff << (8 * (board.height() - 1)), 0xff)[mover];
    let rim =
        Symmetry::group(material, board).fold(0, |set, it| set | it.apply_to_set(board, last_rank));
    let is_reached = |block: usize, parent: &Material| {
        let new = index.squares_with(block, |man| material.count(man) > parent.count(man));
        material.men() < parent.men() || new & rim != 0
    };
    Vec::from_iter((0..index.len()).filter(|&block| parents.iter().any(|it| is_reached(block, it))))
}

#[cfg(test)]
mod tests {
    use fourmen_kernel::layout::Block;
    use fourmen_rules::Rule;

    use super::*;
    use crate::chess::tablebase::Options;

    /// Equal material, a pair of men, and pawns in a pair and on both sides; and two in portions.
    #[test]
    fn every_cell_reads_back_with_its_result() {
        let (dir, rule) = (tempfile::tempdir().unwrap(), Rule::FIFTY_MOVES);
        let tablebase = Tablebase::new(Options::default());
        let mut executor = tablebase.executor().unwrap().alone();
        executor.stage_blocks = 1;
        let (executor, scratch) = (&executor, Some(dir.path()));
        let whole = ["KRvKR", "KBBvK", "KPPvK", "KPvKP"].map(|name| (name, None));
        for (name, scratch) in whole
            .into_iter()
            .chain([("KRvKN", scratch), ("KRvKP", scratch)])
        {
            let material = name.parse().unwrap();
            let load = |key: TableKey| {
                tablebase
                    .table_in(key.material, Board::STANDARD, key.metric)
                    .unwrap()
            };
            let (table, kind) = (load(key_of(material)), SyzygyKind::Wdl);
            let captured = Vec::from_iter(
                captured(table.key())
                    .into_iter()
                    .map(|it| load(it) as Shared),
            );
            let (name, longest_wins) = (Name { material, kind }, table.longest_wins);
            let bytes = Work::new(&*table, scratch, executor, &|_, _| Ok(()))
                .write(Seal { name, longest_wins }, &captured);
            let path = dir.path().join(name.file());
            std::fs::write(&path, bytes.unwrap()).unwrap();

            let all = Vec::from_iter(0..table.index().len());
            let file = Reader::open(&path).unwrap();
            assert_eq!(file.size() as u64, path.metadata().unwrap().len());
            let read = Results::read(&file, |_, _| all.clone(), &captured, executor).unwrap();
            let cells = 2 * (all.len() * size_of::<Block>()) as u64;
            assert!((cells..2 * cells + (8 << 20)).contains(&read.footprint()));
            for turn in Color::ALL {
                let [solved, stored] = [&*table as &dyn Values, &read].map(|values| {
                    let mut blocks = Block::many(all.len()).unwrap();
                    values.copy_blocks(turn, &all, &mut blocks).unwrap();
                    Vec::from_iter(blocks.iter().map(|block| block.results(&[], rule).0))
                });
                assert!(solved == stored, "{material}, {turn} to move");
            }
        }
    }
}
