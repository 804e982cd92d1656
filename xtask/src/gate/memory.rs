//! Passes that need not be earned again, because nothing that went into them has changed.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::check::Check;
use super::context::Context;
use crate::support::files;
use crate::support::text::sha256;

pub struct Memory {
    pub checkout: PathBuf,
    /// Holds a file for each check: the hash of its inputs, and what its pass said.
    pub folder: PathBuf,
    /// All but the checkout that could change a result: the gate's own program, the tools, the
    /// processor and the settings.
    pub machine: String,
    /// A quicker check is always run.
    pub least_seconds: f64,
}

impl Memory {
    /// The hash of all that `check` depends on. Of a file that it ignores, only the name counts.
    pub(super) fn inputs(&self, check: &Check, cx: &Context) -> Result<String> {
        let is_read = |file: &Path| !check.lane.ignores.iter().any(|it| file.starts_with(it));
        let contents = files::checksums(&self.checkout, is_read)?;
        let names = files::list(&self.checkout)?;
        let all = (&self.machine, cx.tier, cx.shard, names, contents);
        Ok(sha256(format!("{all:?}").as_bytes()))
    }

    pub(super) fn recall(&self, check: &Check, inputs: &str) -> Option<String> {
        let kept = fs::read_to_string(self.folder.join(check.name)).ok()?;
        Some(kept.strip_prefix(inputs)?.to_owned())
    }

    /// A pass that cannot be kept is only earned again.
    pub(super) fn keep(&self, check: &Check, inputs: &str, detail: &str) {
        let file = self.folder.join(check.name);
        let _ = fs::create_dir_all(&self.folder)
            .and_then(|()| fs::write(file, [inputs, detail].concat()));
    }

    pub(super) fn forget(&self, check: &Check) {
        let _ = fs::remove_file(self.folder.join(check.name));
    }
}
