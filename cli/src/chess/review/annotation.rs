//! `--pgn`: a game written back with its mistakes marked.

use anyhow::Result;
use fourmen_engine::chess::input::{PgnGame, Token};
use fourmen_engine::chess::output::Pgn;
use fourmen_engine::chess::{Category, Mistake};

use super::page;
use super::replay::{Finding, Review};
use crate::chess::oracle::Oracle;

pub fn annotated(game: &PgnGame, review: &Review, oracle: &Oracle) -> Result<String> {
    let (mut pgn, mut mistakes) = (Pgn::like(game), review.mistakes.iter().peekable());
    let (mut ply, mut depth) = (0, 0);
    let is_note = |token: &Token| matches!(token, Token::Glyph(_) | Token::Comment(_));
    for noted in game.tokens().chunk_by(|_, (_, next)| is_note(next)) {
        let token = &noted[0].1;
        let notes = Vec::from_iter(noted[1..].iter().map(|(_, note)| note));
        let mut mistake = None;
        match token {
            Token::Open => depth += 1,
            Token::Close => depth -= 1,
            Token::Move(_) if depth == 0 => {
                mistake = mistakes.next_if(|mistake| mistake.ply == ply);
                ply += 1;
            }
            _ => {}
        }
        pgn.add(token);
        match mistake {
            Some(mistake) => mark(&mut pgn, &notes, mistake, review, oracle)?,
            None => notes.into_iter().for_each(|note| pgn.add(note)),
        }
    }
    // The standard has no way to write a forfeit or an adjournment.
    if let (None, Some(result)) = (game.result(), game.tag("Result")) {
        pgn.comment(&format!("Result: {result}"));
    }
    Ok(pgn.finish(game.result().unwrap_or("*")))
}

/// Writes the `notes` that the move has, and ours. A game that is reviewed again gains nothing twice.
fn mark(
    pgn: &mut Pgn,
    notes: &[&Token],
    mistake: &Finding,
    review: &Review,
    oracle: &Oracle,
) -> Result<()> {
    let number = match mistake.kind {
        Mistake::LengthenedMate => Pgn::DUBIOUS,
        _ => Pgn::BLUNDER,
    };
    let remark = format!("{} {}.", mistake.san, page::remark(mistake, review));
    let (glyph, remark) = (Token::Glyph(number), Token::Comment(remark));
    let is_new = !notes.contains(&&remark);
    let mut notes = notes.to_vec();
    for ours in [&glyph, &remark] {
        if !notes.contains(&ours) {
            notes.push(ours);
        }
    }
    notes.sort_by_key(|note| matches!(note, Token::Comment(_)));
    notes.into_iter().for_each(|note| pgn.add(note));
    if is_new {
        pgn.open_variation();
        play_right_line(pgn, mistake, review, oracle)?;
        pgn.close_variation();
    }
    Ok(())
}

/// Best play to mate from before the mistake, or the one move that holds a draw.
pub fn play_right_line(
    pgn: &mut Pgn,
    mistake: &Finding,
    review: &Review,
    oracle: &Oracle,
) -> Result<()> {
    let mut line = oracle.with(|tablebase| tablebase.best_line(&mistake.game, review.fifty))?;
    if mistake.before.outlook.category.result() != Category::Win {
        line.truncate(1);
    }
    match line[..] {
        [] => pgn.play(&mistake.best[0]),
        _ => pgn.play_line(&line),
    }
    Ok(())
}
