//! The files that a command line names, and the texts that are packed in them.

use std::cell::Cell;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use fourmen_engine::chess::input::{Dialect, Encoding, Letters};
use zip::ZipArchive;

use crate::{terminal, words};

/// How the names of an archive's members end, by what they hold.
pub const GAMES: &[&str] = &[".pgn"];
pub const POSITIONS: &[&str] = &[".csv", ".epd", ".fen", ".tsv"];

#[derive(clap::Args)]
pub struct DialectFlags {
    /// The encoding of the file, such as windows-1251 or shift_jis [default: UTF-8, or else detected]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// The piece letters of the moves: a language such as de or french, or five letters in place of
    /// KQRBN [default: English, or in a game the language that fits]
    #[arg(long, value_name = "LANGUAGE")]
    letters: Option<Letters>,
}

impl DialectFlags {
    pub fn get(&self) -> Dialect {
        Dialect {
            encoding: self.encoding,
            letters: self.letters,
        }
    }
}

/// A file, or standard input for `-`.
pub struct Source {
    path: PathBuf,
    /// For messages.
    name: String,
    /// Of a pipe, which gives its bytes only once.
    copy: Option<File>,
    readings: Cell<u32>,
}

impl Source {
    pub fn new(path: &Path, is_read_again: bool) -> Result<Source> {
        let mut source = Source {
            path: path.to_owned(),
            name: match path == "-" {
                true => "standard input".into(),
                false => path.display().to_string(),
            },
            copy: None,
            readings: Cell::new(0),
        };
        if is_read_again && !source.is_file() {
            source.copy = Some(source.keep(source.open()?)?);
        }
        Ok(source)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// A second reading finds the same, and is silent.
    pub fn warn(&self, warning: impl Display) {
        if self.readings.get() == 1 {
            terminal::warn(warning);
        }
    }

    /// Calls `visit` with the name and the unpacked bytes of its text. A zip archive may have several:
    /// its only member, or those whose names have one of the `endings`.
    pub fn for_each_text(
        &self,
        endings: &[&str],
        visit: &mut dyn FnMut(&str, &mut dyn Read) -> Result<()>,
    ) -> Result<()> {
        self.readings.update(|readings| readings + 1);
        let unreadable = |name: &str| format!("cannot read {name}");
        let mut bytes = BufReader::with_capacity(1 << 16, self.open()?);
        let start = bytes.fill_buf().with_context(|| unreadable(&self.name))?;
        if !start.starts_with(b"PK\x03\x04") {
            return visit(&self.name, &mut unpacked(bytes)?);
        }
        // The list of members is at the end.
        let file = match self.is_file() {
            true => File::open(&self.path)?,
            false => self.keep(bytes)?,
        };
        let mut archive =
            ZipArchive::new(BufReader::new(file)).with_context(|| unreadable(&self.name))?;
        let names = Vec::from_iter(archive.file_names().map(String::from));
        for place in self.members(&names, endings)? {
            let name = format!("{}/{}", self.name, names[place]);
            visit(
                &name,
                &mut archive.by_index(place).with_context(|| unreadable(&name))?,
            )?;
        }
        Ok(())
    }

    /// The places of those to read.
    fn members(&self, names: &[String], endings: &[&str]) -> Result<Vec<usize>> {
        // macOS adds a shadow of each file.
        let is_file = |name: &str| !name.ends_with('/') && !name.starts_with("__MACOSX/");
        let files = Vec::from_iter((0..names.len()).filter(|&place| is_file(&names[place])));
        let (wanted, others): (Vec<usize>, Vec<usize>) = files.iter().partition(|&&place| {
            files.len() == 1
                || endings
                    .iter()
                    .any(|it| names[place].to_lowercase().ends_with(it))
        });
        let (name, endings) = (&self.name, words::alternatives(endings, 4));
        if wanted.is_empty() {
            bail!(
                "{name} is an archive with no {endings} file; if it is a workbook, save it as CSV"
            );
        } else if !others.is_empty() {
            let others = words::counted(others.len() as u64, "file");
            self.warn(format_args!("{name}: skipped {others} not named {endings}"));
        }
        Ok(wanted)
    }

    fn is_file(&self) -> bool {
        self.path != Path::new("-") && self.path.is_file()
    }

    fn open(&self) -> Result<Box<dyn Read>> {
        let file = match &self.copy {
            Some(copy) => copy.try_clone().and_then(|mut it| it.rewind().map(|()| it)),
            None if self.path == Path::new("-") => return Ok(Box::new(io::stdin())),
            None => File::open(&self.path),
        };
        Ok(Box::new(
            file.with_context(|| format!("cannot open {}", self.name))?,
        ))
    }

    fn keep(&self, mut pipe: impl Read) -> Result<File> {
        tempfile::tempfile()
            .and_then(|mut file| io::copy(&mut pipe, &mut file).map(|_| file))
            .with_context(|| format!("cannot keep a copy of {}", self.name))
    }
}

/// Goes by the first bytes, since a pipe has no name. Each format allows streams end to end.
fn unpacked(bytes: BufReader<Box<dyn Read>>) -> io::Result<Box<dyn Read>> {
    Ok(match bytes.buffer() {
        [0x1f, 0x8b, ..] => Box::new(flate2::bufread::MultiGzDecoder::new(bytes)),
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => Box::new(bzip2::bufread::MultiBzDecoder::new(bytes)),
        // Lichess's files start with a frame that is to be skipped.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            let mut decoder = zstd::Decoder::with_buffer(bytes)?;
            // As `zstd --long` may use.
            decoder.window_log_max(if usize::BITS < 64 { 30 } else { 31 })?;
            Box::new(decoder)
        }
        _ => Box::new(bytes),
    })
}
