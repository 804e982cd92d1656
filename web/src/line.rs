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
    is_repeated: bool,
    ignores_castling: bool,
}

impl Played {
    pub fn new(line: &Line) -> Fallible<Played> {
        let entry: Entry = line.start.parse()?;
        within_limit(entry.position.material())?;
        let start = Game::new(entry.position, entry.counters);
        let mut game = start.clone();
        let (mut moves, mut notation, mut earlier) = (Vec::new(), Vec::new(), Vec::new());
        for text in &line.moves {
            let position = *game.position();
            let mv = position.parse_move(text)?;
            let san = position.san(mv);
            notation.push(match position.turn() {
                Color::Black if !moves.is_empty() => san,
                turn => format!("{}\u{a0}{san}", game.counters().label(turn)),
            });
            moves.push(mv);
            earlier.push(position);
            game.play_move(mv)?;
        }
        Ok(Played {
            is_repeated: earlier.contains(game.position()),
            ignores_castling: !entry.castling.is_empty(),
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
            "repeated": self.is_repeated,
            "ignores_castling": self.ignores_castling,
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
