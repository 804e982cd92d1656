//! Where scratch files go, and whether a job can make them and fits on the disk.

use std::env;
use std::path::{Path, PathBuf};

use fourmen_kernel::layout::Scratch;
use fourmen_kernel::table::Form;
use fourmen_rules::Error;

use crate::chess::tablebase::Tablebase;
use crate::chess::tablebase::footprint::solve_form;
use crate::chess::tablebase::forecast::Forecast;
use crate::chess::tablebase::job::Job;
use crate::chess::tablebase::plan::{Plan, Step};

impl Tablebase {
    /// Refuses tables that are not expected to fit in the folder, or their scratch files where those
    /// go, and a place where those cannot be made. [`Tablebase::generate`] does so for each ending by
    /// itself.
    pub fn check_disk(&self, steps: &[Step]) -> Result<(), Error> {
        let job = self.job().filling_folder();
        let (folder, scratch) = (job.folder()?.path(), job.scratch_dir());
        let (mut stored, mut peak) = (0, 0);
        for step in steps {
            stored += step.disk_bytes;
            peak = peak.max(step.scratch_bytes + if scratch == folder { stored } else { 0 });
        }
        job.require_scratch(peak)?;
        require_free(folder, stored)
    }
}

impl Job<'_> {
    pub fn scratch_dir(self) -> PathBuf {
        let folder = self.folder().ok().filter(|_| self.fills_folder);
        let chosen = self.tablebase.options.scratch_dir.clone();
        (chosen.or(folder.map(|it| it.path().to_owned()))).unwrap_or_else(system_scratch_dir)
    }

    /// The same check for a solve or a probe. Without scratch files those can do without the disk.
    pub fn admit_to_disk(self, plan: &Plan, stores_goal: bool) -> Result<(), Error> {
        if solve_form(plan.goal()) != Form::OnDisk {
            return Ok(());
        }
        let mut steps = plan.steps();
        if self.uses_folder {
            let goal = steps.pop_if(|_| !stores_goal);
            self.tablebase.check_disk(&steps)?;
            return self.require_scratch(goal.map_or(0, |it| it.scratch_bytes));
        }
        // Each sub-table stays in its scratch files, without its journal.
        let own = steps.pop().map_or(0, |it| it.scratch_bytes);
        let held = plan
            .keys()
            .take(steps.len())
            .filter(|&key| solve_form(key) == Form::OnDisk);
        let held: u64 = held.map(|key| Forecast::new(key, false).packed_bytes).sum();
        self.require_scratch(own + held)
    }

    /// Tries a scratch file now, since the first real one comes after all the sub-tables.
    fn require_scratch(self, needed: u64) -> Result<(), Error> {
        let scratch = self.scratch_dir();
        let absolute = |path| std::path::absolute(path).unwrap_or_default();
        // The first sub-table makes the tables' folder with those above it, or else fails at once.
        let comes_with_folder = self.folder().is_ok_and(|folder| {
            let is_above = absolute(folder.path()).starts_with(absolute(&scratch));
            folder.path() == scratch || (is_above && !scratch.exists())
        });
        if comes_with_folder || scratch.is_dir() {
            require_free(&scratch, needed)?;
        }
        if needed > 0 && !comes_with_folder {
            Scratch::new(&scratch)?;
        }
        Ok(())
    }
}

/// `/tmp` is often in memory, so Unix keeps `/var/tmp` for large files.
fn system_scratch_dir() -> PathBuf {
    let large = Path::new("/var/tmp");
    match cfg!(unix) && env::var_os("TMPDIR").is_none() && large.is_dir() {
        true => large.to_owned(),
        false => env::temp_dir(),
    }
}

/// The folder need not exist yet. Where the system does not say, the job may start.
pub(super) fn require_free(folder: &Path, needed: u64) -> Result<(), Error> {
    let absolute = std::path::absolute(folder).unwrap_or_default();
    let free = absolute
        .ancestors()
        .find_map(|it| fs4::available_space(it).ok());
    match free.filter(|&available| available < needed) {
        None => Ok(()),
        Some(available) => Err(Error::NotEnoughDisk {
            path: folder.into(),
            needed,
            available,
        }),
    }
}

#[cfg(test)]
#[cfg(target_os = "linux")]
mod tests {
    use fourmen_rules::{Board, Metric, TableKey};

    use super::*;
    use crate::chess::tablebase::Options;

    /// No byte is ever free there.
    const FULL: &str = "/proc";

    fn needed(refusal: Result<(), Error>) -> u64 {
        match refusal {
            Err(Error::NotEnoughDisk { needed, .. }) => needed,
            other => panic!("{other:?}"),
        }
    }

    fn plan(tablebase: &Tablebase, material: &str) -> Plan {
        let key = TableKey::new(material.parse().unwrap(), Board::STANDARD, Metric::Dtm);
        tablebase.job().plan(key)
    }

    #[test]
    fn a_solve_needs_room_for_its_scratch_files_and_those_of_large_sub_tables() {
        let tablebase = Tablebase::new(Options::default().scratch_dir(FULL));
        let admit = |material| (tablebase.job()).admit_to_disk(&plan(&tablebase, material), false);
        let own = |material| {
            plan(&tablebase, material)
                .steps()
                .pop()
                .unwrap()
                .scratch_bytes
        };
        assert!(admit("KRvKN").is_ok());
        assert_eq!(needed(admit("KRRvKNN")), own("KRRvKNN"));
        assert!(needed(admit("KRPvKBN")) > own("KRPvKBN"));
    }

    #[test]
    fn a_scratch_folder_that_cannot_be_used_is_found_before_any_work() {
        let dir = tempfile::tempdir().unwrap();
        let [absent, file, new] = ["absent", "file", "new"].map(|it| dir.path().join(it));
        std::fs::write(&file, "").unwrap();
        let options = |scratch| Options::default().scratch_dir(scratch);
        let small_steps = |tablebase: &Tablebase, scratch_bytes| {
            let mut steps = plan(tablebase, "KQvK").steps();
            steps[1].scratch_bytes = scratch_bytes;
            steps
        };
        for scratch in [&absent, &file] {
            let storing = Tablebase::new(options(scratch).dir(&new));
            storing.check_disk(&small_steps(&storing, 0)).unwrap();
            let solving = Tablebase::new(options(scratch));
            for refusal in [
                storing.check_disk(&small_steps(&storing, 1)),
                (storing.job()).admit_to_disk(&plan(&storing, "KRRvKNN"), false),
                (solving.job()).admit_to_disk(&plan(&solving, "KRRvKNN"), false),
            ] {
                let expected = format!("cannot make a scratch file in {}", scratch.display());
                let refusal = refusal.unwrap_err().to_string();
                assert!(refusal.contains(&expected), "{refusal}");
            }
        }
        // It comes into being with the first sub-table.
        for folder in [new.clone(), new.join("tables")] {
            let tablebase = Tablebase::new(options(&new).dir(folder));
            tablebase.check_disk(&small_steps(&tablebase, 1)).unwrap();
        }
        assert_eq!(dir.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_folder_needs_room_for_all_its_tables_and_the_last_scratch_files() {
        let tablebase = Tablebase::new(Options::default().dir(FULL));
        let steps = plan(&tablebase, "KRRvKNN").steps();
        let stored: u64 = steps.iter().map(|it| it.disk_bytes).sum();
        let scratch = steps.last().unwrap().scratch_bytes;
        assert_eq!(needed(tablebase.check_disk(&steps)), stored + scratch);
    }
}
