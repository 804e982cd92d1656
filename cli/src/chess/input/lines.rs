//! A text file as numbered lines, in bounded memory, whatever its encoding and line ends.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::words;

pub struct Lines {
    name: String,
    reader: BufReader<Box<dyn Read>>,
    limit: usize,
    number: u64,
    /// The last line ended in CR, so an LF that follows belongs to it.
    after_carriage_return: bool,
}

pub struct Line {
    /// From 1.
    pub number: u64,
    /// An error if the line is over the limit.
    pub text: Result<String>,
}

impl Lines {
    /// Opens a file, or standard input for `-`, with lines of at most `limit` bytes.
    pub fn open(path: &Path, limit: usize) -> Result<Self> {
        if path == "-" {
            return Self::new("standard input", io::stdin(), limit);
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        Self::new(&name, file, limit)
    }

    pub fn new(name: &str, source: impl Read + 'static, limit: usize) -> Result<Self> {
        let decoded = decode(source).with_context(|| format!("cannot read {name}"))?;
        Ok(Self {
            name: name.to_owned(),
            reader: BufReader::with_capacity(1 << 16, decoded),
            limit,
            number: 0,
            after_carriage_return: false,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the next line may have to be waited for, as when a program feeds them one by one.
    pub fn may_wait(&self) -> bool {
        let waiting = self.reader.buffer().trim_ascii_start();
        !waiting.iter().copied().any(is_line_end)
    }

    pub fn next_line(&mut self) -> Result<Option<Line>> {
        let bytes = self.next_bytes();
        let Some(bytes) = bytes.with_context(|| format!("cannot read {}", self.name))? else {
            return Ok(None);
        };
        self.number += 1;
        let text = if bytes.len() > self.limit {
            let limit = words::count(self.limit as u64);
            Err(anyhow!(
                "the line is longer than the limit of {limit} bytes"
            ))
        } else {
            Ok(utf8_or_western(bytes))
        };
        let number = self.number;
        Ok(Some(Line { number, text }))
    }

    /// The next line, cut one byte past the limit.
    fn next_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        if self.after_carriage_return && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        let mut line = Vec::new();
        loop {
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() {
                return Ok((!line.is_empty()).then_some(line));
            }
            let end = buffer.iter().copied().position(is_line_end);
            let length = end.unwrap_or(buffer.len());
            let room = self.limit + 1 - line.len();
            line.extend_from_slice(&buffer[..length.min(room)]);
            if let Some(end) = end {
                self.after_carriage_return = buffer[end] == b'\r';
                self.reader.consume(end + 1);
                return Ok(Some(line));
            }
            self.reader.consume(length);
        }
    }
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// Turns UTF-16 into UTF-8 and drops a byte order mark; other text passes through.
fn decode(source: impl Read + 'static) -> Result<Box<dyn Read>> {
    let mut source = BufReader::new(source);
    let encoding = unmarked_encoding(source.fill_buf()?)?;
    let decoder = DecodeReaderBytesBuilder::new()
        .encoding(encoding)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source);
    Ok(Box::new(decoder))
}

/// Recognises, by its first bytes, UTF-16 without a mark and the files that are not text.
fn unmarked_encoding(start: &[u8]) -> Result<Option<&'static Encoding>> {
    match start {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            bail!("it is a workbook or a zip archive; save it as CSV, or unpack it")
        }
        [0x1f, 0x8b, ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] | [0xfd, b'7', b'z', b'X', ..] => {
            bail!("it is compressed; unpack it, or pipe it in and give `-` as the file")
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => bail!("it is UTF-32; save it as UTF-8"),
        [1..=255, 0, 1..=255, 0, ..] => Ok(Some(UTF_16LE)),
        [0, 1..=255, 0, 1..=255, ..] => Ok(Some(UTF_16BE)),
        _ => Ok(None),
    }
}

/// Older PGN files and spreadsheets are in Latin-1 or its Windows extension.
fn utf8_or_western(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let (text, _) = WINDOWS_1252.decode_without_bom_handling(error.as_bytes());
        text.into_owned()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Vec<String> {
        let mut lines = Lines::new("test", io::Cursor::new(bytes.to_vec()), 8).unwrap();
        std::iter::from_fn(|| lines.next_line().unwrap())
            .map(|line| line.text.unwrap_or_else(|error| error.to_string()))
            .collect()
    }

    #[test]
    fn every_line_end_counts_once() {
        assert_eq!(read(b"a\r\n\r\nb\rc\n\nd"), ["a", "", "b", "c", "", "d"]);
    }

    #[test]
    fn every_encoding_gives_the_same_text() {
        let encodings: [&[u8]; 7] = [
            b"R\xc3\xa9\n",
            b"\xef\xbb\xbfR\xc3\xa9\n",
            b"R\xe9\n",
            b"\xff\xfeR\0\xe9\0\n\0",
            b"\xfe\xff\0R\0\xe9\0\n",
            b"R\0\xe9\0\n\0",
            b"\0R\0\xe9\0\n",
        ];
        for bytes in encodings {
            assert_eq!(read(bytes), ["Ré"], "{bytes:?}");
        }
    }

    #[test]
    fn a_line_over_the_limit_is_refused_and_the_next_is_read() {
        let refusal = "the line is longer than the limit of 8 bytes";
        assert_eq!(read(b"12345678\n123456789\nx"), ["12345678", refusal, "x"]);
    }
}
