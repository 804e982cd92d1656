//! Plays through one game and judges each move of its ending.

use anyhow::{Context, Result};
use fourmen_engine::chess::input::PgnGame;
use fourmen_engine::chess::{Basis, Color, FiftyMoves, Game, MAX_MEN, Material, Mistake, Move};
use serde::Serialize;

use super::scope::Scope;
use crate::chess::caveats;
use crate::chess::gap::{Gaps, NO_CASTLING};
use crate::chess::heading::Heading;
use crate::chess::oracle::{Missing, Oracle};
use crate::chess::outlook::Worth;
use crate::exit::{self, Status};

#[derive(Serialize)]
pub struct Review {
    #[serde(flatten)]
    pub heading: Heading,
    /// How many moves were judged, each side's counted apart.
    pub reviewed: u64,
    pub mistakes: Vec<Finding>,
    /// The moves with few enough men that could not be judged.
    pub unreviewed: Gaps,
    /// Of the moves judged, those that went by pure mates for want of a table.
    pub unchecked: Gaps,
    /// Why the game could not be followed to its end.
    pub error: Option<String>,
    #[serde(skip)]
    pub status: Status,
    #[serde(skip)]
    pub fifty: FiftyMoves,
    /// Each move that was judged: whose it was, in which ending, and what was wrong with it.
    #[serde(skip)]
    pub judged: Vec<(Color, Material, Option<Mistake>)>,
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
    /// The move's place in the main line, from 0, and the game before it.
    #[serde(skip)]
    pub ply: usize,
    #[serde(skip)]
    pub game: Game,
}

impl Review {
    /// `None` if the game is between other players.
    pub fn of(heading: Heading, game: &PgnGame, scope: &Scope, oracle: &Oracle) -> Option<Review> {
        let mut review = Review {
            heading,
            reviewed: 0,
            mistakes: Vec::new(),
            unreviewed: Gaps::default(),
            unchecked: Gaps::default(),
            error: None,
            status: Status::Success,
            fifty: scope.fifty,
            judged: Vec::new(),
        };
        let sides = Color::ALL
            .into_iter()
            .filter(|&side| scope.has_player(review.player(side)));
        let sides = Vec::from_iter(sides);
        if sides.is_empty() {
            return None;
        }
        if let Err(error) = review.follow(game, &sides, scope, oracle) {
            review.error = Some(format!("{error:#}"));
            review.status = exit::status_of(&error);
        }
        Some(review)
    }

    pub fn player(&self, side: Color) -> Option<&str> {
        match side {
            Color::White => self.heading.white.as_deref(),
            Color::Black => self.heading.black.as_deref(),
        }
    }

    pub fn reached_ending(&self) -> bool {
        self.reviewed + self.unreviewed.moves() > 0
    }

    fn follow(
        &mut self,
        pgn: &PgnGame,
        sides: &[Color],
        scope: &Scope,
        oracle: &Oracle,
    ) -> Result<()> {
        let mut game = pgn.start()?;
        for (ply, (line, text)) in pgn.moves().enumerate() {
            let before = game.clone();
            let position = before.position();
            let number = || before.counters().label(position.turn());
            game.play(text)
                .with_context(|| format!("line {line}, move {}", number().trim_end_matches('.')))?;
            // Few people have the tables of six men, so their lack is not worth a remark.
            let men = position.material().men();
            let is_too_large =
                men > MAX_MEN || men > scope.men && !oracle.has_stored(position, self.fifty);
            if is_too_large || !sides.contains(&position.turn()) {
                continue;
            }
            if before.has_castling_rights() {
                self.unreviewed.add(number(), NO_CASTLING);
                continue;
            }
            let mistake = match position.is_dead() {
                true => Ok(None),
                false => self.judge(ply, &before, position.parse_move(text)?, scope, oracle),
            };
            match mistake {
                Err(error) if error.is::<Missing>() => {
                    self.unreviewed.add(number(), &error.to_string())
                }
                mistake => {
                    self.judged
                        .push((position.turn(), position.material().canonical(), mistake?));
                    self.reviewed += 1;
                }
            }
        }
        Ok(())
    }

    fn judge(
        &mut self,
        ply: usize,
        game: &Game,
        mv: Move,
        scope: &Scope,
        oracle: &Oracle,
    ) -> Result<Option<Mistake>> {
        let position = game.position();
        let number = game.counters().label(position.turn());
        let verdict = oracle.with(|tablebase| tablebase.judge(game, mv, self.fifty))?;
        if let Some(rule) = self.fifty.rule().filter(|_| !verdict.is_checked()) {
            let unchecked = match verdict.before.basis {
                Basis::Unchecked => *position,
                _ => position.play(mv),
            };
            let reason = caveats::not_checked(&unchecked, rule, oracle)?;
            self.unchecked.add(number.clone(), &reason);
        }
        let mistake = scope.mistake_in(&verdict);
        self.mistakes.extend(mistake.map(|kind| Finding {
            number,
            san: position.san(mv),
            uci: mv.to_string(),
            fen: position.fen(game.counters()),
            kind,
            before: verdict.before.into(),
            after: verdict.worth.into(),
            best: verdict.best.iter().map(|&mv| position.san(mv)).collect(),
            ply,
            game: game.clone(),
        }));
        Ok(mistake)
    }
}
