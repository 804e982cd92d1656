//! A line of play, and all that can be said of it without a table.

use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::output::Pgn;
use fourmen_engine::chess::{Color, Game, Move};
use serde_json::{Value as Json, json};

use crate::protocol::{Fallible, Line, within_limit};

/// A [`Line`] that has been played through.
pub struct Played {
    start: Game,
    moves: Vec<Move>,
    /// After the last move.
    pub game: Game,
    /// The moves as a score sheet has them.
    notation: Vec<String>,
}

impl Played {
    pub fn new(line: &Line) -> Fallible<Played> {
        let start = line.start.parse::<Entry>()?.game();
        within_limit(start.position().material())?;
        let (mut game, mut moves, mut notation) = (start.clone(), Vec::new(), Vec::new());
        for text in &line.moves {
            let (position, label) = (*game.position(), game.label());
            let mv = game.play(text)?;
            notation.push(match position.turn() {
                Color::Black if !moves.is_empty() => position.san(mv),
                _ => format!("{label}\u{a0}{}", position.san(mv)),
            });
            moves.push(mv);
        }
        Ok(Played {
            start,
            moves,
            game,
            notation,
        })
    }

    /// What the page needs to draw the board and the moves so far.
    pub fn setup(&self) -> Json {
        let (position, counters) = (self.game.position(), self.game.counters());
        let board = position.board();
        let men = position
            .pieces()
            .map(|(square, piece)| (square.to_string(), piece.char().to_string()));
        let last = self.moves.last().into_iter();
        let last_squares = last.flat_map(|mv| [mv.from().to_string(), mv.to().to_string()]);
        json!({
            "fen": position.fen(counters),
            "material": position.material().to_string(),
            "board": board.to_string(),
            "width": board.width(),
            "height": board.height(),
            "men": men.collect::<Json>(),
            "turn": if position.turn() == Color::White { "white" } else { "black" },
            "check": position.is_check(),
            "clock": counters.clock,
            "notation": self.notation.join(" "),
            "last": last_squares.collect::<Json>(),
            "occurrences": self.game.occurrences(),
        })
    }

    pub fn pgn(&self, result: &str) -> String {
        let mut pgn = Pgn::new(self.start.clone());
        for mv in &self.moves {
            pgn.play(&mv.to_string());
        }
        pgn.finish(result)
    }
}
