//! The Syzygy files of the endings of up to four men, written once for all the checks of a run.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, ensure};
use fourmen_compare::ending::small_materials;
use fourmen_compare::solvers;
use fourmen_engine::chess::{Folder, Material, Options};

use crate::support::files;

type Files = Vec<(PathBuf, Vec<u8>)>;

pub fn copy_to(folder: &Path) -> Result<()> {
    static WRITTEN: LazyLock<Result<Files>> = LazyLock::new(write);
    fs::create_dir_all(folder)?;
    for (name, bytes) in WRITTEN.as_ref().map_err(|error| anyhow!("{error:#}"))? {
        fs::write(folder.join(name), bytes)?;
    }
    Ok(())
}

/// Those that are `named`, or else all that a folder has.
pub fn endings(folder: &Path, named: &[Material]) -> Result<Vec<Material>> {
    ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    let mut endings = named.to_vec();
    for file in Folder::new(folder)
        .list_syzygy()?
        .iter()
        .filter(|_| named.is_empty())
    {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        endings.push(stem.parse().with_context(|| file.display().to_string())?);
    }
    endings.dedup();
    Ok(endings)
}

/// Deletes both files of an ending, so that a writer makes them again.
pub fn remove(folder: &Path, ending: &str) -> Result<()> {
    for suffix in ["rtbw", "rtbz"] {
        fs::remove_file(folder.join(format!("{ending}.{suffix}")))?;
    }
    Ok(())
}

/// Makes a file name its first two pieces in each other's place. It has no pawn, or one among four men.
pub fn plant_wrong_index(file: &Path) -> Result<()> {
    let mut bytes = files::read(file)?;
    match bytes[4] & 2 {
        0 => bytes.swap(6, 7),
        _ => (0..4).for_each(|file| bytes.swap(7 + 5 * file, 8 + 5 * file)),
    }
    Ok(fs::write(file, bytes)?)
}

fn write() -> Result<Files> {
    let folder = tempfile::tempdir()?;
    let writer = solvers::tablebase(Options::default().dir(folder.path()));
    small_materials().try_for_each(|material| writer.generate_syzygy(material))?;
    let read = |name: PathBuf| Ok((name.clone(), files::read(&folder.path().join(name))?));
    files::list(folder.path())?.into_iter().map(read).collect()
}
