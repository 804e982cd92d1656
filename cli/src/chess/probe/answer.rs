//! The three forms of an answer: a page, a line, and JSON.

use std::io::{self, Write};

use fourmen_engine::chess::{Answer, Basis, FiftyMoves, Outlook, Ranking};

use crate::chess::{outlook, show};
use crate::terminal::{self, BOLD, DIM};

/// The diagram, and under it the moves, grouped by what they lead to.
pub fn write_page(out: &mut impl Write, ranking: &Ranking) -> io::Result<()> {
    let (position, style) = (&ranking.position, outlook::style(&ranking.outlook));
    let mut caption = vec![
        format!("{BOLD}{} to move{BOLD:#}", position.turn()),
        format!("{style}{}{style:#}", outlook::verdict(ranking)),
    ];
    caption.extend(outlook::details(ranking));
    caption.push(format!(
        "{DIM}{} on {}{DIM:#}",
        position.material(),
        position.board()
    ));
    show::diagram(out, position, &caption)?;
    if ranking.moves.is_empty() {
        return Ok(());
    }
    writeln!(out)?;
    let groups = groups(ranking);
    let width = groups
        .iter()
        .map(|group| group.heading.len())
        .fold(13, usize::max);
    for group in &groups {
        let (style, mut heading) = (outlook::style(&group.worth), group.heading.as_str());
        for row in group.moves.chunks(10) {
            writeln!(out, "  {style}{heading:<width$}{style:#} {}", row.join(" "))?;
            heading = "";
        }
    }
    if groups.iter().any(|group| group.heading.contains("dtz")) {
        writeln!(
            out,
            "\n  {DIM}dtz: plies to the next capture, pawn move or mate{DIM:#}"
        )?;
    }
    if groups
        .iter()
        .any(|group| group.worth.basis == Basis::Unchecked)
    {
        writeln!(
            out,
            "\n  {DIM}*: may not fit the clock; --fifty finds out{DIM:#}"
        )?;
    }
    Ok(())
}

struct Group {
    heading: String,
    worth: Outlook,
    moves: Vec<String>,
}

fn groups(ranking: &Ranking) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for rated in &ranking.moves {
        let (worth, san) = (rated.worth, ranking.position.san(rated.mv));
        let heading = match (ranking.fifty, worth.basis) {
            (FiftyMoves::Measure(_), _) => outlook::measured_prospect(&worth),
            (_, Basis::Unchecked) => outlook::prospect(&worth) + "*",
            _ => outlook::prospect(&worth),
        };
        match groups.iter_mut().find(|group| group.heading == heading) {
            Some(group) => group.moves.push(san),
            None => groups.push(Group {
                heading,
                worth,
                moves: vec![san],
            }),
        }
    }
    groups
}

/// The FEN, its value and a best move, with tabs between; then the distance to zeroing, if that
/// was asked for. The FEN has its counters where the clock matters.
pub fn write_line(out: &mut impl Write, ranking: &Ranking) -> io::Result<()> {
    let (position, dtz) = (&ranking.position, ranking.outlook.dtz);
    let fen = dtz.map_or_else(|| position.to_string(), |_| position.fen(ranking.counters));
    let best = ranking.moves.first().map(|best| position.san(best.mv));
    let verdict = outlook::verdict(ranking);
    write!(out, "{fen}\t{verdict}\t{}", best.as_deref().unwrap_or("-"))?;
    match (ranking.fifty, dtz) {
        (FiftyMoves::Measure(_), Some(dtz)) => writeln!(out, "\t{}", dtz.signed()),
        _ => writeln!(out),
    }
}

pub fn write_json(out: &mut impl Write, ranking: &Ranking) -> io::Result<()> {
    terminal::write_json(out, &Answer::new(ranking))
}
