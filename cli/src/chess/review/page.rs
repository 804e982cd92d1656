//! A review as people read it.

use std::io::{self, Write};

use fourmen_console::terminal::{BAD, BOLD, DIM, GOOD, NOTABLE, printable};
use fourmen_console::words::{count, counted};
use fourmen_engine::chess::review::{Review, Row, Summary, Tables};

use crate::chess::report::{write_gaps, write_heading};

/// Writes a game that reached an ending; the others are only counted.
pub fn write_game(out: &mut impl Write, review: &Review, with_file: bool) -> io::Result<()> {
    if !review.reached_ending() && review.unproved.is_none() {
        return Ok(());
    }
    write_heading(out, &review.heading, "Game", with_file)?;
    for mistake in &review.mistakes {
        let style = if mistake.kind.changes_result() {
            BAD
        } else {
            NOTABLE
        };
        writeln!(
            out,
            "  {style}{:<14}{style:#} {}",
            mistake.played(),
            mistake.remark()
        )?;
        if let Some(why) = &mistake.why {
            writeln!(out, "  {:14} {why}", "")?;
        }
        if mistake.kind.changes_result() {
            writeln!(
                out,
                "  {:14} {DIM}{}  {}{DIM:#}",
                "", mistake.fen, mistake.ending
            )?;
        }
    }
    if let Some(end) = &review.concession {
        writeln!(out, "  {BAD}{:<14}{BAD:#} {end}", "at the end")?;
        writeln!(out, "  {:14} {DIM}{}  {}{DIM:#}", "", end.fen, end.ending)?;
    } else if review.mistakes.is_empty() && review.reviewed > 0 {
        let moves = counted(review.reviewed, "move");
        writeln!(out, "  {GOOD}no mistake{GOOD:#} in {moves}")?;
    }
    let proved = (review.proved_from.as_ref())
        .map(|it| format!("proved back to move {}", it.trim_end_matches('.')));
    let stop = (review.unproved.as_ref()).map(|gap| {
        format!(
            "at move {} {}",
            gap.number.trim_end_matches('.'),
            gap.reason
        )
    });
    let reach = Vec::from_iter(proved.into_iter().chain(stop)).join("; ");
    if !reach.is_empty() {
        writeln!(out, "  {DIM}{reach}{DIM:#}")?;
    }
    write_gaps(out, &review.unreviewed, "not reviewed")?;
    write_gaps(out, &review.unchecked, "unknown under the rule")?;
    writeln!(out)
}

pub fn totals(summary: &Summary) -> String {
    let (games, all) = (counted(summary.games, "game"), summary.all);
    let mut line = format!(
        "{games}, {} with moves within the tables{}",
        count(summary.with_ending),
        if summary.proved > 0 { " or proved" } else { "" }
    );
    if summary.with_ending > 0 {
        line += &format!(
            "; {} reviewed: {} changed the result, {} lengthened the mate",
            counted(all.reviewed, "move"),
            count(all.threw_win + all.threw_draw),
            count(all.lengthened_mate),
        );
    }
    if all.conceded() > 0 {
        line += &format!(
            "; {} given away at the end",
            counted(all.conceded(), "result")
        );
    }
    if summary.proved > 0 {
        line += &format!("; {} by proofs", count(summary.proved));
    }
    if summary.unreviewed > 0 {
        line += &format!("; {} not reviewed", count(summary.unreviewed));
    }
    if summary.cut_short > 0 {
        let games = counted(summary.cut_short, "game");
        line += &format!("; in {games} more --time may prove earlier moves");
    }
    line
}

pub fn write_tables(out: &mut impl Write, tables: &Tables) -> io::Result<()> {
    for (title, rows) in [("player", &tables.players), ("ending", &tables.endings)] {
        if rows.is_empty() {
            continue;
        }
        // The names come last, so that no long one shifts the figures.
        let heads = "games    moves  wins thrown  draws thrown  conceded  slower mates";
        writeln!(out, "{DIM}  {heads}  {title}{DIM:#}")?;
        for row in rows {
            let name = name_of(row);
            writeln!(out, "{}  {BOLD}{name}{BOLD:#}", figures(row))?;
            for part in &row.endings {
                writeln!(out, "{}    {}", figures(part), name_of(part))?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

fn name_of(row: &Row) -> String {
    let title = row.title.as_ref().map(|it| format!("{it} ({})", row.name));
    title.unwrap_or_else(|| printable(&row.name))
}

fn figures(Row { tally, .. }: &Row) -> String {
    let [games, moves, slower] = [tally.games, tally.reviewed, tally.lengthened_mate].map(count);
    let [wins, draws, conceded] = [tally.threw_win, tally.threw_draw, tally.conceded()].map(count);
    format!("{games:>7}  {moves:>7}  {wins:>11}  {draws:>12}  {conceded:>8}  {slower:>12}")
}
