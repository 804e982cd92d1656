//! Writing a game from a set-up position as PGN.

use fourmen_engine::chess::{Color, Game, Move};

use crate::terminal::printable;

/// The PGN standard's longest line of moves.
const LINE_WIDTH: usize = 79;

pub struct Pgn {
    pub event: String,
    pub round: String,
    /// White, then Black.
    pub players: [String; 2],
    start: String,
    game: Game,
    words: Vec<String>,
    follows_move: bool,
}

impl Pgn {
    pub fn new(game: Game) -> Pgn {
        Pgn {
            event: "?".into(),
            round: "-".into(),
            players: ["?", "?"].map(Into::into),
            start: game.position().fen(game.counters()),
            game,
            words: Vec::new(),
            follows_move: false,
        }
    }

    /// Adds a legal move, with a `mark` right after it.
    pub fn play(&mut self, mv: Move, mark: &str) {
        let position = self.game.position();
        let san = position.san(mv);
        self.words.push(match position.turn() {
            Color::Black if self.follows_move => format!("{san}{mark}"),
            turn => format!("{} {san}{mark}", self.game.counters().label(turn)),
        });
        self.game
            .play_move(mv)
            .expect("the move has a name, so it is legal");
        self.follows_move = true;
    }

    pub fn comment(&mut self, text: &str) {
        // PGN has no way to write a brace in a comment, and a line that starts with `%` is skipped.
        let text = printable(text).replace(['{', '}', '%'], "?");
        self.words
            .extend(format!("{{{text}}}").split(' ').map(Into::into));
        self.follows_move = false;
    }

    /// The game, and the empty line after it.
    pub fn finish(mut self, result: &str) -> String {
        let [white, black] = &self.players;
        let tags = [
            ("Event", &*self.event),
            ("Site", "?"),
            ("Date", "????.??.??"),
            ("Round", &self.round),
            ("White", white),
            ("Black", black),
            ("Result", result),
            ("Annotator", "fourmen"),
            ("SetUp", "1"),
            ("FEN", &self.start),
        ];
        let escaped = |value| printable(value).replace('\\', "\\\\").replace('"', "\\\"");
        let tags = tags.map(|(name, value)| format!("[{name} \"{}\"]\n", escaped(value)));
        self.words.push(result.into());
        format!("{}\n{}\n\n", tags.concat(), wrap(&self.words))
    }
}

fn wrap(words: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= LINE_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.clone()),
        }
    }
    lines.join("\n")
}
