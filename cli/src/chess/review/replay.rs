//! Plays through one game and judges each move of its ending.

use anyhow::{Context, Result, bail};
use fourmen_engine::chess::{MAX_MEN, Value};
use serde::Serialize;

use crate::chess::game::{self, Game, INITIAL_FEN};
use crate::chess::input::{Entry, PgnGame, quote};
use crate::chess::oracle::{Missing, Oracle};
use crate::chess::show;
use crate::chess::verdict::{self, Category};
use crate::exit::{self, Status};

const NULL_MOVES: [&str; 2] = ["--", "Z0"];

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
    pub mistakes: Vec<Mistake>,
    pub unreviewed: Vec<Gap>,
    /// Why the game could not be followed to its end.
    pub error: Option<String>,
    #[serde(skip)]
    pub status: Status,
}

#[derive(Serialize)]
pub struct Mistake {
    /// Such as `61...`.
    pub number: String,
    pub san: String,
    pub uci: String,
    /// The position before the move.
    pub fen: String,
    pub kind: Kind,
    /// For the side that moved, with best play and with the move played.
    pub before: Worth,
    pub after: Worth,
    pub best: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    ThrewWin,
    ThrewDraw,
    LengthenedMate,
}

#[derive(Serialize)]
pub struct Worth {
    category: Category,
    dtm: i32,
    #[serde(skip)]
    pub value: Value,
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
        if let Some((line, flaw)) = pgn.flaw {
            bail!("line {line}: {flaw}");
        }
        let mut game = start(pgn)?;
        // Annotators append threats to a main line after a null move; nobody played those.
        let played = pgn
            .moves
            .iter()
            .take_while(|(_, text)| !NULL_MOVES.contains(&text.as_str()));
        for (line, text) in played {
            let number = game.counters.label(game.turn());
            let before = (game.men() <= MAX_MEN).then(|| game.entry()).transpose()?;
            let could_castle = game.has_castling_rights();
            game.play(text)
                .with_context(|| format!("line {line}, move {}", number.trim_end_matches('.')))?;
            match before {
                None => {}
                Some(_) if could_castle => self.skip(number, "the tables leave out castling"),
                Some(entry) => match self.judge(&number, &entry, text, oracle) {
                    Err(error) if error.is::<Missing>() => self.skip(number, &error.to_string()),
                    judged => judged?,
                },
            }
        }
        Ok(())
    }

    fn judge(&mut self, number: &str, entry: &Entry, text: &str, oracle: &Oracle) -> Result<()> {
        if !entry.position.is_dead() {
            self.mistakes.extend(mistake(number, entry, text, oracle)?);
        }
        self.reviewed += 1;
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

fn start(pgn: &PgnGame) -> Result<Game> {
    const STANDARD: [&str; 7] = [
        "standard",
        "chess",
        "normal",
        "fromposition",
        "chess960",
        "fischerandom",
        "fischerrandom",
    ];
    if let Some(variant) = pgn.tag("Variant")
        && !STANDARD.contains(&variant.to_lowercase().replace(' ', "").as_str())
    {
        bail!("it is a game of {}, not standard chess", quote(variant));
    }
    let fen = pgn.tag("FEN").unwrap_or(INITIAL_FEN);
    Ok(Game::new(&fen.parse().context("its FEN tag")?))
}

fn mistake(number: &str, entry: &Entry, text: &str, oracle: &Oracle) -> Result<Option<Mistake>> {
    let position = &entry.position;
    let analysis = oracle.analyse(position)?;
    let mv = game::find_move(position, text)?;
    let (before, after) = (analysis.value, verdict::worth_of(&analysis, mv)?);
    let kind = match (before, after) {
        (Value::Win(_), Value::Draw | Value::Loss(_)) => Kind::ThrewWin,
        (Value::Win(_), Value::Win(_)) if after < before => Kind::LengthenedMate,
        (Value::Draw, Value::Loss(_)) => Kind::ThrewDraw,
        _ => return Ok(None),
    };
    Ok(Some(Mistake {
        number: number.to_owned(),
        san: position.san(mv),
        uci: mv.to_string(),
        fen: entry.fen(),
        kind,
        before: Worth::new(before),
        after: Worth::new(after),
        best: show::sans(position, verdict::best_moves(&analysis)),
    }))
}

impl Worth {
    fn new(value: Value) -> Self {
        Self {
            category: Category::of(value),
            dtm: value.dtm(),
            value,
        }
    }
}
