//! Where scratch files go, and whether a job fits on the disk.

use std::env;
use std::path::{Path, PathBuf};

use fourmen_kernel::table::Form;
use fourmen_rules::Error;

use crate::chess::tablebase::Tablebase;
use crate::chess::tablebase::footprint::solve_form;
use crate::chess::tablebase::forecast::Forecast;
use crate::chess::tablebase::job::Job;
use crate::chess::tablebase::plan::{Plan, Step};

impl Tablebase {
    /// Refuses tables that are not expected to fit in the folder, or their scratch files where those
    /// go. [`Tablebase::generate`] does so for each ending by itself.
    pub fn check_disk(&self, steps: &[Step]) -> Result<(), Error> {
        let job = self.job().filling_folder();
        let (folder, scratch) = (job.folder()?.path(), job.scratch_dir());
        let (mut stored, mut peak) = (0, 0);
        for step in steps {
            stored += step.disk_bytes;
            peak = peak.max(step.scratch_bytes + if scratch == folder { stored } else { 0 });
        }
        require_free(&scratch, peak).and_then(|()| require_free(folder, stored))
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
            return require_free(&self.scratch_dir(), goal.map_or(0, |it| it.scratch_bytes));
        }
        // Each sub-table stays in its scratch files, without its journal.
        let own = steps.pop().map_or(0, |it| it.scratch_bytes);
        let held = plan
            .keys()
            .take(steps.len())
            .filter(|&key| solve_form(key) == Form::OnDisk);
        let held: u64 = held.map(|key| Forecast::new(key, false).packed_bytes).sum();
        require_free(&self.scratch_dir(), own + held)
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
    fn a_folder_needs_room_for_all_its_tables_and_the_last_scratch_files() {
        let tablebase = Tablebase::new(Options::default().dir(FULL));
        let steps = plan(&tablebase, "KRRvKNN").steps();
        let stored: u64 = steps.iter().map(|it| it.disk_bytes).sum();
        let scratch = steps.last().unwrap().scratch_bytes;
        assert_eq!(needed(tablebase.check_disk(&steps)), stored + scratch);
    }
}
