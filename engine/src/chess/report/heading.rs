//! What names a game or a study in a report.

use fourmen_text::input::PgnGame;
use serde::Serialize;

/// Where a game is, and the tags that tell it from others.
#[derive(Debug, Serialize)]
pub struct Heading {
    /// The name of its file.
    pub file: String,
    /// Its place there, from 1.
    pub game: u64,
    pub(crate) white: Option<String>,
    pub(crate) black: Option<String>,
    event: Option<String>,
    date: Option<String>,
    result: Option<String>,
}

impl Heading {
    /// Of the game at the place `number` in a `file`.
    pub fn new(file: &str, number: u64, game: &PgnGame) -> Heading {
        Heading {
            file: file.into(),
            game: number,
            white: game.tag("White"),
            black: game.tag("Black"),
            event: game.tag("Event"),
            date: game.tag("Date"),
            result: game.tag("Result"),
        }
    }

    /// `Game 3: White - Black, Event, Date, 1-0`
    pub fn title(&self, noun: &str) -> String {
        let names = [&self.white, &self.black].map(Option::as_deref);
        let players = names[0]
            .or(names[1])
            .map(|_| names.map(|name| name.unwrap_or("?")).join(" - "));
        let date = self
            .date
            .as_deref()
            .map(|date| date.trim_end_matches(['?', '.']));
        let details = [
            players.as_deref(),
            self.event.as_deref(),
            date,
            self.result.as_deref(),
        ];
        let details: Vec<&str> = details.into_iter().flatten().collect();
        let colon = if details.is_empty() { "" } else { ": " };
        format!("{noun} {}{colon}{}", self.game, details.join(", "))
    }
}
