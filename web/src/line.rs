//! A line of play, and all that can be said of it without a table.

use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::output::Pgn;
use fourmen_engine::chess::{Color, FiftyMoves, Game, Move};
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::protocol::{Fallible, Line, extend};

/// A [`Line`] that has been played through.
pub struct Played {
    start: Game,
    moves: Vec<Move>,
    /// After the last move.
    pub game: Game,
    /// The moves as a score sheet has them.
    notation: Vec<String>,
    fifty: FiftyMoves,
}

/// What has ended a game. The page claims every draw that can be claimed.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum End {
    Checkmate,
    Dead,
    Stalemate,
    Repetition,
    Clock,
}

impl Played {
    pub fn new(line: &Line, fifty: FiftyMoves) -> Fallible<Played> {
        let start = line.start.parse::<Entry>()?.game();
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
            fifty,
        })
    }

    pub fn end(&self) -> Option<End> {
        let position = self.game.position();
        Some(match () {
            _ if position.is_checkmate() => End::Checkmate,
            _ if position.is_dead() => End::Dead,
            _ if position.is_stalemate() => End::Stalemate,
            _ if !self.fifty.allows_claim(&self.game) => return None,
            _ if self.game.occurrences() > 2 => End::Repetition,
            _ => End::Clock,
        })
    }

    /// What the page needs to draw the game, and to go on with it.
    pub fn setup(&self) -> Json {
        let (game, position) = (&self.game, self.game.position());
        let (clock, end) = (game.counters().clock, self.end());
        let moves = end.map_or_else(|| position.legal_moves(), |_| Vec::new());
        let mut setup = json!({
            "material": position.material().to_string(),
            "board": position.board().to_string(),
            "clock": clock,
            "plies_left": self.fifty.rule().map(|rule| rule.plies_left(clock)),
            "occurrences": game.occurrences(),
            "end": end,
            "moves": moves.into_iter().map(|mv| described_move(game, mv)).collect::<Json>(),
            "notation": self.notation.join(" "),
            "pgn": self.pgn(),
        });
        extend(&mut setup, scene(game, self.moves.last().copied()));
        setup
    }

    fn pgn(&self) -> String {
        let mut pgn = Pgn::new(self.start.clone());
        for mv in &self.moves {
            pgn.play(&mv.to_string());
        }
        let winner = |end| (end == End::Checkmate).then(|| !self.game.position().turn());
        pgn.finish(self.end().map(winner).map_or("*", Pgn::result))
    }
}

/// What is on the board after the `last` move.
pub fn scene(game: &Game, last: Option<Move>) -> Json {
    let (position, board) = (game.position(), game.position().board());
    let men = position
        .pieces()
        .map(|(square, piece)| (square.to_string(), piece.char().to_string()));
    let last = last.into_iter().flat_map(|mv| [mv.from(), mv.to()]);
    json!({
        "fen": game.fen(),
        "link": game.fen_with_history(),
        "width": board.width(),
        "height": board.height(),
        "men": men.collect::<Json>(),
        "turn": if position.turn() == Color::White { "white" } else { "black" },
        "check": position.is_check(),
        "last": last.map(|it| it.to_string()).collect::<Json>(),
    })
}

pub fn described_move(game: &Game, mv: Move) -> Json {
    let position = game.position();
    json!({
        "uci": mv.to_string(),
        "san": position.san(mv),
        "from": mv.from().to_string(),
        "to": mv.to().to_string(),
        "promotion": mv.promotion().map(|role| role.of(position.turn()).char()),
        "occurrences": 1 + game.earlier_occurrences(&position.play(mv)),
    })
}
