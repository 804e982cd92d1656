//! The listings, written as they are made: they can run to hundreds of millions of lines.

use std::io::Write;

use anyhow::{Result, ensure};
use fourmen_console::terminal::NOTABLE;
use fourmen_console::words::joined;
use fourmen_engine::chomp::{Cell, Game, Opening, Outcome, Position};
use serde::Serialize;

use super::Args;
use super::figures::{Figures, Tables};

/// One bar of the table.
#[derive(Serialize)]
struct Bar {
    rows: u32,
    columns: u32,
    outcome: Outcome,
    winning_bites: Vec<Cell>,
    #[serde(flatten)]
    figures: Figures,
}

/// One position of a list of all.
#[derive(Serialize)]
struct Listed {
    rows: Vec<u32>,
    outcome: Outcome,
    #[serde(flatten)]
    figures: Figures,
}

/// `--list`
pub fn p_positions(out: &mut impl Write, args: &Args, game: &Game) -> Result<()> {
    let solution = args.solve(|options| game.solve(options))?;
    let (start, positions) = (game.start(), solution.p_positions());
    if args.json {
        return write_array(out, positions.map(|lost| Ok(json_rows(&lost, start))));
    }
    if args.csv {
        writeln!(out, "{}", row_heads(start))?;
    }
    for lost in positions {
        writeln!(out, "{}", name(&lost, start, args))?;
    }
    Ok(())
}

/// `--list` with `--grundy` or `--length`. The P-positions alone would all have the value 0.
pub fn all_positions(out: &mut impl Write, args: &Args, game: &Game) -> Result<()> {
    let (start, tables) = (game.start(), Tables::solve(args, game)?);
    let solution = args.solve(|options| game.solve(options))?;
    if args.json {
        let listed = |position: Position| {
            Ok(Listed {
                rows: json_rows(&position, start),
                outcome: solution.outcome(&position)?,
                figures: tables.figures(&position)?,
            })
        };
        return write_array(out, tables.positions().map(listed));
    }
    if args.csv {
        writeln!(out, "{},outcome{}", row_heads(start), tables.heads())?;
    }
    let width = joined(start.rows(), ",").len();
    for position in tables.positions() {
        let (outcome, figures) = (solution.outcome(&position)?, tables.figures(&position)?);
        match (args.csv, name(&position, start, args)) {
            (true, name) => writeln!(out, "{name},{outcome}{}", figures.cells())?,
            (false, name) => writeln!(
                out,
                "{name}{}  {outcome}{}",
                " ".repeat(width.saturating_sub(name.len())),
                figures.words()
            )?,
        }
    }
    Ok(())
}

/// Beyond two dimensions the lengths mean something only on the start's own grid.
fn json_rows(position: &Position, start: &Position) -> Vec<u32> {
    match start.sides().len() {
        2 => position.rows().to_vec(),
        _ => position.rows_within(start),
    }
}

fn row_heads(start: &Position) -> String {
    joined((1..=start.rows().len()).map(|row| format!("row{row}")), ",")
}

fn name(position: &Position, start: &Position, args: &Args) -> String {
    match (args.csv, start.sides().len()) {
        (true, _) => joined(position.rows_within(start), ","),
        (false, 2) => joined(position.rows(), ","),
        (false, _) => position.to_string(),
    }
}

/// `--table`
pub fn first_bites(out: &mut impl Write, args: &Args, game: &Game) -> Result<()> {
    let start = game.start();
    ensure!(
        start.sides().len() == 2,
        "--table needs a bar in two dimensions"
    );
    let tables = Tables::solve(args, game)?;
    let solution = args.solve(|options| game.solve(options))?;
    let bars = solution.openings()?.map(|it| Bar::new(it, &tables));
    if args.json {
        return write_array(out, bars);
    }
    if args.csv {
        writeln!(out, "rows,columns,outcome,winning_bites{}", tables.heads())?;
    }
    let width = joined(start.sides(), "x").len();
    for bar in bars {
        let Bar {
            rows,
            columns,
            outcome,
            winning_bites,
            figures,
        } = bar?;
        let words = figures.words();
        let (bar, bites) = (format!("{rows}x{columns}"), joined(&winning_bites, " "));
        match (args.csv, winning_bites.len()) {
            (true, _) => writeln!(
                out,
                "{rows},{columns},{outcome},\"{bites}\"{}",
                figures.cells()
            )?,
            (false, 0) => writeln!(out, "{bar:width$}{words}  none")?,
            (false, 1) => writeln!(out, "{bar:width$}{words}  {bites}")?,
            (false, _) => writeln!(out, "{bar:width$}{words}  {NOTABLE}{bites}{NOTABLE:#}")?,
        }
    }
    Ok(())
}

impl Bar {
    fn new(opening: Opening, tables: &Tables) -> Result<Self> {
        Ok(Self {
            rows: opening.rows,
            columns: opening.columns,
            outcome: opening.outcome,
            winning_bites: opening.winning_bites,
            figures: tables.figures_of_bar([opening.rows, opening.columns])?,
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
