//! A text file as numbered lines, in bounded memory, whatever its encoding and line ends.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::Encoding;
use super::error::{Result, refusal};

/// The lines of a text, with any line ends.
pub struct Lines<R> {
    name: String,
    reader: BufReader<DecodeReaderBytes<BufReader<R>, Vec<u8>>>,
    limit: usize,
    number: u64,
    /// The one that the caller named.
    named: Option<Encoding>,
    /// Otherwise that of the lines which are not UTF-8, once there has been one.
    detected: Option<Encoding>,
    has_had_text: bool,
    /// The last line ended in CR, so an LF that follows belongs to it.
    after_carriage_return: bool,
    /// Lines that were looked at, and are still to be given out.
    ahead: VecDeque<Line>,
    warnings: Vec<String>,
}

/// One of [`Lines`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Line {
    /// From 1.
    pub number: u64,
    /// An error if the line is over the limit, or cannot be decoded.
    pub text: Result<String>,
}

impl<R: Read> Lines<R> {
    /// Lines of at most `limit` bytes. `name` stands for the source in messages. A byte order mark
    /// comes before the `encoding`. With neither, what is not UTF-8 is detected, with a warning.
    pub fn new(name: &str, source: R, limit: usize, encoding: Option<Encoding>) -> Self {
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(encoding.map(|it| it.0))
            .bom_override(true)
            .utf8_passthru(encoding.is_none())
            .strip_bom(true)
            .build(BufReader::with_capacity(1 << 16, source));
        Self {
            name: name.to_owned(),
            reader: BufReader::with_capacity(1 << 16, decoder),
            limit,
            number: 0,
            named: encoding,
            detected: None,
            has_had_text: false,
            after_carriage_return: false,
            ahead: VecDeque::new(),
            warnings: Vec::new(),
        }
    }

    /// What a person should be told of the lines read since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    pub(super) fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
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
        if !self.has_had_text {
            self.require_text(&bytes)?;
        }
        let text = if bytes.len() > self.limit {
            Err(refusal!(
                "the line is longer than the limit of {} bytes",
                self.limit
            ))
        } else {
            self.decode(bytes).map(without_padding)
        };
        let number = self.number;
        Ok(Some(Line { number, text }))
    }

    /// Programs leave a NUL after a line or a cell, but no text is strewn with them.
    fn require_text(&mut self, first_line: &[u8]) -> Result<()> {
        let runs = first_line.split(|&byte| byte == 0);
        let has_text = |run: &&[u8]| run.iter().any(|&byte| byte > b' ');
        let texts = runs.clone().filter(has_text).count();
        if texts > 1 && runs.count() > 2 {
            return Err(refusal!(
                "cannot read {}: it is not text. Unpack an archive, save a workbook as CSV, or for UTF-16 give --encoding utf-16le",
                self.name
            ));
        }
        self.has_had_text = texts > 0;
        Ok(())
    }

    fn decode(&mut self, bytes: Vec<u8>) -> Result<String> {
        // Collections are joined from many files, so a line of UTF-8 may stand among others.
        let text = String::from_utf8(bytes).unwrap_or_else(|error| {
            let encoding = self.detect(error.as_bytes()).0;
            (encoding.decode_without_bom_handling(error.as_bytes()).0).into_owned()
        });
        match self.named.or(self.detected) {
            Some(encoding) if text.contains(char::REPLACEMENT_CHARACTER) => Err(refusal!(
                "the line is not in {encoding}; give the file's --encoding"
            )),
            _ => Ok(text),
        }
    }

    /// One name is little to go by, so the lines that have arrived after it count too.
    fn detect(&mut self, line: &[u8]) -> Encoding {
        *self.detected.get_or_insert_with(|| {
            let arrived = self.reader.buffer().split_inclusive(|&it| is_line_end(it));
            let others = arrived.filter(|it| str::from_utf8(it).is_err());
            let encoding = Encoding::likeliest([line, b"\n"].into_iter().chain(others));
            self.warnings.push(format!(
                "{} is not UTF-8 at line {}, and is read as {encoding}; --encoding names another",
                self.name, self.number
            ));
            encoding
        })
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

#[cfg(test)]
mod tests {
    use super::*;

    fn read_in(encoding: Option<&str>, limit: usize, bytes: &[u8]) -> (Vec<String>, Vec<String>) {
        let encoding = encoding.map(|name| name.parse().unwrap());
        let mut lines = Lines::new("test", bytes, limit, encoding);
        let texts = std::iter::from_fn(|| lines.next_line().transpose()).map(|line| {
            line.and_then(|it| it.text)
                .unwrap_or_else(|it| it.to_string())
        });
        (texts.collect(), lines.take_warnings())
    }

    fn read(bytes: &[u8]) -> Vec<String> {
        read_in(None, 8, bytes).0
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
        let cases: [(Option<&str>, &[u8]); 9] = [
            (None, b"R\xc3\xa9\n"),
            (None, b"\xef\xbb\xbfR\xc3\xa9\n"),
            (None, b"R\xe9\n"),
            (None, b"\xff\xfeR\0\xe9\0\n\0"),
            (None, b"\xfe\xff\0R\0\xe9\0\n"),
            (Some("latin-1"), b"R\xe9\n"),
            (Some("cp1251"), b"\xef\xbb\xbfR\xc3\xa9\n"),
            (Some("utf-16le"), b"R\0\xe9\0\n\0"),
            (Some("UTF-16BE"), b"\0R\0\xe9\0\n"),
        ];
        for (encoding, bytes) in cases {
            assert_eq!(read_in(encoding, 8, bytes).0, ["Ré"], "{bytes:?}");
        }
        assert_eq!(read(b"R\xe9\nR\xc3\xa9\nR\xe9"), ["Ré"; 3]);
    }

    #[test]
    fn an_encoding_that_is_not_named_is_detected_and_told() {
        for (name, text) in [
            ("windows-1251", "[White \"Ян\"]\n[Site \"Нижний Новгород\"]"),
            (
                "Shift_JIS",
                "[White \"白\"]\n[Event \"全日本チェス選手権\"]",
            ),
            ("windows-1252", "[Site \"Tromsø\"]\n1. Qc2± ½-½"),
        ] {
            let bytes = name.parse::<Encoding>().unwrap().0.encode(text).0;
            let (lines, warnings) = read_in(None, 99, &bytes);
            let told = format!("test is not UTF-8 at line 1, and is read as {name}; --encoding");
            assert_eq!((lines.join("\n").as_str(), warnings.len()), (text, 1));
            assert!(warnings[0].starts_with(&told), "{warnings:?}");
            assert_eq!(read_in(Some(name), 99, &bytes), (lines, Vec::new()));
        }
    }

    #[test]
    fn what_cannot_be_decoded_names_the_flag() {
        let cases: [(Option<&str>, &[u8]); 4] = [
            (Some("utf-8"), b"R\xe9ti\n"),
            (Some("shift_jis"), b"\x82 \n"),
            (None, b"R\0\xe9\0\n\0"),
            (None, b"\xff\xfe\0\0R\0\0\0e\0\0\0"),
        ];
        for (encoding, bytes) in cases {
            let (lines, _) = read_in(encoding, 99, bytes);
            assert!(lines[0].contains("--encoding"), "{lines:?}");
        }
    }

    #[test]
    fn a_line_over_the_limit_is_refused_and_the_next_is_read() {
        let refusal = "the line is longer than the limit of 8 bytes";
        assert_eq!(read(b"12345678\n123456789\nx"), ["12345678", refusal, "x"]);
    }
}
