//! Where the subcommands get their positions and games: arguments, files and standard input.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use fourmen_console::source::{DialectFlags, GAMES, Source};
use fourmen_engine::chess::input::{Dialect, Entry, Letters, PgnFile, PgnGame};
use fourmen_engine::chess::report::Heading;

/// Reads a FEN that the shell has split into several arguments.
pub fn entry(arguments: &[String], letters: Option<Letters>) -> Result<Entry> {
    let text = arguments.join(" ");
    Ok(Entry::with_letters(&text, letters.unwrap_or_default())?)
}

#[derive(clap::Args)]
pub struct GameFiles {
    /// PGN files, plain or as .zst, .bz2, .gz or .zip; `-` is standard input
    #[arg(required = true, value_name = "PGN")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    dialect: DialectFlags,
}

pub struct Games {
    sources: Vec<Source>,
    dialect: Dialect,
}

impl GameFiles {
    pub fn open(&self, are_read_again: bool) -> Result<Games> {
        Games::open(&self.files, &self.dialect, are_read_again)
    }
}

impl Games {
    pub fn open(files: &[PathBuf], dialect: &DialectFlags, are_read_again: bool) -> Result<Games> {
        let sources = files.iter().map(|it| Source::new(it, are_read_again));
        Ok(Games {
            sources: sources.collect::<Result<_>>()?,
            dialect: dialect.get(),
        })
    }

    /// Calls `visit` with each game and its heading.
    pub fn for_each(&self, visit: &mut dyn FnMut(Heading, &PgnGame) -> Result<()>) -> Result<()> {
        self.for_each_while(&mut |heading, game| visit(heading, game).map(|()| true))
    }

    /// The same for as long as it wants more.
    pub fn for_each_while(
        &self,
        visit: &mut dyn FnMut(Heading, &PgnGame) -> Result<bool>,
    ) -> Result<()> {
        let mut wants_more = true;
        self.sources.iter().try_for_each(|source| {
            source.for_each_text(GAMES, &mut |name, text| {
                let (mut file, mut number) = (PgnFile::in_dialect(name, text, self.dialect), 0);
                while wants_more && let Some(game) = file.next_game()? {
                    file.take_warnings().iter().for_each(|it| source.warn(it));
                    number += 1;
                    wants_more = visit(Heading::new(name, number, &game), &game)?;
                }
                ensure!(number > 0 || !wants_more, "{name} holds no PGN game");
                Ok(())
            })
        })
    }

    /// Whether a game's number alone would not say which it is.
    pub fn needs_file(&self, heading: &Heading) -> bool {
        self.sources.len() > 1 || heading.file != self.sources[0].name()
    }
}
