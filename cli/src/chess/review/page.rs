//! A review as people read it.

use std::io::{self, Write};

use fourmen_engine::chess::Rule;

use super::replay::{Finding, Gap, Review};
use crate::chess::outlook::{self, Worth};
use crate::chess::show;
use crate::terminal::{BAD, BOLD, DIM, GOOD, NOTABLE, printable};
use crate::words::{self, counted};

/// Writes a game that reached an ending; the others are only counted.
pub fn write_game(out: &mut impl Write, review: &Review, with_file: bool) -> io::Result<()> {
    if !reached_ending(review) {
        return Ok(());
    }
    if with_file {
        write!(out, "{}: ", printable(review.file))?;
    }
    writeln!(out, "{BOLD}{}{BOLD:#}", printable(&heading(review)))?;
    for mistake in &review.mistakes {
        write_mistake(out, mistake, review.fifty.rule().unwrap_or_default())?;
    }
    if review.mistakes.is_empty() && review.reviewed > 0 {
        let moves = counted(review.reviewed, "move");
        writeln!(out, "  {GOOD}no mistake{GOOD:#} in {moves}")?;
    }
    for (label, gaps) in [
        ("not reviewed", &review.unreviewed),
        ("judged by pure mates", &review.unchecked),
    ] {
        for Gap {
            number,
            moves,
            reason,
        } in gaps
        {
            let (number, moves) = (number.trim_end_matches('.'), counted(*moves, "move"));
            let reason = printable(reason);
            writeln!(
                out,
                "  {NOTABLE}{label}{NOTABLE:#}: {moves} from move {number}: {reason}"
            )?;
        }
    }
    writeln!(out)
}

fn reached_ending(review: &Review) -> bool {
    review.reviewed > 0 || !review.unreviewed.is_empty()
}

/// `Game 3: White - Black, Event, Date, 1-0`
fn heading(review: &Review) -> String {
    let players = review.white.or(review.black).map(|_| {
        let [white, black] = [review.white, review.black].map(|name| name.unwrap_or("?"));
        format!("{white} - {black}")
    });
    let date = review.date.map(|date| date.trim_end_matches(['?', '.']));
    let details = [players.as_deref(), review.event, date, review.result];
    let details: Vec<&str> = details.into_iter().flatten().collect();
    let colon = if details.is_empty() { "" } else { ": " };
    format!("Game {}{colon}{}", review.game, details.join(", "))
}

fn write_mistake(out: &mut impl Write, mistake: &Finding, rule: Rule) -> io::Result<()> {
    let (harm, mark) = (mistake.kind, mistake.kind.glyph());
    let style = if harm.changes_result() { BAD } else { NOTABLE };
    let played = format!("{} {}{mark}", mistake.number, mistake.san);
    let prospect = |Worth { outlook, .. }: &Worth| match outlook::is_drawn_by_clock(outlook) {
        true => format!("draw by {}", outlook::rule_name(rule)),
        false => outlook::prospect(outlook),
    };
    let [before, after] = [&mistake.before, &mistake.after].map(prospect);
    let best = show::alternatives(&mistake.best);
    writeln!(
        out,
        "  {style}{played:<14}{style:#} {harm} ({after}); right was {best} ({before})"
    )?;
    if harm.changes_result() {
        writeln!(out, "  {:14} {DIM}{}{DIM:#}", "", mistake.fen)?;
    }
    Ok(())
}

#[derive(Default)]
pub struct Totals {
    games: u64,
    endings: u64,
    reviewed: u64,
    unreviewed: u64,
    unchecked: u64,
    thrown: u64,
    lengthened: u64,
}

impl Totals {
    pub fn add(&mut self, review: &Review) {
        self.games += 1;
        self.endings += u64::from(reached_ending(review));
        self.reviewed += review.reviewed;
        self.unreviewed += review.unreviewed.iter().map(|gap| gap.moves).sum::<u64>();
        self.unchecked += review.unchecked.iter().map(|gap| gap.moves).sum::<u64>();
        for mistake in &review.mistakes {
            match mistake.kind.changes_result() {
                true => self.thrown += 1,
                false => self.lengthened += 1,
            }
        }
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let (games, endings) = (counted(self.games, "game"), words::count(self.endings));
        write!(out, "{games}, {endings} with moves within the tables")?;
        if self.endings > 0 {
            write!(
                out,
                "; {} reviewed: {} changed the result, {} lengthened the mate",
                counted(self.reviewed, "move"),
                words::count(self.thrown),
                words::count(self.lengthened),
            )?;
        }
        if self.unchecked > 0 {
            write!(
                out,
                "; the rule was not checked for {}",
                words::count(self.unchecked)
            )?;
        }
        if self.unreviewed > 0 {
            write!(out, "; {} not reviewed", words::count(self.unreviewed))?;
        }
        writeln!(out)
    }
}
