//! The two listings, written as they are made: they can run to hundreds of millions of lines.

use std::io::Write;

use anyhow::{Result, ensure};
use fourmen_engine::chomp::{Cell, Game, Outcome, Position, Solution};
use serde::Serialize;

use super::Args;
use crate::terminal::NOTABLE;
use crate::words::joined;

/// One bar of the table.
#[derive(Serialize)]
struct Opening {
    rows: u32,
    columns: u32,
    outcome: Outcome,
    winning_bites: Vec<Cell>,
}

/// `--list`
pub fn p_positions(out: &mut impl Write, args: &Args, game: &Game) -> Result<()> {
    let solution = args.solve(|options| game.solve(options))?;
    let (start, positions) = (game.start(), solution.p_positions());
    let flat = start.sides().len() == 2;
    if args.json {
        // Beyond two dimensions the lengths mean something only on the start's own grid.
        let rows = |lost: Position| {
            if flat {
                lost.rows().to_vec()
            } else {
                lost.rows_within(start)
            }
        };
        return write_array(out, positions.map(|lost| Ok(rows(lost))));
    }
    if args.csv {
        let heads = (1..=start.rows().len()).map(|row| format!("row{row}"));
        writeln!(out, "{}", joined(heads, ","))?;
    }
    for lost in positions {
        match (args.csv, flat) {
            (true, _) => writeln!(out, "{}", joined(lost.rows_within(start), ","))?,
            (false, true) => writeln!(out, "{}", joined(lost.rows(), ","))?,
            (false, false) => writeln!(out, "{lost}")?,
        }
    }
    Ok(())
}

/// `--table`
pub fn first_bites(out: &mut impl Write, args: &Args, game: &Game) -> Result<()> {
    let start = game.start();
    ensure!(
        start.sides().len() == 2,
        "--table needs a bar in two dimensions"
    );
    let solution = args.solve(|options| game.solve(options))?;
    let poison = game.poison().coordinates();
    // Each cell at or past the poison is the far corner of one bar that holds it.
    let openings = (start.cells())
        .filter(|corner| {
            corner
                .coordinates()
                .iter()
                .zip(poison)
                .all(|(at, least)| at >= least)
        })
        .map(|corner| Opening::new(&solution, corner.coordinates()));
    if args.json {
        return write_array(out, openings);
    }
    if args.csv {
        writeln!(out, "rows,columns,outcome,winning_bites")?;
    }
    let width = joined(start.sides(), "x").len();
    for opening in openings {
        let Opening {
            rows,
            columns,
            outcome,
            winning_bites,
        } = opening?;
        let (bar, bites) = (format!("{rows}x{columns}"), joined(&winning_bites, " "));
        match (args.csv, winning_bites.len()) {
            (true, _) => writeln!(out, "{rows},{columns},{outcome},\"{bites}\"")?,
            (false, 0) => writeln!(out, "{bar:width$}  none")?,
            (false, 1) => writeln!(out, "{bar:width$}  {bites}")?,
            (false, _) => writeln!(out, "{bar:width$}  {NOTABLE}{bites}{NOTABLE:#}")?,
        }
    }
    Ok(())
}

impl Opening {
    fn new(solution: &Solution, sides: &[u32]) -> Result<Self> {
        let bar = Position::bar(sides)?;
        Ok(Self {
            rows: sides[0],
            columns: sides[1],
            outcome: solution.outcome(&bar)?,
            winning_bites: solution.winning_bites(&bar)?,
        })
    }
}

/// One JSON array, an item a line.
fn write_array(
    out: &mut impl Write,
    items: impl Iterator<Item = Result<impl Serialize>>,
) -> Result<()> {
    write!(out, "[")?;
    for (index, item) in items.enumerate() {
        let separator = if index == 0 { "" } else { "," };
        write!(out, "{separator}\n{}", serde_json::to_string(&item?)?)?;
    }
    Ok(writeln!(out, "\n]")?)
}
