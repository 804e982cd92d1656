//! Passes that need not be earned again, because nothing that went into them has changed.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::check::Check;
use super::context::Context;
use crate::support::files;
use crate::support::text::sha256;

/// No source is this large, but a table that someone keeps in the checkout is.
const LARGEST_HASHED: u64 = 1 << 20;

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
    /// The hash of all that `check` depends on, unless some of it cannot be read. Of a file that
    /// the check ignores, only the name counts.
    pub(super) fn inputs(&self, check: &Check, cx: &Context) -> Option<String> {
        let mut all = format!("{:?}", (&self.machine, cx.tier, cx.shard));
        for file in files::list(&self.checkout).ok()? {
            all += &format!("\n{file:?}");
            if !check.lane.ignores.iter().any(|it| file.starts_with(it)) {
                all += &version(&self.checkout.join(file)).ok()?;
            }
        }
        Some(sha256(all.as_bytes()))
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

fn version(file: &Path) -> io::Result<String> {
    let metadata = file.metadata()?;
    Ok(match metadata.len() {
        ..=LARGEST_HASHED => sha256(&fs::read(file)?),
        bytes => format!("{bytes} {:?}", metadata.modified()?),
    })
}
