//! Rows of CSV or TSV under a header that names a `fen` column.

use super::error::{Result, refusal};
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::{Entry, Operations, plain_text};

pub struct Spreadsheet {
    splitter: Reader,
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
            let mut splitter = ReaderBuilder::new().delimiter(delimiter).build();
            let columns = split(&mut splitter, &line)?;
            let named = |name| columns.iter().position(|column| column == name);
            let fen_column = named("fen").or(named("epd"))?;
            Some(Self {
                splitter,
                columns,
                fen_column,
            })
        })
    }

    /// The cells of `row`, or `None` if a quoted cell runs on into the next line.
    pub fn cells(&mut self, row: &str) -> Option<Vec<String>> {
        split(&mut self.splitter, row)
    }

    /// Whether a row that starts with `#` is data all the same, as under a column of ranks.
    pub fn has_position_after_first_cell(&mut self, row: &str) -> bool {
        let cells = self.cells(row).unwrap_or_default();
        let cell = cells.get(self.fen_column);
        self.fen_column > 0 && cell.is_some_and(|cell| Entry::is_attempted_in(cell))
    }

    /// The position in a row. Columns named as EPD opcodes become its operations.
    pub fn entry(&self, cells: &[String]) -> Result<Entry> {
        let name = &self.columns[self.fen_column];
        if self.columns.iter().filter(|other| *other == name).count() > 1 {
            return Err(refusal!("the header has two `{name}` columns; rename one"));
        }
        let fen = cells.get(self.fen_column).filter(|cell| !cell.is_empty());
        let fen = fen.ok_or_else(|| refusal!("the row has nothing in its `{name}` column"))?;
        let mut entry: Entry = fen.parse()?;
        for (column, cell) in self.columns.iter().zip(cells) {
            if Operations::is_opcode(column) {
                entry.operations.add(column, &plain_text(cell));
            }
        }
        Ok(entry)
    }
}

fn split(splitter: &mut Reader, row: &str) -> Option<Vec<String>> {
    splitter.reset();
    let row = format!("{row}\n");
    let mut input = row.as_bytes();
    let mut cell = vec![0; row.len() + 1];
    let mut cells = Vec::new();
    loop {
        let (result, read, written) = splitter.read_field(input, &mut cell);
        let ReadFieldResult::Field { record_end } = result else {
            return None;
        };
        let text = String::from_utf8_lossy(&cell[..written]);
        cells.push(without_padding(&text).to_owned());
        input = &input[read..];
        if record_end {
            return Some(cells);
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
