//! A review as people read it.

use std::io::{self, Write};

use super::replay::{Finding, Review};
use crate::chess::outlook::{self, Worth};
use crate::chess::show;
use crate::terminal::{BAD, DIM, GOOD, NOTABLE};
use crate::words::counted;

/// Writes a game that reached an ending; the others are only counted.
pub fn write_game(out: &mut impl Write, review: &Review, with_file: bool) -> io::Result<()> {
    if !review.reached_ending() {
        return Ok(());
    }
    writeln!(out, "{}", review.heading.line("Game", with_file))?;
    for mistake in &review.mistakes {
        let style = if mistake.kind.changes_result() {
            BAD
        } else {
            NOTABLE
        };
        writeln!(
            out,
            "  {style}{:<14}{style:#} {}",
            played(mistake),
            remark(mistake, review)
        )?;
        if mistake.kind.changes_result() {
            writeln!(out, "  {:14} {DIM}{}{DIM:#}", "", mistake.fen)?;
        }
    }
    if review.mistakes.is_empty() && review.reviewed > 0 {
        let moves = counted(review.reviewed, "move");
        writeln!(out, "  {GOOD}no mistake{GOOD:#} in {moves}")?;
    }
    review.unreviewed.write(out, "not reviewed")?;
    review.unchecked.write(out, "judged by pure mates")?;
    writeln!(out)
}

/// `61. Qc6??`
pub fn played(mistake: &Finding) -> String {
    format!("{} {}{}", mistake.number, mistake.san, mistake.kind.glyph())
}

/// `threw away the win (draw); right was Ka6 or Qa4 (mate in 2)`
pub fn remark(mistake: &Finding, review: &Review) -> String {
    let rule = review.fifty.rule().unwrap_or_default();
    let prospect = |Worth { outlook, .. }: &Worth| match outlook::is_drawn_by_clock(outlook) {
        true => format!("draw by {}", outlook::rule_name(rule)),
        false => outlook::prospect(outlook),
    };
    let [before, after] = [&mistake.before, &mistake.after].map(prospect);
    let best = show::alternatives(&mistake.best);
    format!("{} ({after}); right was {best} ({before})", mistake.kind)
}
