//! A file for what does not fit in memory. It has no name, so it goes however the process ends.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use fourmen_rules::Error;

pub struct Scratch {
    file: Mutex<File>,
    /// Of all that was appended.
    end: AtomicU64,
    folder: PathBuf,
}

impl Scratch {
    pub fn new(folder: &Path) -> Result<Scratch, Error> {
        #[cfg(feature = "scratch")]
        let file = tempfile::tempfile_in(folder);
        #[cfg(not(feature = "scratch"))]
        let file = Err(io::ErrorKind::Unsupported.into());
        Ok(Scratch {
            file: Mutex::new(file.map_err(failure("make a scratch file in", folder))?),
            end: AtomicU64::new(0),
            folder: folder.to_owned(),
        })
    }

    /// Returns where the bytes start.
    pub fn append(&self, bytes: &[u8]) -> Result<u64, Error> {
        let offset = self.end.fetch_add(bytes.len() as u64, Ordering::Relaxed);
        self.write(offset, bytes).map(|()| offset)
    }

    pub fn write(&self, offset: u64, bytes: &[u8]) -> Result<(), Error> {
        (self.at(offset, |file| file.write_all(bytes)))
            .map_err(failure("write a scratch file in", &self.folder))
    }

    pub fn read(&self, offset: u64, bytes: &mut [u8]) -> Result<(), Error> {
        (self.at(offset, |file| file.read_exact(bytes)))
            .map_err(failure("read a scratch file in", &self.folder))
    }

    fn at(&self, offset: u64, work: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(offset))?;
        work(&mut file)
    }
}

fn failure(action: &'static str, folder: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Io {
        action,
        path: folder.to_owned(),
        cause,
    }
}
