//! The insta snapshots in `snapshots/`: one line a row, so that a diff names what changed.

pub mod bless;
mod rows;

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow};

pub use self::rows::Rows;
use crate::chess::Chess;
use crate::chomp::Chomp;
use crate::game::{self, Facts};
use crate::release::files;
use crate::verify::{Context, Tier, catch_panic, require_none};
use crate::workspace;

const ADVICE: &str = "if the change is meant, run `cargo xtask bless`";

/// Every snapshot that must exist. Any other `.snap` file in the folder is an orphan.
pub fn all() -> Vec<Snapshot> {
    let games = [game::snapshots::<Chess>(), game::snapshots::<Chomp>()];
    games.into_iter().flatten().collect()
}

pub struct Snapshot {
    /// Its path in the folder, without `.snap`.
    pub name: String,
    /// The lowest tier whose `snapshots` check compares it; `None` if another check does.
    pub tier: Option<Tier>,
    /// Computes the rows afresh.
    pub take: Box<Take>,
    /// Asks the reference about one computed row, given its key.
    pub confirm: Box<Confirm>,
}

type Take = dyn Fn(&Context) -> Result<Rows> + Sync;
type Confirm = dyn Fn(&str, &Facts) -> Result<()> + Sync;

impl Snapshot {
    /// Fails unless fresh rows equal the stored ones. Returns how many there are.
    pub fn compare(&self, cx: &Context) -> Result<usize> {
        let stored = self.stored(&folder())?;
        let stored = stored.with_context(|| format!("{} is missing; {ADVICE}", self.file()))?;
        let fresh = (self.take)(cx)?;
        require_none(fresh.changes_from(&stored))
            .map_err(|changes| anyhow!("{} differs; {ADVICE}\n{changes}", self.file()))?;
        // insta has the last word: it also sees the order of the lines and their exact text.
        catch_panic(|| self.assert(&fresh))?;
        Ok(fresh.0.len())
    }

    /// The rows kept in `folder`, or `None` if there is no such file.
    pub fn stored(&self, folder: &Path) -> Result<Option<Rows>> {
        let path = self.path(folder);
        if !path.exists() {
            return Ok(None);
        }
        let read = || {
            let snapshot = insta::Snapshot::from_file(&path).map_err(|error| anyhow!("{error}"))?;
            snapshot
                .as_text()
                .context("it is not text")?
                .to_string()
                .parse()
        };
        read()
            .map(Some)
            .with_context(|| format!("cannot read {}", self.file()))
    }

    /// Hands `rows` to insta, which compares or overwrites as [`crate::environment`] has told it.
    fn assert(&self, rows: &Rows) -> Result<()> {
        let (subfolder, stem) = self
            .name
            .rsplit_once('/')
            .context("a snapshot needs a folder")?;
        insta::with_settings!({
            snapshot_path => folder().join(subfolder),
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, {
            insta::assert_snapshot!(stem, rows);
        });
        Ok(())
    }

    fn path(&self, folder: &Path) -> PathBuf {
        folder.join(format!("{}.snap", self.name))
    }

    fn file(&self) -> String {
        format!("snapshots/{}.snap", self.name)
    }
}

pub fn folder() -> PathBuf {
    workspace::root().join("snapshots")
}

/// Fails unless the files in `folder` are exactly those of `snapshots`.
pub fn require_exact_files(folder: &Path, snapshots: &[Snapshot]) -> Result<()> {
    let missing = snapshots
        .iter()
        .filter(|snapshot| !snapshot.path(folder).exists());
    let missing = missing.map(|snapshot| format!("{} is missing", snapshot.file()));
    let orphans = orphans(folder, snapshots)?.into_iter();
    let orphans = orphans.map(|path| format!("{} is an orphan: no check reads it", path.display()));
    require_none(missing.chain(orphans)).map_err(|problems| anyhow!("{problems}\n{ADVICE}"))
}

fn orphans(folder: &Path, snapshots: &[Snapshot]) -> Result<Vec<PathBuf>> {
    let files = files::list(folder)?
        .into_iter()
        .map(|file| folder.join(file));
    Ok(files
        .filter(|file| file.extension().is_some_and(|kind| kind == "snap"))
        .filter(|file| {
            snapshots
                .iter()
                .all(|snapshot| snapshot.path(folder) != *file)
        })
        .collect())
}
