//! One snapshot: how its rows are computed, and how insta holds them to its file.

use std::path::PathBuf;

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use fourmen_compare::facts::Facts;

use super::rows::Rows;
use crate::gate::{Context, Tier, catch_panic};
use crate::support::text::require_none;
use crate::support::workspace;

pub(super) const ADVICE: &str = "if the change is meant, run `cargo xtask bless`";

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
    /// Fails unless insta finds fresh rows in the file. Returns how many there are.
    pub fn compare(&self, cx: &Context) -> Result<usize> {
        let file = self.file();
        ensure!(self.path().exists(), "{file} is missing; {ADVICE}");
        let fresh = (self.take)(cx)?;
        if catch_panic(|| self.assert(&fresh)).is_ok() {
            return Ok(fresh.0.len());
        }
        // insta has said that the text differs; the rows say where.
        require_none(fresh.changes_from(&Rows::read(&self.path())?))
            .map_err(|changes| anyhow!("{file} differs; {ADVICE}\n{changes}"))?;
        bail!("{file} differs in the order or the spacing of its rows; {ADVICE}")
    }

    /// Hands `rows` to insta, which compares or overwrites as [`super::environment`] has told it.
    pub fn assert(&self, rows: &Rows) -> Result<()> {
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

    pub fn path(&self) -> PathBuf {
        folder().join(format!("{}.snap", self.name))
    }

    pub fn file(&self) -> String {
        format!("snapshots/{}.snap", self.name)
    }
}

pub fn folder() -> PathBuf {
    workspace::root().join("snapshots")
}
