//! Lists, hashes and copies trees of files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

use super::text::sha256;

/// Names that are never part of the sources.
const GENERATED: [&str; 3] = [".git", "node_modules", "target"];

/// The files under `root` as sorted relative paths, leaving out build output and git's own.
pub fn list(root: &Path) -> Result<Vec<PathBuf>> {
    let is_source = |entry: &DirEntry| GENERATED.iter().all(|name| entry.file_name() != *name);
    let walk = WalkDir::new(root).min_depth(1).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(is_source) {
        let path = entry?.into_path();
        if path.is_file() {
            files.push(path.strip_prefix(root)?.to_owned());
        }
    }
    Ok(files)
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The `wanted` files under `root`, as `sha256sum` would list them.
pub fn checksums(root: &Path, wanted: impl Fn(&Path) -> bool) -> Result<String> {
    let line = |file: PathBuf| Ok(sum_line(&portable_name(&file), &read(&root.join(file))?));
    list(root)?
        .into_iter()
        .filter(|file| wanted(file))
        .map(line)
        .collect()
}

/// One line as `sha256sum --check` reads it.
pub fn sum_line(name: &str, bytes: &[u8]) -> String {
    format!("{}  {name}\n", sha256(bytes))
}

/// A relative path with `/` on every system.
pub fn portable_name(file: &Path) -> String {
    file.to_string_lossy().replace('\\', "/")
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
