//! Writes a table file so that its name never stands for less than a whole table.
//!
//! The bytes go to a *draft* beside it, reach the disk, and only then take the name. A lock on the
//! draft makes a second process wait for the first; the system drops it if that one is killed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::chess::error::Error;
use crate::chess::format::chunk;
use crate::chess::format::{Header, cannot};
use crate::chess::table::Table;

pub(super) struct Draft {
    path: PathBuf,
    file: File,
    published: bool,
}

impl Draft {
    /// Waits until no one else is making the table at `destination`.
    pub fn claim(destination: &Path) -> Result<Draft, Error> {
        let path = destination.with_extension("partial");
        let claim = || loop {
            let file = File::options()
                .write(true)
                .create(true)
                .truncate(false)
                .open(&path)?;
            file.lock()?;
            // The last holder has renamed or removed the draft if the name now means another file.
            if is_named(&file, &path)? {
                return Ok(file);
            }
        };
        let file = claim().map_err(cannot("write", destination))?;
        Ok(Draft {
            path,
            file,
            published: false,
        })
    }

    pub fn publish(mut self, table: &Table, destination: &Path) -> Result<(), Error> {
        let written = self
            .write(table)
            .and_then(|()| fs::rename(&self.path, destination));
        written.map_err(cannot("write", destination))?;
        self.published = true;
        Ok(())
    }

    fn write(&self, table: &Table) -> io::Result<()> {
        let packed = table
            .executor
            .workers
            .map(chunk::layout(&table.index), |(turn, blocks)| {
                let bytes = chunk::pack(&table.index, &table.blocks(turn)[blocks])?;
                Ok(((bytes.len() as u32, chunk::checksum(&bytes)), bytes))
            });
        let (chunks, packed): (_, Vec<_>) = packed.into_iter().collect::<io::Result<_>>()?;
        let header = Header {
            material: table.material(),
            board: table.board(),
            fingerprint: table.fingerprint(),
            longest_wins: table.longest_wins,
            blocks: table.index.len(),
            chunks,
            deep: table.deep.clone(),
        };
        self.file.set_len(0)?;
        let mut out = BufWriter::with_capacity(1 << 20, &self.file);
        out.write_all(&header.to_bytes())?;
        packed.iter().try_for_each(|bytes| out.write_all(bytes))?;
        out.flush()?;
        self.file.sync_all()
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if !self.published {
            // A draft that stays behind is harmless: the next claim takes it over.
            fs::remove_file(&self.path).ok();
        }
    }
}

#[cfg(unix)]
fn is_named(file: &File, path: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    let held = file.metadata()?;
    Ok(
        fs::metadata(path)
            .is_ok_and(|named| (named.dev(), named.ino()) == (held.dev(), held.ino())),
    )
}

#[cfg(not(unix))]
fn is_named(_: &File, path: &Path) -> io::Result<bool> {
    path.try_exists()
}
