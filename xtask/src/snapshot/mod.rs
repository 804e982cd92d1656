//! The insta snapshots in `snapshots/`: one line a row, so that a diff names what changed.

pub mod environment;
mod file;
pub mod history;
mod rows;

use std::path::PathBuf;

use anyhow::{Result, anyhow};

pub use self::file::Snapshot;
use self::file::{ADVICE, folder};
pub use self::rows::Rows;
use crate::gate::Context;
use crate::support::files;
use crate::support::text::require_none;

/// The folder holds exactly the files of `snapshots`, and those of this tier are unchanged.
pub fn check(cx: &Context, mut snapshots: Vec<Snapshot>) -> Result<String> {
    let missing = snapshots.iter().filter(|it| !it.path().exists());
    let missing = missing.map(|snapshot| format!("{} is missing", snapshot.file()));
    let orphans = orphans(&snapshots)?.into_iter();
    let orphans = orphans.map(|path| format!("{} is an orphan: no check reads it", path.display()));
    require_none(missing.chain(orphans)).map_err(|problems| anyhow!("{problems}\n{ADVICE}"))?;

    snapshots.retain(|snapshot| snapshot.tier.is_some_and(|tier| tier <= cx.tier));
    let rows = cx.each_in_turn(&snapshots, |snapshot| snapshot.compare(cx))?;
    let rows: usize = rows.iter().sum();
    Ok(format!(
        "{rows} rows in {} files are unchanged",
        snapshots.len()
    ))
}

/// The `.snap` files that are none of `snapshots`.
pub fn orphans(snapshots: &[Snapshot]) -> Result<Vec<PathBuf>> {
    let files = files::list(&folder())?.into_iter();
    let files = files.map(|file| folder().join(file));
    Ok(files
        .filter(|file| file.extension().is_some_and(|kind| kind == "snap"))
        .filter(|file| snapshots.iter().all(|snapshot| snapshot.path() != *file))
        .collect())
}
