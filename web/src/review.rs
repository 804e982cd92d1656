//! The games of a PGN file, and the review of one.

use fourmen_engine::chess::input::{PgnFile, PgnGame};
use fourmen_engine::chess::report::{Gap, Heading};
use fourmen_engine::chess::review::{Finding, Review, Scope};
use fourmen_engine::chess::{Error, Tablebase};
use serde_json::{Value as Json, json};

use crate::answer::{shortfall, worth};
use crate::line::scene;
use crate::protocol::{Fallible, Reply};

/// The title of each game.
pub fn games(name: &str, file: &[u8]) -> Reply {
    let (mut games, mut titles) = (PgnFile::new(name, file)?, Vec::new());
    while let Some(game) = games.next_game()? {
        titles.push(Heading::new(name, titles.len() as u64 + 1, &game).title("Game"));
    }
    match titles.is_empty() {
        true => Err(format!("{name} holds no game").into()),
        false => Ok(titles.into()),
    }
}

/// `number` counts the games from 1.
pub fn review(tablebase: &Tablebase, name: &str, file: &[u8], number: u64) -> Reply {
    let (mut games, mut game) = (PgnFile::new(name, file)?, None);
    for _ in 0..number {
        game = games.next_game()?;
    }
    let game = game.ok_or_else(|| format!("{name} has no game {number}"))?;
    let heading = Heading::new(name, number, &game);
    let review = tablebase.review(heading, &game, &Scope::default());
    let review = review.expect("the scope has everybody");
    let gaps = match &review.unproved {
        Some(stop) => vec![gap(stop, "back")],
        None => Vec::from_iter(
            (review.unreviewed.0.iter().chain(&review.unchecked.0)).map(|it| gap(it, "on")),
        ),
    };
    Ok(json!({
        "steps": steps(&game, &review)?,
        "judged": review.reviewed,
        "gaps": gaps,
        "concession": review.concession.as_ref().map(ToString::to_string),
        "flaw": review.error.as_ref().map(ToString::to_string),
        "pgn": review.annotated(&game, tablebase)?,
    }))
}

/// The library's own reason would advise on options that the page does not have.
fn gap(gap: &Gap, direction: &str) -> String {
    let lack = gap.missing.map(|key| shortfall(&Error::MissingTable(key)));
    let (number, reason) = (
        gap.number.trim_end_matches('.'),
        lack.unwrap_or(gap.reason.clone()),
    );
    format!("from move {number} {direction}: {reason}")
}

/// The start, and the position after each move that can be followed.
fn steps(pgn: &PgnGame, review: &Review) -> Fallible<Vec<Json>> {
    let mut game = pgn.start()?;
    let mut steps = vec![scene(&game, None)];
    for (_, text) in pgn.moves() {
        let (before, number) = (*game.position(), game.label());
        let Ok(mv) = game.play(text) else { break };
        let mut step = scene(&game, Some(mv));
        (step["number"], step["san"]) = (number.into(), before.san(mv).into());
        steps.push(step);
    }
    for judged in &review.judged {
        steps[judged.ply]["worth"] = worth(&judged.before);
        steps[judged.ply + 1]["worth"] = worth(&judged.after);
    }
    for finding in &review.mistakes {
        steps[finding.ply + 1]["mistake"] = mistake(finding);
    }
    Ok(steps)
}

fn mistake(finding: &Finding) -> Json {
    json!({
        "glyph": finding.kind.glyph(),
        "changes_result": finding.kind.changes_result(),
        "remark": finding.remark(),
        "why": finding.why.as_ref().map(|it| &it.text),
    })
}
