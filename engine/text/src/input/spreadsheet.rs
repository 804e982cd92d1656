//! Rows of CSV or TSV under a header that names a `fen` column.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::error::{Result, refusal};
use super::text::plain_text;
use super::{Entry, Operations};

pub struct Spreadsheet {
    splitter: Reader,
    /// For a look at one line while a row is open.
    spare: Reader,
    delimiter: char,
    /// In lower case.
    columns: Vec<String>,
    fen_column: usize,
}

impl Spreadsheet {
    /// Takes `line` as a header if, split by some delimiter, it has a cell `fen` or `epd`.
    pub fn from_header(line: &str) -> Option<Self> {
        let line = plain_text(line).to_lowercase();
        if !line.contains("fen") && !line.contains("epd") {
            return None;
        }
        b"\t,;|".iter().find_map(|&delimiter| {
            let new_splitter = || ReaderBuilder::new().delimiter(delimiter).build();
            let (mut splitter, mut header) = (new_splitter(), Row::default());
            let columns = header.read(&mut splitter, &line).then_some(header.cells)?;
            let named = |name| columns.iter().position(|column| column == name);
            let fen_column = named("fen").or(named("epd"))?;
            Some(Self {
                splitter,
                spare: new_splitter(),
                delimiter: delimiter.into(),
                columns,
                fen_column,
            })
        })
    }

    /// Adds a line to a row, and says whether that ends it, or a quoted cell is still open.
    pub fn read(&mut self, row: &mut Row, line: &str) -> bool {
        row.read(&mut self.splitter, line)
    }

    /// Whether a row that starts with `#` is data all the same, as under a column of ranks.
    pub fn has_position_after_first_cell(&mut self, line: &str) -> bool {
        self.fen_column > 0 && self.is_row(line)
    }

    /// Whether `line`, read by itself, has a position in its place among other cells.
    pub fn is_row(&mut self, line: &str) -> bool {
        if !line.contains('/') && !line.contains('%') {
            return false;
        }
        let mut row = Row::default();
        row.read(&mut self.spare, line);
        let cell = row.cells.get(self.fen_column);
        (line.contains(self.delimiter) || self.columns.len() == 1)
            && cell.is_some_and(|cell| Entry::is_attempted_in(cell))
    }

    /// The position in a row. Columns named as EPD opcodes become its operations.
    pub fn entry(&self, cells: &[String]) -> Result<Entry> {
        let name = &self.columns[self.fen_column];
        if self.columns.iter().filter(|other| *other == name).count() > 1 {
            return Err(refusal!("the header has two `{name}` columns; rename one"));
        }
        let has_swallowed =
            |cell: &String| cell.contains(self.delimiter) && cell.matches('"').count() % 2 == 1;
        if cells.len() < self.columns.len() && cells.iter().any(has_swallowed) {
            return Err(refusal!("a stray quote joins two cells of the row"));
        }
        let fen = cells.get(self.fen_column).filter(|cell| !cell.is_empty());
        let fen = fen.ok_or_else(|| refusal!("the row has nothing in its `{name}` column"))?;
        let mut operations = Operations::default();
        for (column, cell) in self.columns.iter().zip(cells) {
            if Operations::is_opcode(column) {
                operations.add(column, plain_text(cell).trim().trim_matches('"'));
            }
        }
        Entry::read(fen, operations)
    }
}

/// A row as far as it has been read.
#[derive(Default)]
pub struct Row {
    pub cells: Vec<String>,
    open_cell: Vec<u8>,
}

impl Row {
    fn read(&mut self, splitter: &mut Reader, line: &str) -> bool {
        // An open cell holds at least the end of its first line.
        if self.open_cell.is_empty() {
            splitter.reset();
        }
        let line = format!("{line}\n");
        let (mut input, mut output) = (line.as_bytes(), vec![0; line.len() + 1]);
        loop {
            let (result, read, written) = splitter.read_field(input, &mut output);
            self.open_cell.extend(&output[..written]);
            let ReadFieldResult::Field { record_end } = result else {
                return false;
            };
            let text = String::from_utf8_lossy(&self.open_cell);
            self.cells.push(without_padding(&text).to_owned());
            self.open_cell.clear();
            input = &input[read..];
            if record_end {
                return true;
            }
        }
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
