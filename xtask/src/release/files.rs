//! Lists and copies trees of files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Names that are never part of the sources.
const GENERATED: [&str; 3] = [".git", "node_modules", "target"];

/// The files under `root` as sorted relative paths, leaving out build output and git's own.
pub fn list(root: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let mut folders = vec![PathBuf::new()];
    while let Some(folder) = folders.pop() {
        let full = root.join(&folder);
        for entry in fs::read_dir(&full).with_context(|| format!("reading {}", full.display()))? {
            let entry = entry?;
            if GENERATED.iter().any(|name| entry.file_name() == *name) {
                continue;
            }
            if entry.file_type()?.is_dir() {
                folders.push(folder.join(entry.file_name()));
            } else if entry.path().is_file() {
                files.push(folder.join(entry.file_name()));
            }
        }
    }
    files.sort();
    Ok(files)
}

/// Copies the sources as they are now, uncommitted changes included.
pub fn copy_sources(from: &Path, to: &Path) -> Result<()> {
    for file in list(from)? {
        let copy = to.join(&file);
        fs::create_dir_all(copy.parent().unwrap_or(to))?;
        fs::copy(from.join(&file), copy).with_context(|| format!("copying {}", file.display()))?;
    }
    Ok(())
}
