//! A file of positions, one a line or one a row, read as a stream.

use std::io::Read;

use fourmen_rules::quote;

use super::error::{Result, refusal};
use super::spreadsheet::Spreadsheet;
use super::text::plain_text;
use super::{Dialect, Entry, Letters, Line, Lines};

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
    letters: Letters,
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
        Ok(Self::in_dialect(name, source, Dialect::default()))
    }

    /// The same, with what the caller knows of how it is written. A move or two do not show their
    /// language, so the letters are English unless they are named.
    pub fn in_dialect(name: &str, source: R, dialect: Dialect) -> Self {
        Self {
            lines: Lines::new(name, source, LINE_LIMIT, dialect.encoding),
            spreadsheet: None,
            titles: Some(0),
            letters: dialect.letters.unwrap_or_default(),
        }
    }

    /// What a person should be told of the lines read since the last call, such as a skipped title.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.lines.take_warnings()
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
                if spreadsheet.leaves_moves_out() {
                    self.lines.warn(format!(
                        "line {number}: the `moves` column is not played; Lichess puzzles are known by a `PuzzleId` column"
                    ));
                }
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
        let sheet = match &mut self.spreadsheet {
            Some(sheet) => sheet,
            none => match Entry::with_letters(&text, self.letters) {
                Ok(entry) => return Ok(Some(entry)),
                Err(error) => none.insert(Spreadsheet::from_puzzle(&text).ok_or(error)?),
            },
        };
        (sheet.read_row(text, &mut self.lines, LINE_LIMIT, self.letters)).map(Some)
    }

    fn is_comment(&self, text: &str) -> bool {
        let start = text.trim_start_matches([' ', '\t', '"', '\u{feff}']);
        let is_row = |sheet: &Spreadsheet| sheet.has_position_after_first_cell(text);
        (start.starts_with('#') || start.starts_with("//"))
            && !self.spreadsheet.as_ref().is_some_and(is_row)
    }

    fn skip_title(&mut self, number: u64, text: &str) -> bool {
        let (Some(titles @ ..TITLE_LIMIT), None) = (self.titles, &self.spreadsheet) else {
            return false;
        };
        self.titles = Some(titles + 1);
        let title = quote(text.trim());
        self.lines
            .warn(format!("line {number}: skipped {title} as a title"));
        true
    }

    /// An empty file is a fair batch, but one of nothing but other text is a mistake.
    fn end(&mut self) -> Result<Option<Record>> {
        match self.titles {
            Some(1..) => Err(refusal!("{} holds no position", self.lines.name())),
            Some(0) => {
                self.lines
                    .warn(format!("{} holds no position", self.lines.name()));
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
