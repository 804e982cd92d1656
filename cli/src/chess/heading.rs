//! What names a game or a study in a report.

use fourmen_engine::chess::input::PgnGame;
use serde::Serialize;

use crate::terminal::{BOLD, printable};

#[derive(Serialize)]
pub struct Heading {
    pub file: String,
    /// The game's place in its file, from 1.
    pub game: u64,
    pub white: Option<String>,
    pub black: Option<String>,
    event: Option<String>,
    date: Option<String>,
    result: Option<String>,
}

impl Heading {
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

    /// The title for a terminal.
    pub fn line(&self, noun: &str, with_file: bool) -> String {
        let file = with_file.then(|| format!("{}: ", printable(&self.file)));
        format!(
            "{}{BOLD}{}{BOLD:#}",
            file.unwrap_or_default(),
            printable(&self.title(noun))
        )
    }
}
