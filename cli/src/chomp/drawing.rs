//! A position as text, with the poison and chosen cells marked.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use fourmen_console::terminal::{BAD, DIM, GOOD};
use fourmen_engine::chomp::{Cell, Position};

/// Of a longer side, only the parts where something happens are drawn.
const LONGEST_WHOLE_SIDE: u32 = 32;

pub struct Drawing<'a> {
    position: &'a Position,
    poison: &'a Cell,
    marks: BTreeMap<Cell, char>,
}

impl<'a> Drawing<'a> {
    pub fn new(position: &'a Position, poison: &'a Cell) -> Self {
        let marks = BTreeMap::new();
        Self {
            position,
            poison,
            marks,
        }
    }

    /// Draws `cells` as `mark`, over any earlier mark.
    pub fn mark<'c>(mut self, cells: impl IntoIterator<Item = &'c Cell>, mark: char) -> Self {
        self.marks
            .extend(cells.into_iter().map(|cell| (cell.clone(), mark)));
        self
    }

    /// Beyond two dimensions, draws a layer for each value of all but the last two coordinates.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let sides = self.position.sides();
        let row_axis = sides.len() - 2;
        let mut layers = vec![Vec::new()];
        for &side in &sides[..row_axis] {
            let deeper = |layer: Vec<u32>| (1..=side).map(move |at| [&layer[..], &[at]].concat());
            layers = layers.into_iter().flat_map(deeper).collect();
        }
        let (rows, columns) = (self.shown(row_axis), self.shown(row_axis + 1));
        for layer in layers.iter().filter(|layer| self.holds(layer, 1, 1)) {
            writeln!(out)?;
            if !layer.is_empty() {
                let place: String = layer.iter().map(|at| format!("{at},")).collect();
                writeln!(out, "  {DIM}({place}row,column){DIM:#}")?;
            }
            self.write_layer(out, layer, &rows, &columns)?;
        }
        writeln!(out)
    }

    fn write_layer(
        &self,
        out: &mut impl Write,
        layer: &[u32],
        rows: &[Option<u32>],
        columns: &[Option<u32>],
    ) -> io::Result<()> {
        let label = |at: Option<u32>| at.map_or("…".to_owned(), |at| at.to_string());
        let widest = |side: &[Option<u32>]| label(side[side.len() - 1]).len() + 1;
        let (margin, pitch) = (widest(rows) + 1, widest(columns));
        let heads = columns.iter().map(|&at| format!("{:>pitch$}", label(at)));
        writeln!(
            out,
            "{:margin$}{DIM}{}{DIM:#}",
            "",
            String::from_iter(heads)
        )?;
        for &row in rows {
            if row.is_some_and(|row| !self.holds(layer, row, 1)) {
                break;
            }
            write!(out, "{DIM}{:>margin$}{DIM:#}", label(row))?;
            if let Some(row) = row {
                self.write_row(out, (layer, row), columns, pitch)?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    fn write_row(
        &self,
        out: &mut impl Write,
        (layer, row): (&[u32], u32),
        columns: &[Option<u32>],
        pitch: usize,
    ) -> io::Result<()> {
        for (index, &column) in columns.iter().enumerate() {
            // A gap is part of a row that reaches the column after it.
            let reach = column.or_else(|| columns[index + 1]).unwrap_or(0);
            if !self.holds(layer, row, reach) {
                break;
            }
            match column.map(|column| cell_at(layer, row, column)) {
                None => write!(out, "{DIM}{:>pitch$}{DIM:#}", '…')?,
                Some(cell) if cell == *self.poison => write!(out, "{BAD}{:>pitch$}{BAD:#}", 'X')?,
                Some(cell) => match self.marks.get(&cell) {
                    Some(mark) => write!(out, "{GOOD}{mark:>pitch$}{GOOD:#}")?,
                    None => write!(out, "{:>pitch$}", 'o')?,
                },
            }
        }
        Ok(())
    }

    /// The coordinates to draw along `axis`, with `None` for each run that is left out.
    fn shown(&self, axis: usize) -> Vec<Option<u32>> {
        let side = self.position.sides()[axis];
        if side <= LONGEST_WHOLE_SIDE {
            return (1..=side).map(Some).collect();
        }
        let marked = self.marks.keys().chain([self.poison]);
        let notable = (marked.map(|cell| cell.coordinates()[axis]))
            .chain(self.corners(axis))
            .chain([2, side]);
        let kept: BTreeSet<u32> = notable
            .flat_map(|at| at.saturating_sub(1)..=at + 1)
            .collect();
        let mut shown: Vec<_> = (1..=side).map(|at| kept.get(&at).copied()).collect();
        shown.dedup();
        shown
    }

    /// The coordinates along `axis` at which the outline steps.
    fn corners(&self, axis: usize) -> Vec<u32> {
        let (sides, lengths) = (self.position.sides(), self.position.rows());
        if axis == sides.len() - 1 {
            return lengths.to_vec();
        }
        let steps = (0..)
            .zip(lengths.windows(2))
            .filter(|(_, pair)| pair[0] != pair[1]);
        steps.map(|(index, _)| index % sides[axis] + 1).collect()
    }

    fn holds(&self, layer: &[u32], row: u32, column: u32) -> bool {
        self.position.contains(&cell_at(layer, row, column))
    }
}

fn cell_at(layer: &[u32], row: u32, column: u32) -> Cell {
    Cell::new([layer, &[row, column]].concat())
}
