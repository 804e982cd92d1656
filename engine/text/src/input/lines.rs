//! A text file as numbered lines, in bounded memory, whatever its encoding and line ends.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::error::{Result, refusal};

/// The lines of a text in UTF-8, UTF-16 or Latin-1, with any line ends.
pub struct Lines<R> {
    name: String,
    reader: BufReader<DecodeReaderBytes<BufReader<R>, Vec<u8>>>,
    limit: usize,
    number: u64,
    /// The last line ended in CR, so an LF that follows belongs to it.
    after_carriage_return: bool,
    /// Lines that were looked at, and are still to be given out.
    ahead: VecDeque<Line>,
}

/// One of [`Lines`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Line {
    /// From 1.
    pub number: u64,
    /// An error if the line is over the limit.
    pub text: Result<String>,
}

impl<R: Read> Lines<R> {
    /// Lines of at most `limit` bytes. `name` stands for the source in messages. This reads the
    /// first bytes, and refuses what is plainly not text.
    pub fn new(name: &str, source: R, limit: usize) -> Result<Self> {
        let mut source = BufReader::with_capacity(1 << 16, source);
        let encoding = (source.fill_buf().map_err(|cause| cause.to_string()))
            .and_then(|start| Ok(unmarked_encoding(start)?))
            .map_err(|cause| refusal!("cannot read {name}: {cause}"))?;
        // It turns UTF-16 into UTF-8 and drops a byte order mark; other text passes through.
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(source);
        Ok(Self {
            name: name.to_owned(),
            reader: BufReader::with_capacity(1 << 16, decoder),
            limit,
            number: 0,
            after_carriage_return: false,
            ahead: VecDeque::new(),
        })
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    /// The next line; `None` at the end.
    pub fn next_line(&mut self) -> Result<Option<Line>> {
        match self.ahead.pop_front() {
            None => self.read_line(),
            line => Ok(line),
        }
    }

    /// The line that would come after so many others, without taking any.
    pub(super) fn peek(&mut self, skipped: usize) -> Result<Option<&Line>> {
        while self.ahead.len() <= skipped
            && let Some(line) = self.read_line()?
        {
            self.ahead.push_back(line);
        }
        Ok(self.ahead.get(skipped))
    }

    fn read_line(&mut self) -> Result<Option<Line>> {
        let bytes = self.next_bytes();
        let Some(bytes) = bytes.map_err(|cause| refusal!("cannot read {}: {cause}", self.name))?
        else {
            return Ok(None);
        };
        self.number += 1;
        let text = if bytes.len() > self.limit {
            Err(refusal!(
                "the line is longer than the limit of {} bytes",
                self.limit
            ))
        } else {
            Ok(without_padding(utf8_or_western(bytes)))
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
            let room = self.limit.saturating_add(1) - line.len();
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

/// Drops the control bytes that programs leave round a line, such as the NUL that ends a C string.
fn without_padding(mut line: String) -> String {
    let is_padding = |symbol: char| symbol == ' ' || symbol.is_control() && symbol != '\t';
    line.truncate(line.trim_end_matches(is_padding).len());
    line.drain(..line.len() - line.trim_start_matches('\0').len());
    line
}

/// Recognises, by its first bytes, UTF-16 without a mark and the files that are not text.
fn unmarked_encoding(start: &[u8]) -> std::result::Result<Option<&'static Encoding>, &'static str> {
    match start {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            Err("it is a workbook or a zip archive; save it as CSV, or unpack it")
        }
        [0x1f, 0x8b, ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] | [0xfd, b'7', b'z', b'X', ..] => {
            Err("it is compressed; unpack it, or pipe it in and give `-` as the file")
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Err("it is UTF-32; save it as UTF-8"),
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
    fn control_bytes_round_a_line_are_dropped() {
        assert_eq!(read(b"ab\0 \x1a\n\0c\t\x7f\n\0"), ["ab", "c\t", ""]);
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
