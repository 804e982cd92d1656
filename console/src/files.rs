//! The files that a command line names.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};

/// Opens a file, or standard input for `-`, and gives its name for messages.
pub fn open(path: &Path) -> Result<(String, Box<dyn Read>)> {
    if path == "-" {
        return Ok(("standard input".to_owned(), Box::new(io::stdin())));
    }
    let name = path.display().to_string();
    let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
    Ok((name, Box::new(file)))
}

/// Whether writing `output` would replace what [`open`] reads from `input`.
pub fn is_same_file(input: &Path, output: &Path) -> bool {
    output != "-" && identity(output).is_some_and(|it| Some(it) == identity(input))
}

/// What a file keeps under any name, be that a link or `-` for standard input.
#[cfg(unix)]
fn identity(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    let path = if path == "-" {
        Path::new("/dev/stdin")
    } else {
        path
    };
    let file = path.metadata().ok().filter(|it| it.is_file())?;
    Some((file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path) -> Option<std::path::PathBuf> {
    path.canonicalize().ok()
}
