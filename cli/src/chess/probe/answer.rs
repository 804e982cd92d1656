//! The three forms of an answer: a page, a line, and JSON.

use std::io::{self, Write};

use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{Analysis, Answer, Position};

use crate::chess::show;
use crate::terminal::{self, BOLD, DIM};

/// The diagram, and under it the moves, grouped by what they lead to.
pub fn write_page(
    out: &mut impl Write,
    position: &Position,
    analysis: &Analysis,
) -> io::Result<()> {
    let style = show::style(analysis.value);
    let caption = [
        format!("{BOLD}{} to move{BOLD:#}", position.turn()),
        format!(
            "{style}{}{style:#}",
            show::verdict(position, analysis.value)
        ),
        format!(
            "{DIM}{} on {}{DIM:#}",
            position.material(),
            position.board()
        ),
    ];
    show::diagram(out, position, &caption)?;
    if !analysis.moves.is_empty() {
        writeln!(out)?;
    }
    for equals in analysis.moves.chunk_by(|a, b| a.value == b.value) {
        let worth = equals[0].worth();
        let style = show::style(worth);
        let mut heading = show::prospect(worth);
        for row in show::sans(position, equals).chunks(10) {
            writeln!(out, "  {style}{heading:<13}{style:#} {}", row.join(" "))?;
            heading.clear();
        }
    }
    Ok(())
}

/// The FEN, its value and a best move, with tabs between.
pub fn write_line(
    out: &mut impl Write,
    position: &Position,
    analysis: &Analysis,
) -> io::Result<()> {
    let best = analysis.moves.first().map(|best| position.san(best.mv));
    let verdict = show::verdict(position, analysis.value);
    writeln!(
        out,
        "{position}\t{verdict}\t{}",
        best.as_deref().unwrap_or("-")
    )
}

pub fn write_json(out: &mut impl Write, entry: &Entry, analysis: &Analysis) -> io::Result<()> {
    terminal::write_json(out, &Answer::new(&entry.position, entry.counters, analysis))
}
