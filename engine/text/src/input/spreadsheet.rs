//! Rows of CSV or TSV under a header that names a `fen` column.

use std::io::{Cursor, Read, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};

use super::error::{Result, refusal};
use super::text::plain_text;
use super::{Entry, Letters, Line, Lines, Operations, puzzle};

const DELIMITERS: [u8; 4] = *b"\t,;|";

pub struct Spreadsheet {
    splitter: Splitter,
    /// In lower case, and each one word.
    columns: Vec<String>,
    fen_column: usize,
    has_puzzles: bool,
}

impl Spreadsheet {
    /// Takes `line` as a header if, split by some delimiter, it has a cell `fen` or `epd`.
    pub fn from_header(line: &str) -> Option<Self> {
        let line = plain_text(line).to_lowercase();
        if !line.contains("fen") && !line.contains("epd") {
            return None;
        }
        DELIMITERS.into_iter().find_map(|delimiter| {
            let mut splitter = Splitter::new(delimiter);
            let columns = splitter.cells(&line)?;
            let names = columns.iter().map(|it| it.replace([' ', '_'], ""));
            Spreadsheet::new(splitter, names.collect())
        })
    }

    /// The one that `line` is a row of, if it is a Lichess puzzle.
    pub fn from_puzzle(line: &str) -> Option<Self> {
        let mut delimiters = DELIMITERS
            .into_iter()
            .filter(|it| line.as_bytes().contains(it));
        delimiters.find_map(|delimiter| {
            let mut splitter = Splitter::new(delimiter);
            splitter.cells(line).filter(|cells| puzzle::is_row(cells))?;
            Spreadsheet::new(splitter, puzzle::COLUMNS.map(String::from).into())
        })
    }

    fn new(splitter: Splitter, columns: Vec<String>) -> Option<Self> {
        let named = |name| columns.iter().position(|column| column == name);
        Some(Self {
            splitter,
            fen_column: named("fen").or(named("epd"))?,
            has_puzzles: puzzle::is_header(&columns),
            columns,
        })
    }

    /// Whether it has moves that may be meant to be played, and are not.
    pub fn leaves_moves_out(&self) -> bool {
        !self.has_puzzles && self.columns.iter().any(|column| column == "moves")
    }

    /// Whether a row that starts with `#` is data all the same, as under a column of ranks.
    pub fn has_position_after_first_cell(&self, line: &str) -> bool {
        self.fen_column > 0 && self.has_position(line)
    }

    /// Reads the row that starts with `text`, and goes on over further lines while a quoted cell is
    /// open. No row takes a second line with a position, so a stray quote loses none.
    pub fn read_row(
        &mut self,
        mut text: String,
        lines: &mut Lines<impl Read>,
        limit: usize,
        letters: Letters,
    ) -> Result<Entry> {
        if let Some(cells) = self.splitter.cells(&text) {
            return self.entry(&cells, letters);
        }
        let (mut has_position, mut last_line) = (self.has_position(&text), None);
        let is_full = text.split(self.splitter.delimiter).count() == self.columns.len();
        while text.len() <= limit
            && let Some(Line {
                number,
                text: Ok(next),
            }) = lines.peek(0)?
        {
            let rest = self.splitter.cells(&format!("\"{next}"));
            let is_row = self.has_position(next);
            // A note of several lines may end before the position.
            let is_ditto = is_full && next.starts_with('"');
            if is_row && (has_position || rest.is_none() || is_ditto) {
                break;
            }
            (has_position, last_line) = (has_position || is_row, Some(*number));
            text.extend(["\n", next]);
            lines.next_line()?;
            if let Some(cells) = rest.and_then(|_| self.splitter.cells(&text)) {
                return self.entry(&cells, letters);
            }
        }
        let lost = last_line.map(|last| format!("; the lines up to {last} were not read"));
        Err(refusal!(
            "a quote is never closed{}",
            lost.unwrap_or_default()
        ))
    }

    /// Whether `line`, be its quotes stray or not, has a position in its place among other cells.
    fn has_position(&self, line: &str) -> bool {
        let delimiter = self.splitter.delimiter;
        let pieces = Vec::from_iter(line.split(delimiter));
        // Delimiters between quotes put it further right.
        let quoted = pieces.iter().position(|piece| piece.contains('"'));
        let last = match quoted {
            Some(first) if first < self.fen_column => pieces.len(),
            _ => self.fen_column + 1,
        };
        let mut places = pieces.iter().take(last).skip(self.fen_column);
        (pieces.len() > 1 || self.columns.len() == 1)
            && places.any(|piece| Entry::is_attempted_in(piece.trim().trim_matches('"')))
    }

    /// The position in a row. Columns named as EPD opcodes become its operations.
    fn entry(&self, cells: &[String], letters: Letters) -> Result<Entry> {
        let (name, delimiter) = (&self.columns[self.fen_column], self.splitter.delimiter);
        if self.columns.iter().filter(|other| *other == name).count() > 1 {
            return Err(refusal!("the header has two `{name}` columns; rename one"));
        }
        let has_swallowed = |cell: &String| {
            cell.contains(delimiter) && cell.matches('"').count() % 2 == 1
                || cell.starts_with(delimiter)
        };
        if cells.len() < self.columns.len() && cells.iter().any(has_swallowed) {
            return Err(refusal!("a stray quote joins two cells of the row"));
        }
        let fen = cells.get(self.fen_column).filter(|cell| !cell.is_empty());
        let fen = fen.ok_or_else(|| refusal!("the row has nothing in its `{name}` column"))?;
        let (mut operations, named) = (Operations::default(), self.columns.iter().zip(cells));
        for (column, cell) in named.clone() {
            if Operations::is_opcode(column) {
                operations.add(column, plain_text(cell).trim().trim_matches('"'));
            }
        }
        let entry = Entry::read(fen, operations, letters)?;
        let cell = |name: &str| (named.clone().find(|it| it.0 == name)).map_or("", |it| it.1);
        match self.has_puzzles {
            true => puzzle::posed(entry, cell),
            false => Ok(entry),
        }
    }
}

/// A reader of CSV that is given one row at a time, since other lines stand between the rows.
struct Splitter {
    reader: Reader<Cursor<Vec<u8>>>,
    delimiter: char,
}

impl Splitter {
    fn new(delimiter: u8) -> Splitter {
        let mut builder = ReaderBuilder::new();
        builder
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true);
        Splitter {
            reader: builder.from_reader(Cursor::default()),
            delimiter: delimiter.into(),
        }
    }

    /// `None` if a quoted cell is still open at the end.
    fn cells(&mut self, text: &str) -> Option<Vec<String>> {
        // An open cell takes the second line end too.
        *self.reader.get_mut().get_mut() = format!("{text}\n\n").into();
        (self.reader.seek_raw(SeekFrom::Start(0), Position::new())).ok()?;
        let mut row = StringRecord::new();
        self.reader.read_record(&mut row).ok()?;
        let is_whole = self.reader.position().byte() <= text.len() as u64 + 1;
        is_whole.then(|| row.iter().map(|it| without_padding(it).into()).collect())
    }
}

/// After `, ` the quotes round a cell count as part of it.
fn without_padding(cell: &str) -> &str {
    let cell = cell.trim();
    let unquoted = cell
        .strip_prefix('"')
        .and_then(|cell| cell.strip_suffix('"'));
    unquoted.unwrap_or(cell)
}
