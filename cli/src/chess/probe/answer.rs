//! An answer as people read it: a page, or a line.

use std::io::{self, Write};

use anstyle::Style;
use fourmen_console::diagram::diagram;
use fourmen_console::oracle::Limits;
use fourmen_console::terminal::{BAD, BOLD, DIM, GOOD, NOTABLE};
use fourmen_engine::chess::{Dtz, Outlook, Ranking, RatedMove, Source, Wdl, mate_in_words};

/// The diagram, with the result beside it.
pub fn write_verdict(out: &mut impl Write, ranking: &Ranking) -> io::Result<()> {
    let (position, value, style) = (&ranking.position, &ranking.value, style_of(&ranking.value));
    let mut caption = vec![
        format!("{BOLD}{} to move{BOLD:#}", position.turn()),
        format!("{style}{}{style:#}", value.describe(position)),
    ];
    caption.extend(details(ranking).into_iter().flatten());
    let (material, board) = (position.material(), position.board());
    let is_proof = value.source == Source::Proof;
    if let Some(best) = best_move(ranking).filter(|_| is_proof && value.at_least > Wdl::Loss) {
        let effect = if value.at_least == Wdl::Win {
            "wins"
        } else {
            "does not lose"
        };
        caption.push(format!("{best} {effect}"));
    }
    let source = match value.source {
        Source::Proof if value.category().is_some() => ", by a proof",
        Source::Syzygy => ", from Syzygy's files",
        _ => "",
    };
    caption.push(format!("{DIM}{material} on {board}{source}{DIM:#}"));
    diagram(out, position, &caption)
}

/// The moves, grouped by what they lead to.
pub fn write_moves(out: &mut impl Write, ranking: &Ranking, with_dtz: bool) -> io::Result<()> {
    let position = &ranking.position;
    let mut groups: Vec<(String, Style, Vec<String>)> = Vec::new();
    for rated in &ranking.moves {
        let (mut heading, san) = (rated.worth.prospect(), position.san(rated.mv));
        if let Some(plies) = rated
            .worth
            .dtz
            .and_then(Dtz::plies)
            .filter(|_| with_dtz && !heading.contains("dtz"))
        {
            heading += &format!(", dtz {}", plies.0);
        }
        match groups.iter_mut().find(|group| group.0 == heading) {
            Some(group) => group.2.push(san),
            None => groups.push((heading, style_of(&rated.worth), vec![san])),
        }
    }
    if !groups.is_empty() {
        writeln!(out)?;
    }
    let width = groups
        .iter()
        .map(|group| group.0.len())
        .fold(13, usize::max);
    for (heading, style, moves) in &groups {
        let mut heading = heading.as_str();
        for row in moves.chunks(10) {
            writeln!(out, "  {style}{heading:<width$}{style:#} {}", row.join(" "))?;
            heading = "";
        }
    }
    let has = |word| groups.iter().any(|group| group.0.contains(word));
    let open = match (ranking.obstacle, ranking.value.category()) {
        (Some(obstacle), Some(_)) => {
            Some(format!("for some moves {}", Limits::FLAGS.advise(obstacle)))
        }
        (None, _) if has("unknown") => {
            Some("unknown: the mate may not come in time; --fifty finds out".into())
        }
        _ => None,
    };
    let dtz = has("dtz").then(|| "dtz: plies to the next capture, pawn move or mate".into());
    let rounded =
        has(" or ").then(|| "Syzygy's files round these; --fifty finds the exact ones".into());
    let late = has("if in time")
        .then(|| "if in time: it is not known whether the clock runs out first".into());
    [dtz, rounded, late, open]
        .into_iter()
        .flatten()
        .try_for_each(|note| writeln!(out, "\n  {DIM}{note}{DIM:#}"))
}

/// There is none where nothing is known of the first.
fn best_move(ranking: &Ranking) -> Option<String> {
    let is_known = |it: &&RatedMove| ranking.value.category().is_some() || it.worth.is_of_use();
    (ranking.moves.first().filter(is_known)).map(|best| ranking.position.san(best.mv))
}

/// The FEN, its value and a best move, with tabs between; then perhaps the distance to zeroing.
pub fn write_line(out: &mut impl Write, ranking: &Ranking, with_dtz: bool) -> io::Result<()> {
    let (position, value) = (&ranking.position, &ranking.value);
    let best = best_move(ranking);
    let (fen, verdict) = (position.fen(ranking.counters), value.describe(position));
    write!(out, "{fen}\t{verdict}\t{}", best.as_deref().unwrap_or("-"))?;
    match value.dtz.filter(|_| with_dtz) {
        Some(dtz) => writeln!(out, "\t{}", dtz.signed()),
        None => writeln!(out),
    }
}

/// What the verdict leaves unsaid: the distance to zeroing, and the mate that the rule spoils.
fn details(ranking: &Ranking) -> [Option<String>; 2] {
    let (position, value) = (&ranking.position, &ranking.value);
    let distance = value
        .zeroing_in_words()
        .filter(|_| !position.is_checkmate());
    let zeroing = distance.zip(value.rule).map(|(plies, rule)| {
        let unit = if plies == "1" { "ply" } else { "plies" };
        let left = rule.plies_left(ranking.counters.clock);
        format!("Distance to zeroing: {plies} {unit}, and the clock leaves {left}")
    });
    let is_spoilt = value.sure_mate().is_none() && value.category().is_some();
    let mate = value
        .mate
        .filter(|_| is_spoilt)
        .map(|it| mate_in_words(position, it));
    [zeroing, mate.map(|it| format!("Without the rule {it}"))]
}

fn style_of(value: &Outlook) -> Style {
    match value.result() {
        Some(Wdl::Win) => GOOD,
        Some(Wdl::Loss) => BAD,
        _ => NOTABLE,
    }
}
