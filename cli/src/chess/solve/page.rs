//! A solve's report as people read it.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use fourmen_console::diagram::diagram;
use fourmen_console::terminal::{BAD, BOLD, DIM, GOOD};
use fourmen_console::words::{self, count, counted};
use fourmen_engine::chess::{BishopSplit, Plies, Position, Report, Value, mate_in_words};

const HISTOGRAM_ROWS: usize = 12;
const HISTOGRAM_WIDTH: u64 = 36;

pub fn write(out: &mut impl Write, report: &Report) -> Result<()> {
    write_counts(out, report)?;
    if let Some(split) = &report.bishop_split {
        write_bishop_split(out, split)?;
    }
    match (report.deepest_plies, &report.deepest_fen) {
        (Some(plies), Some(fen)) => {
            let position = fen.parse()?;
            if report.zeroing.is_some() {
                write_longest(out, plies, &position)?;
                write_histogram(out, "Plies to zeroing", &report.histogram)?;
            } else {
                write_deepest(out, Plies(plies), &position)?;
                write_histogram(out, "Plies to mate", &report.histogram)?;
            }
        }
        _ => writeln!(out, "{BOLD}No mate{BOLD:#}: every position is drawn\n")?,
    }
    Ok(write_footer(out, report)?)
}

fn write_counts(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let Report {
        material,
        board,
        positions,
        ..
    } = *report;
    writeln!(
        out,
        "{BOLD}{material} on {board}{BOLD:#}: {}\n",
        counted(positions, "position")
    )?;
    let width = count(positions).len();
    let rows = [
        ("won", report.won, "the side to move forces mate"),
        ("lost", report.lost, "the side to move is mated, or will be"),
        ("draws", report.draws, "neither side can force mate"),
        ("invalid", report.invalid, "not a legal position"),
    ];
    let mut rows =
        Vec::from(rows.map(|(name, number, meaning)| (name, number, meaning.to_owned())));
    if let Some(counts) = &report.zeroing {
        let rule = report.metric.rule().unwrap_or_default().name();
        let spoilt = |result| format!("of those {result}, drawn by {rule}");
        rows.push(("cursed", counts.cursed_wins, spoilt("won")));
        rows.push(("blessed", counts.blessed_losses, spoilt("lost")));
    }
    for (name, number, meaning) in rows {
        let share = 100.0 * number as f64 / positions.max(1) as f64;
        writeln!(
            out,
            "  {name:<8} {:>width$}  {share:5.1}%  {DIM}{meaning}{DIM:#}",
            count(number)
        )?;
    }
    let unique = count(report.unique_defence_draws);
    writeln!(
        out,
        "\n  unique-defence draws: {unique}  {DIM}Black has just one move that holds{DIM:#}\n"
    )
}

fn write_bishop_split(out: &mut impl Write, split: &BishopSplit) -> io::Result<()> {
    writeln!(
        out,
        "{BOLD}{:<20}{BOLD:#} {:>10} {:>10}",
        "Bishops", "won", "lost"
    )?;
    let rows = [
        ("opposite colours", split.opposite_won, split.opposite_lost),
        ("same colour", split.same_won, split.same_lost),
    ];
    for (name, won, lost) in rows {
        writeln!(out, "  {name:<18} {:>10} {:>10}", count(won), count(lost))?;
    }
    writeln!(out)
}

fn write_deepest(out: &mut impl Write, plies: Plies, position: &Position) -> io::Result<()> {
    let (in_plies, in_moves) = (
        counted(plies.0.into(), "ply"),
        counted(plies.moves().into(), "move"),
    );
    writeln!(out, "{BOLD}Deepest mate{BOLD:#}: {in_plies}, {in_moves}\n")?;
    let value = Value::decided_in(plies.0);
    let caption = [
        format!("{} to move", position.turn()),
        mate_in_words(position, value),
        format!("{DIM}{position}{DIM:#}"),
    ];
    diagram(out, position, &caption)?;
    writeln!(out)
}

fn write_longest(out: &mut impl Write, plies: u16, position: &Position) -> io::Result<()> {
    let in_plies = counted(plies.into(), "ply");
    writeln!(
        out,
        "{BOLD}Longest distance to zeroing{BOLD:#}: {in_plies}\n"
    )?;
    let caption = [
        format!("{} to move", position.turn()),
        format!("{DIM}{position}{DIM:#}"),
    ];
    diagram(out, position, &caption)?;
    writeln!(out)
}

fn write_histogram(out: &mut impl Write, heading: &str, histogram: &[u64]) -> io::Result<()> {
    writeln!(out, "{BOLD}{heading}{BOLD:#}")?;
    // Wins and losses alternate, so rows of an odd span would make a saw of a smooth curve.
    let span = match histogram.len().div_ceil(HISTOGRAM_ROWS) {
        ..=1 => 1,
        span => span.next_multiple_of(2),
    };
    let tallest = histogram
        .chunks(span)
        .map(|row| row.iter().sum())
        .max()
        .unwrap_or(0u64)
        .max(1);
    let width = count(tallest).len();
    for (first, row) in (0..).step_by(span).zip(histogram.chunks(span)) {
        let plies = match row.len() {
            1 => format!("{first}"),
            length => format!("{first}-{}", first + length - 1),
        };
        let positions: u64 = row.iter().sum();
        let bar = "█".repeat((positions * HISTOGRAM_WIDTH).div_ceil(tallest) as usize);
        writeln!(out, "  {plies:>7}  {:>width$}  {bar}", count(positions))?;
    }
    writeln!(out)
}

fn write_footer(out: &mut impl Write, report: &Report) -> io::Result<()> {
    writeln!(out, "{BOLD}Fingerprint{BOLD:#}  {}", report.fingerprint)?;
    if let Some(violations) = report.audit_violations {
        let style = if violations == 0 { GOOD } else { BAD };
        let found = counted(violations, "violation");
        writeln!(out, "{BOLD}Audit{BOLD:#}        {style}{found}{style:#}")?;
    }
    writeln!(
        out,
        "{BOLD}Cost{BOLD:#}         {} on {}, {}, {}",
        words::duration(Duration::from_micros(report.solve_micros)),
        counted(report.threads as u64, "thread"),
        counted(report.rounds, "round"),
        counted(report.operations, "operation"),
    )
}
