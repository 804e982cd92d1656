//! Where the subcommands get their text: arguments, files and standard input.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fourmen_console::files::open;
use fourmen_engine::chess::input::{Entry, PgnFile, PgnGame};
use fourmen_engine::chess::report::Heading;

/// Reads a FEN that the shell has split into several arguments.
pub fn entry(arguments: &[String]) -> Result<Entry> {
    Ok(arguments.join(" ").parse()?)
}

/// A file that a job may read more than once.
pub struct Source {
    path: PathBuf,
    /// For a pipe, which gives its bytes only once: its name, and a copy.
    copy: Option<(String, File)>,
}

impl Source {
    pub fn new(path: &Path, is_read_again: bool) -> Result<Source> {
        let mut copy = None;
        if is_read_again && (path == "-" || !path.is_file()) {
            let (name, mut pipe) = open(path)?;
            let kept = tempfile::tempfile()
                .and_then(|mut file| io::copy(&mut pipe, &mut file).map(|_| file));
            let file = kept.with_context(|| format!("cannot keep a copy of {name}"))?;
            copy = Some((name, file));
        }
        let path = path.to_owned();
        Ok(Source { path, copy })
    }

    pub fn all(paths: &[PathBuf], are_read_again: bool) -> Result<Vec<Source>> {
        paths
            .iter()
            .map(|path| Source::new(path, are_read_again))
            .collect()
    }

    pub fn open(&self) -> Result<(String, Box<dyn Read>)> {
        let Some((name, copy)) = &self.copy else {
            return open(&self.path);
        };
        let mut file = copy.try_clone()?;
        file.rewind()?;
        Ok((name.clone(), Box::new(file)))
    }
}

/// Calls `visit` with each game and its heading.
pub fn for_each_game(
    sources: &[Source],
    visit: &mut dyn FnMut(Heading, &PgnGame) -> Result<()>,
) -> Result<()> {
    for source in sources {
        let (name, reader) = source.open()?;
        let (mut file, mut number) = (PgnFile::new(&name, reader)?, 0);
        while let Some(game) = file.next_game()? {
            number += 1;
            visit(Heading::new(&name, number, &game), &game)?;
        }
        ensure!(number > 0, "{name} holds no PGN game");
    }
    Ok(())
}
