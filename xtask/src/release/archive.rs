//! A `.tar.gz` whose bytes depend on the names and contents of its files and on nothing else.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use xshell::cmd;

use crate::support::files::{self, sum_line};
use crate::support::tools::{capture, shell_in};

/// 2000-01-01, the date of every file: some tools take zero for a damaged archive.
const MODIFIED: u64 = 946_684_800;

#[derive(Default)]
pub struct Archive {
    /// Mode and contents by name.
    files: BTreeMap<String, (u32, Vec<u8>)>,
}

impl Archive {
    pub fn add(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.files.insert(name.to_owned(), (0o644, bytes.into()));
    }

    pub fn add_program(&mut self, name: &str, bytes: Vec<u8>) {
        self.files.insert(name.to_owned(), (0o755, bytes));
    }

    pub fn add_file(&mut self, name: &str, path: &Path) -> Result<()> {
        self.add(name, files::read(path)?);
        Ok(())
    }

    pub fn add_folder(&mut self, name: &str, path: &Path) -> Result<()> {
        for file in files::list(path)? {
            let inside = files::portable_name(&file);
            self.add_file(&format!("{name}/{inside}"), &path.join(file))?;
        }
        Ok(())
    }

    /// Packs the files, and a `SHA256SUMS` of them, into one top-level `folder`.
    pub fn pack(mut self, folder: &str, level: Compression) -> Result<Vec<u8>> {
        let sums = self.files.iter();
        let sums: String = sums
            .map(|(name, (_, bytes))| sum_line(name, bytes))
            .collect();
        self.add("SHA256SUMS", sums);

        let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), level));
        for (name, (mode, bytes)) in &self.files {
            let mut header = tar::Header::new_gnu();
            header.set_size(bytes.len() as u64);
            header.set_mode(*mode);
            header.set_uid(0);
            header.set_gid(0);
            header.set_mtime(MODIFIED);
            tar.append_data(&mut header, format!("{folder}/{name}"), bytes.as_slice())?;
        }
        Ok(tar.into_inner()?.finish()?)
    }
}

/// By the system's tar, as a user does it. A program that this process wrote itself could not
/// always be run: another thread's child may have inherited the open file.
pub fn unpack(packed: &[u8], to: &Path) -> Result<()> {
    let sh = shell_in(to)?;
    capture(cmd!(sh, "tar -xzf -").stdin(packed)).map(drop)
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::time::SystemTime;

    use super::*;

    fn pack(files: [(&str, &str); 2], modified: SystemTime) -> Vec<u8> {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::write(&path, text).unwrap();
            let file = fs::File::options().write(true).open(path).unwrap();
            file.set_modified(modified).unwrap();
        }
        let mut archive = Archive::default();
        archive.add_folder("docs", folder.path()).unwrap();
        archive.pack("top", Compression::best()).unwrap()
    }

    #[test]
    fn only_names_and_contents_decide_the_bytes() {
        let now = SystemTime::now();
        let packed = pack([("a", "1"), ("b", "2")], SystemTime::UNIX_EPOCH);
        assert_eq!(packed, pack([("b", "2"), ("a", "1")], now));
        assert_ne!(packed, pack([("a", "1"), ("b", "3")], now));
    }

    #[test]
    fn the_checksums_cover_every_file() {
        let folder = tempfile::tempdir().unwrap();
        let packed = pack([("a", "abc"), ("b", "")], SystemTime::now());
        unpack(&packed, folder.path()).unwrap();
        let read = |name| fs::read_to_string(folder.path().join("top").join(name)).unwrap();
        assert_eq!(read("docs/a"), "abc");
        assert_eq!(
            read("SHA256SUMS"),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  docs/a\n\
             e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855  docs/b\n"
        );
    }
}
