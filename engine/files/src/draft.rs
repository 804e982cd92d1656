//! Writes a table file so that its name never stands for less than a whole table.
//!
//! The bytes go to a *draft* that is the writer's own, reach the disk, and only then take the name.
//! That alone is safe, since all writers of a table write the same bytes. A lock, where the folder
//! has them, spares a second process the work; the system drops it if its holder is killed.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use fourmen_kernel::layout::Executor;
use fourmen_rules::Error;

use crate::cannot;

const EXTENSION: &str = "partial";

/// How long a cancelled process may go on waiting for a lock.
const POLL: Duration = Duration::from_millis(10);

/// A draft of another table that nobody has locked or written to for this long is a killed writer's.
const ABANDONED: Duration = Duration::from_secs(3600);

pub struct Draft {
    destination: PathBuf,
    own: PathBuf,
    /// The file that is locked. Drafts are named after it.
    shared: PathBuf,
    _lock: File,
}

impl Draft {
    /// Waits until no one else is known to be making the table at `destination`.
    /// No other table in the folder may have the same `stem`.
    pub fn claim(
        destination: PathBuf,
        stem: &str,
        try_lock: impl Fn(&File) -> Result<(), TryLockError>,
        executor: &Executor,
    ) -> Result<Draft, Error> {
        let path = destination.with_file_name(format!("{stem}.{EXTENSION}"));
        loop {
            executor.check_cancelled()?;
            let file = File::options().append(true).create(true).open(&path);
            let file = file.map_err(cannot("write", &destination))?;
            match try_lock(&file) {
                Err(TryLockError::WouldBlock) => std::thread::sleep(POLL),
                // The last holder has removed this file, so it locks nobody out.
                Ok(()) if !is_named(&file, &path) => {}
                Ok(()) | Err(TryLockError::Error(_)) => {
                    let token = RandomState::new().hash_one(std::process::id());
                    return Ok(Draft {
                        own: path.with_extension(format!("{token:016x}.{EXTENSION}")),
                        shared: path,
                        destination,
                        _lock: file,
                    });
                }
            }
        }
    }

    pub fn publish(
        self,
        write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> Result<(), Error> {
        let published = File::create_new(&self.own).and_then(|file| {
            let mut out = BufWriter::with_capacity(1 << 20, &file);
            write(&mut out)?;
            out.flush()?;
            file.sync_all()?;
            if is_taken(&self.destination) {
                return Ok(());
            }
            fs::rename(&self.own, &self.destination)
        });
        // Without locks another writer may have finished first, and removed this one's draft.
        if !is_taken(&self.destination) {
            return published.map_err(cannot("write", &self.destination));
        }
        self.remove_all_drafts();
        Ok(())
    }

    /// Those of killed writers too. One that stays is harmless, so failures are passed over.
    fn remove_all_drafts(&self) {
        let folder = self.destination.parent().and_then(|it| it.read_dir().ok());
        let paths = folder.into_iter().flatten().flatten().map(|it| it.path());
        for path in paths.filter(|path| path.extension() == Some(EXTENSION.as_ref())) {
            let stem = path.with_extension("");
            let is_token = |it: &OsStr| {
                it.len() == 16 && u64::from_str_radix(&it.to_string_lossy(), 16).is_ok()
            };
            if !stem.extension().is_some_and(is_token) {
                continue;
            }
            let shared = stem.with_extension(EXTENSION);
            if shared == self.shared {
                fs::remove_file(path).ok();
            } else if is_old(&path) {
                let lock = File::options().append(true).open(&shared);
                if !matches!(
                    lock.as_ref().map(File::try_lock),
                    Ok(Err(TryLockError::WouldBlock))
                ) {
                    fs::remove_file(path)
                        .and_then(|()| fs::remove_file(shared))
                        .ok();
                }
            }
        }
    }
}

fn is_old(path: &Path) -> bool {
    let written = path.metadata().and_then(|it| it.modified());
    written.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > ABANDONED))
}

impl Drop for Draft {
    fn drop(&mut self) {
        for path in [&self.own, &self.shared] {
            fs::remove_file(path).ok();
        }
    }
}

/// A link counts too, though its target may be on a disk that is not mounted.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

#[cfg(unix)]
fn is_named(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |metadata: fs::Metadata| (metadata.dev(), metadata.ino());
    file.metadata().map(identity).ok() == fs::metadata(path).map(identity).ok()
}

#[cfg(not(unix))]
fn is_named(_: &File, path: &Path) -> bool {
    path.exists()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_locks_writers_that_overlap_leave_one_whole_file() {
        let dir = tempfile::tempdir().unwrap();
        let (table, executor) = (dir.path().join("KQvK-3x3.dtm"), Executor::single());
        let no_locks = |_: &File| Err(TryLockError::Error(io::Error::other("ENOLCK")));
        let claim = || Draft::claim(table.clone(), "KQvK-3x3", no_locks, &executor).unwrap();
        let (slow, quick, failing) = (claim(), claim(), claim());

        let full_disk = failing.publish(|_| Err(io::ErrorKind::StorageFull.into()));
        assert!(full_disk.is_err() && !table.exists());
        let overtaken = slow.publish(|out| {
            out.write_all(b"first half, ").and_then(|()| out.flush())?;
            quick.publish(|out| out.write_all(b"whole")).unwrap();
            out.write_all(b"second half")
        });
        assert!(overtaken.is_ok());
        assert_eq!(fs::read(&table).unwrap(), b"whole");
        assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 1);
    }
}
