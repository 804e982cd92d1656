//! What a merge changes in the snapshots.

use std::fs;
use std::path::Path;

use anyhow::Result;
use xshell::cmd;

use super::rows::Rows;
use crate::support::tools::{capture, shell_in};

/// Each file that differs from the commit `base`, with its changed rows field by field.
pub fn changes_since(root: &Path, base: &str) -> Result<String> {
    let sh = shell_in(root)?;
    let changed = capture(cmd!(
        sh,
        "git diff --name-status --no-renames --relative --end-of-options {base} -- snapshots/*.snap"
    ))?;
    let mut lines = Vec::new();
    for (status, file) in changed.lines().filter_map(|line| line.split_once('\t')) {
        let (mut old, mut new) = (Rows::default(), Rows::default());
        if status != "A" {
            let copy = tempfile::NamedTempFile::new()?;
            fs::write(&copy, capture(cmd!(sh, "git show {base}:./{file}"))?)?;
            old = Rows::read(copy.path())?;
        }
        if status != "D" {
            new = Rows::read(&root.join(file))?;
        }
        let changes = new.changes_from(&old).join("\n");
        lines.push(format!("{file}\n  {}", changes.replace('\n', "\n  ")));
    }
    Ok(match lines[..] {
        [] => format!("No snapshot differs from {base}."),
        _ => format!("Changed since {base}:\n{}", lines.join("\n")),
    })
}
