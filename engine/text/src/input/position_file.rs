//! A file of positions, one a line or one a row, read as a stream.

use std::io::Read;

use fourmen_rules::quote;

use super::error::{Result, refusal};
use super::spreadsheet::{Row, Spreadsheet};
use super::text::plain_text;
use super::{Entry, Line, Lines};

/// The longest line, or row of a spreadsheet, in bytes.
const LINE_LIMIT: usize = 1 << 16;
/// How many lines of other text may stand above the first position.
const TITLE_LIMIT: usize = 5;

/// The positions of a file of FEN or EPD lines, or of CSV or TSV rows with a `fen` column. It reads
/// no further than it must, so a program can feed it line by line.
pub struct PositionFile<R> {
    lines: Lines<R>,
    spreadsheet: Option<Spreadsheet>,
    /// Lines skipped as a title; `None` once the positions have begun.
    titles: Option<usize>,
    warnings: Vec<String>,
}

/// A line of a [`PositionFile`] that is meant to hold a position.
#[derive(Debug)]
#[non_exhaustive]
pub struct Record {
    /// From 1.
    pub line: u64,
    /// The position, or why the line is not one.
    pub entry: Result<Entry>,
}

impl<R: Read> PositionFile<R> {
    /// `name` stands for the source in messages.
    pub fn new(name: &str, source: R) -> Result<Self> {
        Ok(Self {
            lines: Lines::new(name, source, LINE_LIMIT)?,
            spreadsheet: None,
            titles: Some(0),
            warnings: Vec::new(),
        })
    }

    /// What a person should be told of the lines read since the last call, such as a skipped title.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// The next record; `None` at the end. A bad line spoils no other.
    pub fn next_record(&mut self) -> Result<Option<Record>> {
        loop {
            let Some(Line { number, text }) = self.lines.next_line()? else {
                return self.end();
            };
            let entry = text.and_then(|text| self.read(number, text));
            if let Some(entry) = entry.transpose() {
                self.titles = None;
                let line = number;
                return Ok(Some(Record { line, entry }));
            }
        }
    }

    /// The position on a line, or `None` if the line is not meant to hold one.
    fn read(&mut self, number: u64, text: String) -> Result<Option<Entry>> {
        let is_comment = self.is_comment(&text);
        if !Entry::is_attempted_in(&text) {
            if is_blank(&text) {
                return Ok(None);
            }
            // A comment is no header, though `#` can name a first column.
            let is_prose = is_comment && text.contains(' ');
            if !is_prose && let Some(spreadsheet) = Spreadsheet::from_header(&text) {
                self.spreadsheet = Some(spreadsheet);
                return Ok(None);
            }
            if !is_comment && self.skip_title(number, &text) {
                return Ok(None);
            }
        }
        if is_comment {
            return Ok(None);
        }
        match &mut self.spreadsheet {
            Some(sheet) => read_row(sheet, &text, &mut self.lines).map(Some),
            None => text.parse().map(Some),
        }
    }

    fn is_comment(&mut self, text: &str) -> bool {
        let start = text.trim_start_matches([' ', '\t', '"', '\u{feff}']);
        let is_row = |sheet: &mut Spreadsheet| sheet.has_position_after_first_cell(text);
        (start.starts_with('#') || start.starts_with("//"))
            && !self.spreadsheet.as_mut().is_some_and(is_row)
    }

    fn skip_title(&mut self, number: u64, text: &str) -> bool {
        let (Some(titles @ ..TITLE_LIMIT), None) = (self.titles, &self.spreadsheet) else {
            return false;
        };
        self.titles = Some(titles + 1);
        let title = quote(text.trim());
        self.warnings
            .push(format!("line {number}: skipped {title} as a title"));
        true
    }

    /// An empty file is a fair batch, but one of nothing but other text is a mistake.
    fn end(&mut self) -> Result<Option<Record>> {
        match self.titles {
            Some(1..) => Err(refusal!("{} holds no position", self.lines.name())),
            Some(0) => {
                self.warnings
                    .push(format!("{} holds no position", self.lines.name()));
                Ok(None)
            }
            None => Ok(None),
        }
    }
}

/// An empty line, an empty row of a spreadsheet, a rule under a heading, or a Markdown fence.
fn is_blank(text: &str) -> bool {
    let is_filler = |character: char| character.is_whitespace() || ",;|\"-=:`".contains(character);
    plain_text(text).chars().all(is_filler)
}

/// Reads a row, which goes on over further lines while a quoted cell is open. A line that is a row
/// by itself shows the quote to be a stray one, and is left to be read next.
fn read_row(
    sheet: &mut Spreadsheet,
    first_line: &str,
    lines: &mut Lines<impl Read>,
) -> Result<Entry> {
    let (mut row, mut bytes, mut last_line) = (Row::default(), first_line.len(), None);
    let mut is_whole = sheet.read(&mut row, first_line);
    while !is_whole
        && bytes <= LINE_LIMIT
        && let Some(Line {
            number,
            text: Ok(text),
        }) = lines.peek(0)?
        && !sheet.is_row(text)
    {
        (bytes, last_line) = (bytes + text.len() + 1, Some(*number));
        is_whole = sheet.read(&mut row, text);
        lines.next_line()?;
    }
    if !is_whole {
        let lost = last_line.map(|last| format!("; the lines up to {last} were not read"));
        return Err(refusal!(
            "a quote is never closed{}",
            lost.unwrap_or_default()
        ));
    }
    sheet.entry(&row.cells)
}

#[cfg(test)]
mod tests {
    use fourmen_rules::Counters;

    use super::*;

    #[test]
    fn columns_give_the_counters_that_a_fen_lacks() {
        let text = "fen,hmvc,fmvn\nk2/3/1RK b - -,99,70\nk2/3/1RK b - - 3 4,99,70\nk2/3/1RK b,,";
        let mut file = PositionFile::new("test", text.as_bytes()).unwrap();
        for (clock, move_number) in [(99, 70), (3, 4), (0, 1)] {
            let entry = file.next_record().unwrap().unwrap().entry.unwrap();
            assert_eq!(entry.game().counters(), Counters::new(clock, move_number));
        }
    }
}
