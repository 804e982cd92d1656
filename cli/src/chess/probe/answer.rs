//! The three forms of an answer: a page, a line, and JSON.

use std::io::{self, Write};

use fourmen_engine::chess::{Analysis, Position, Value};
use serde::Serialize;

use crate::chess::input::Entry;
use crate::chess::verdict::{self, Category};
use crate::chess::{caveats, show};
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
        let worth = verdict::worth(&equals[0]);
        let style = show::style(worth);
        let mut heading = show::prospect(worth);
        for row in show::sans(position, equals.iter()).chunks(10) {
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
    let moves = analysis.moves.iter().map(|ranked| MoveAnswer {
        uci: ranked.mv.to_string(),
        san: entry.position.san(ranked.mv),
        after: Facts::new(&ranked.position, ranked.value),
    });
    let answer = Answer {
        facts: Facts::new(&entry.position, analysis.value),
        beyond_fifty_moves: caveats::fifty_moves(entry.counters.clock, analysis.value).is_some(),
        moves: moves.collect(),
    };
    terminal::write_json(out, &answer)
}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    facts: Facts,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    beyond_fifty_moves: bool,
    moves: Vec<MoveAnswer>,
}

#[derive(Serialize)]
struct MoveAnswer {
    uci: String,
    san: String,
    #[serde(flatten)]
    after: Facts,
}

#[derive(Serialize)]
struct Facts {
    fen: String,
    category: Category,
    dtm: i32,
    checkmate: bool,
    stalemate: bool,
    insufficient_material: bool,
}

impl Facts {
    fn new(position: &Position, value: Value) -> Self {
        let category = Category::of(value);
        Self {
            fen: position.to_string(),
            category,
            dtm: value.dtm(),
            checkmate: category == Category::Loss && value.dtm() == 0,
            stalemate: category == Category::Draw && position.is_stalemate(),
            insufficient_material: position.is_dead(),
        }
    }
}
