//! Plays through one game and judges each move of its ending.

use anyhow::{Context, Result};
use fourmen_engine::chess::input::PgnGame;
use fourmen_engine::chess::{Game, MAX_MEN, Mistake, Value};
use serde::Serialize;

use crate::chess::oracle::{Missing, Oracle};
use crate::chess::show;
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
    /// Why the game could not be followed to its end.
    pub error: Option<String>,
    #[serde(skip)]
    pub status: Status,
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
    pub before: Value,
    pub after: Value,
    pub best: Vec<String>,
}

/// A run of moves with few enough men that could not be judged.
#[derive(Serialize)]
pub struct Gap {
    /// The first move's number.
    pub number: String,
    pub moves: u64,
    pub reason: String,
}

pub fn review<'a>(file: &'a str, number: u64, game: &'a PgnGame, oracle: &Oracle) -> Review<'a> {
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
            if before.position().material().men() > MAX_MEN {
                continue;
            }
            if before.has_castling_rights() {
                self.skip(number(), "the tables leave out castling");
                continue;
            }
            match judge(&before, text, oracle) {
                Err(error) if error.is::<Missing>() => self.skip(number(), &error.to_string()),
                finding => {
                    self.mistakes.extend(finding?);
                    self.reviewed += 1;
                }
            }
        }
        Ok(())
    }

    fn skip(&mut self, number: String, reason: &str) {
        match self.unreviewed.last_mut() {
            Some(gap) if gap.reason == reason => gap.moves += 1,
            _ => self.unreviewed.push(Gap {
                number,
                moves: 1,
                reason: reason.to_owned(),
            }),
        }
    }
}

fn judge(game: &Game, text: &str, oracle: &Oracle) -> Result<Option<Finding>> {
    let position = game.position();
    if position.is_dead() {
        return Ok(None);
    }
    let (analysis, mv) = (oracle.analyse(position)?, position.parse_move(text)?);
    let verdict = analysis.verdict(mv)?;
    Ok(verdict.mistake.map(|kind| Finding {
        number: game.counters().label(position.turn()),
        san: position.san(mv),
        uci: mv.to_string(),
        fen: position.fen(game.counters()),
        kind,
        before: analysis.value,
        after: verdict.worth,
        best: show::sans(position, analysis.best_moves()),
    }))
}
