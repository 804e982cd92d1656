//! Where the subcommands get their text: arguments, files and standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
use fourmen_engine::chess::input::Entry;

/// Reads a FEN that the shell has split into several arguments.
pub fn entry(arguments: &[String]) -> Result<Entry> {
    Ok(arguments.join(" ").parse()?)
}

/// Opens a file, or standard input for `-`, and gives its name for messages.
pub fn open(path: &Path) -> Result<(String, Box<dyn Read>)> {
    if path == "-" {
        return Ok(("standard input".to_owned(), Box::new(io::stdin())));
    }
    let name = path.display().to_string();
    let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
    Ok((name, Box::new(file)))
}
