//! Plays through one game and judges each move of its ending.

use anyhow::{Context, Result};
use fourmen_engine::chess::input::PgnGame;
use fourmen_engine::chess::{Basis, FiftyMoves, Game, MAX_MEN, Mistake};
use serde::Serialize;

use crate::chess::caveats;
use crate::chess::oracle::{Missing, Oracle};
use crate::chess::outlook::Worth;
use crate::exit::{self, Status};

#[derive(Serialize)]
pub struct Review<'a> {
    pub file: &'a str,
    /// The game's place in its file, from 1.
    pub game: u64,
    pub white: Option<&'a str>,
    pub black: Option<&'a str>,
    pub event: Option<&'a str>,
    pub date: Option<&'a str>,
    pub result: Option<&'a str>,
    /// How many moves were judged, each side's counted apart.
    pub reviewed: u64,
    pub mistakes: Vec<Finding>,
    pub unreviewed: Vec<Gap>,
    /// Of the moves judged, those that went by pure mates for want of a table.
    pub unchecked: Vec<Gap>,
    /// Why the game could not be followed to its end.
    pub error: Option<String>,
    #[serde(skip)]
    pub status: Status,
    #[serde(skip)]
    pub fifty: FiftyMoves,
}

#[derive(Serialize)]
pub struct Finding {
    /// Such as `61...`.
    pub number: String,
    pub san: String,
    pub uci: String,
    /// The position before the move.
    pub fen: String,
    pub kind: Mistake,
    /// For the side that moved, with best play and with the move played.
    pub before: Worth,
    pub after: Worth,
    pub best: Vec<String>,
}

/// A run of moves with few enough men that could not be judged, or not in full.
#[derive(Serialize)]
pub struct Gap {
    /// The first move's number.
    pub number: String,
    pub moves: u64,
    pub reason: String,
}

pub fn review<'a>(
    file: &'a str,
    number: u64,
    game: &'a PgnGame,
    oracle: &Oracle,
    fifty: FiftyMoves,
) -> Review<'a> {
    let mut review = Review {
        file,
        game: number,
        white: game.tag("White"),
        black: game.tag("Black"),
        event: game.tag("Event"),
        date: game.tag("Date"),
        result: game.tag("Result"),
        reviewed: 0,
        mistakes: Vec::new(),
        unreviewed: Vec::new(),
        unchecked: Vec::new(),
        fifty,
        error: None,
        status: Status::Success,
    };
    if let Err(error) = review.follow(game, oracle) {
        review.error = Some(format!("{error:#}"));
        review.status = exit::status_of(&error);
    }
    review
}

impl Review<'_> {
    fn follow(&mut self, pgn: &PgnGame, oracle: &Oracle) -> Result<()> {
        let mut game = pgn.start()?;
        for (line, text) in pgn.moves() {
            let before = game.clone();
            let number = || before.counters().label(before.position().turn());
            game.play(text)
                .with_context(|| format!("line {line}, move {}", number().trim_end_matches('.')))?;
            // Few people have the tables of six men, so their lack is not worth a remark.
            let men = before.position().material().men();
            if men > MAX_MEN || men > 5 && !oracle.has_stored(before.position(), self.fifty) {
                continue;
            }
            if before.has_castling_rights() {
                extend(
                    &mut self.unreviewed,
                    number(),
                    "the tables leave out castling",
                );
                continue;
            }
            match self.judge(&before, text, oracle) {
                Err(error) if error.is::<Missing>() => {
                    extend(&mut self.unreviewed, number(), &error.to_string());
                }
                judged => judged.map(|()| self.reviewed += 1)?,
            }
        }
        Ok(())
    }

    fn judge(&mut self, game: &Game, text: &str, oracle: &Oracle) -> Result<()> {
        let position = game.position();
        if position.is_dead() {
            return Ok(());
        }
        let (mv, number) = (
            position.parse_move(text)?,
            game.counters().label(position.turn()),
        );
        let verdict = oracle.with(|tablebase| tablebase.judge(game, mv, self.fifty))?;
        if let Some(rule) = self.fifty.rule().filter(|_| !verdict.is_checked()) {
            let unchecked = match verdict.before.basis {
                Basis::Unchecked => *position,
                _ => position.play(mv),
            };
            let reason = caveats::not_checked(&unchecked, rule, oracle)?;
            extend(&mut self.unchecked, number.clone(), &reason);
        }
        self.mistakes.extend(verdict.mistake.map(|kind| Finding {
            number,
            san: position.san(mv),
            uci: mv.to_string(),
            fen: position.fen(game.counters()),
            kind,
            before: verdict.before.into(),
            after: verdict.worth.into(),
            best: verdict.best.iter().map(|&mv| position.san(mv)).collect(),
        }));
        Ok(())
    }
}

/// Adds a move to the last gap if that has the same reason.
fn extend(gaps: &mut Vec<Gap>, number: String, reason: &str) {
    match gaps.last_mut() {
        Some(gap) if gap.reason == reason => gap.moves += 1,
        _ => gaps.push(Gap {
            number,
            moves: 1,
            reason: reason.to_owned(),
        }),
    }
}
