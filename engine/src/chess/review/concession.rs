//! A game that was given up, or given as drawn, against the truth of its last position.

use std::fmt;

use fourmen_rules::{Color, Error, Game, Wdl};
use fourmen_text::input::{PgnGame, Token};
use serde::Serialize;

use super::drills::Exercise;
use super::ending_of;
use crate::chess::answer::{FiftyMoves, Outlook, either};
use crate::chess::tablebase::{Allowance, Extent, Tablebase};

/// Words with which servers and programs say that the players did not choose the result.
const IMPOSED: [&str; 14] = [
    "time",
    "timeout",
    "flag",
    "forfeit",
    "forfeits",
    "abandoned",
    "abandonment",
    "adjudication",
    "adjudicated",
    "infraction",
    "illegal",
    "disconnects",
    "death",
    "emergency",
];

/// The end of a game, if it gave a result away. It displays as in `Black resigned in a drawn position`.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Concession {
    /// How.
    pub kind: ConcessionKind,
    /// Who could have had more.
    pub side: Color,
    /// The number of the move that would have come next, such as `61...`.
    pub number: String,
    /// The last position.
    pub fen: String,
    /// Its ending, as books name it.
    pub ending: String,
    /// Its worth to the side to move.
    pub value: Outlook,
    /// The best moves of that side.
    pub best: Vec<String>,
    #[serde(skip)]
    pub(super) exercise: Exercise,
}

/// It serialises as in `agreed_draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ConcessionKind {
    /// The position was not lost.
    Resigned,
    /// The position was won.
    AgreedDraw,
}

impl Concession {
    /// Of the sides that are wanted, in a game that has come to its `end`.
    pub(super) fn of(
        pgn: &PgnGame,
        end: Game,
        (is_wanted, fifty): ([bool; 2], FiftyMoves),
        (tablebase, allowance): (&Tablebase, &Allowance),
    ) -> Result<Option<Concession>, Error> {
        let position = *end.position();
        let loser = match pgn.result() {
            _ if is_imposed(pgn) || position.is_dead() || !position.can_move() => return Ok(None),
            Some("1-0") => Some(Color::Black),
            Some("0-1") => Some(Color::White),
            Some(_) if !FiftyMoves::default().allows_claim(&end) => None,
            _ => return Ok(None),
        };
        // A game with a winner has gone on.
        let (fifty, allowance) = (fifty.unclaimed(&end), allowance.extent(Extent::Position));
        let Some(mut ranking) = tablebase.rate_at_hand(&end, fifty, &allowance)? else {
            return Ok(None);
        };
        let value = ranking.value;
        let least = |side| {
            if side == position.turn() {
                value.at_least
            } else {
                -value.at_most
            }
        };
        let (kind, side) = match loser {
            Some(side) => (
                ConcessionKind::Resigned,
                Some(side).filter(|&it| least(it) > Wdl::Loss),
            ),
            None => (
                ConcessionKind::AgreedDraw,
                Color::ALL.into_iter().find(|&it| least(it) == Wdl::Win),
            ),
        };
        let Some(side) = side.filter(|&it| is_wanted[it as usize]) else {
            return Ok(None);
        };
        if value.category() == Some(Wdl::Draw) {
            ranking = tablebase.rank_within(&end, fifty, &allowance.extent(Extent::Play))?;
        }
        Ok(Some(Concession {
            kind,
            side,
            number: end.label(),
            fen: end.fen(),
            ending: ending_of(&position),
            value,
            best: ranking.sans(ranking.best_moves()),
            exercise: Exercise::new(end, &ranking, false),
        }))
    }
}

impl fmt::Display for Concession {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (side, position) = (self.side, self.exercise.game.position());
        let deed = match self.kind {
            ConcessionKind::Resigned => "resigned in a position that was not lost",
            ConcessionKind::AgreedDraw => "agreed to a draw in a won position",
        };
        write!(f, "{side} {deed}: {}", self.value.describe(position))?;
        if side == position.turn() {
            write!(f, "; right was {}", either(&self.best))?;
        }
        Ok(())
    }
}

/// By the `Termination` tag, or the comments after the last move.
fn is_imposed(pgn: &PgnGame) -> bool {
    let last_notes = pgn
        .tokens()
        .iter()
        .rev()
        .map_while(|(_, token)| match token {
            Token::Move(_) => None,
            Token::Comment(text) => Some(text.clone()),
            _ => Some(String::new()),
        });
    (pgn.tag("Termination").into_iter().chain(last_notes)).any(|text| {
        let text = text.to_lowercase();
        text.split(|it: char| !it.is_alphabetic())
            .any(|word| IMPOSED.contains(&word))
    })
}
