//! A game written back with its mistakes marked.

use fourmen_rules::Error;
use fourmen_text::input::{PgnGame, Token};
use fourmen_text::output::Pgn;

use super::{Finding, Review};
use crate::chess::answer::Mistake;
use crate::chess::tablebase::Tablebase;

impl Review {
    /// The `game` that was reviewed as PGN, with a glyph, a comment, the right line and the refutation at each
    /// mistake.
    pub fn annotated(&self, game: &PgnGame, tablebase: &Tablebase) -> Result<String, Error> {
        let (mut pgn, mut mistakes) = (Pgn::like(game), self.mistakes.iter().peekable());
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
                Some(mistake) => mistake.mark(&mut pgn, &notes, tablebase)?,
                None => notes.into_iter().for_each(|note| pgn.add(note)),
            }
        }
        if let Some(concession) = &self.concession {
            let remark = Token::Comment(format!("{concession}."));
            if !game.tokens().iter().any(|it| it.1 == remark) {
                pgn.add(&remark);
            }
        }
        // The standard has no way to write a forfeit or an adjournment.
        if let (None, Some(result)) = (game.result(), game.tag("Result")) {
            pgn.comment(&format!("Result: {result}"));
        }
        Ok(pgn.finish(game.result().unwrap_or("*")))
    }
}

impl Finding {
    /// Writes the `notes` that the move has, and ours. A game that is reviewed again gains nothing twice.
    fn mark(&self, pgn: &mut Pgn, notes: &[&Token], tablebase: &Tablebase) -> Result<(), Error> {
        let number = match self.kind {
            Mistake::LengthenedMate => Pgn::DUBIOUS,
            _ => Pgn::BLUNDER,
        };
        let remark = format!("{} {}.", self.san, self.remark());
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
            self.exercise.play_solution(pgn, tablebase)?;
            pgn.close_variation();
            if let Some(why) = &self.why {
                pgn.open_variation();
                pgn.play(&self.uci);
                pgn.play_line(&why.moves);
                pgn.comment(&why.remark);
                pgn.close_variation();
            }
        }
        Ok(())
    }
}
