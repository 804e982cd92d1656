//! Writing a game in the PGN standard's export form.

use fourmen_rules::{Color, Game, LineMove};

use super::tags::{Tags, standard_name};
use super::text::printable;
use crate::input::letters_in;
#[cfg(feature = "readers")]
use crate::input::{PgnGame, Token};

/// The standard's longest line of moves.
const LINE_WIDTH: usize = 79;

/// A game being written, move by move.
#[derive(Clone, Debug)]
pub struct Pgn {
    tags: Tags,
    words: Vec<String>,
    line: Line,
    /// The lines that the open variations branch from.
    outer: Vec<Line>,
    follows_move: bool,
    follows_bracket: bool,
}

/// Where a line of play stands now, and where it stood before its last move.
#[derive(Clone, Debug)]
struct Line {
    now: Place,
    before: Place,
}

#[derive(Clone, Debug)]
struct Place {
    /// `None` once the moves cannot be followed. They are then written as they came.
    game: Option<Game>,
    /// Plies since White's first move.
    ply: u64,
}

impl Pgn {
    /// The glyph that programs show as `!`.
    pub const GOOD: u8 = 1;
    /// The glyph for `??`.
    pub const BLUNDER: u8 = 4;
    /// The glyph for `?!`.
    pub const DUBIOUS: u8 = 6;

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(winner: Option<Color>) -> &'static str {
        winner.map_or("1/2-1/2", |side| ["1-0", "0-1"][side as usize])
    }

    /// A game from a set-up position.
    pub fn new(game: Game) -> Pgn {
        let mut tags = Tags::default();
        tags.set("Round", "-");
        tags.set("SetUp", "1");
        tags.set("FEN", &game.fen());
        if game.position().is_chess960() {
            tags.set("Variant", "Chess960");
        }
        Pgn::starting(tags, ply_of(&game), Some(game))
    }

    /// A game with the tags and the start of one that was read, and no moves yet.
    #[cfg(feature = "readers")]
    pub fn like(game: &PgnGame) -> Pgn {
        let entry = game.fen().and_then(Result::ok);
        let ply = entry.map_or(0, |entry| ply_of(&entry.game()));
        Pgn::starting(Tags::of(game), ply, game.set_up().ok())
    }

    /// Sets a tag. A character that PGN allows in no name becomes `_`.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        self.tags.set(&standard_name(name), value);
    }

    /// Adds a part of a game that was read.
    #[cfg(feature = "readers")]
    pub fn add(&mut self, token: &Token) {
        match token {
            Token::Move(text) => self.play(text),
            Token::NullMove => self.pass(),
            Token::Glyph(number) => self.glyph(*number),
            Token::Comment(text) => self.comment(text),
            Token::Open => self.open_variation(),
            Token::Close => self.close_variation(),
        }
    }

    /// Adds a move in any notation. A word that is no move becomes a comment.
    pub fn play(&mut self, text: &str) {
        let played = self.line.now.game.clone().and_then(|mut game| {
            let before = *game.position();
            Some((before.san(game.play(text).ok()?), game))
        });
        match played {
            Some((san, game)) => self.write_move(&san, Some(game)),
            None if looks_like_a_move(text) => self.write_move(text, None),
            None => self.comment(text),
        }
    }

    /// Adds best play, with its only-moves marked.
    pub fn play_line(&mut self, line: &[LineMove]) {
        for step in line {
            self.play(&step.mv.to_string());
            if step.is_only_move {
                self.glyph(Pgn::GOOD);
            }
        }
    }

    /// Marks the last move.
    pub fn glyph(&mut self, number: u8) {
        self.push(&format!("${number}"));
    }

    /// Adds a comment after the last move.
    pub fn comment(&mut self, text: &str) {
        // PGN has no way to write a closing brace in a comment, not even that of an escape.
        let plain = |part: &str| printable(part).replace('{', "(").replace('}', ")");
        let text = text.replace(char::is_whitespace, " ");
        let parts = Vec::from_iter(text.trim().split('{').map(plain));
        let text = format!("{{{}}}", parts.join("{"));
        let mut is_in_command = false;
        for word in text.split_whitespace() {
            match self.words.last_mut() {
                // Readers skip a line that starts with `%`, take one with `[` for a tag, and want a
                // command such as `[%clk 0:05:00]` on one line.
                Some(last) if is_in_command || word.starts_with(['%', '[']) => {
                    *last += &format!(" {word}")
                }
                _ => self.push(word),
            }
            is_in_command = word.contains("[%") && !word.contains(']');
        }
        self.follows_move = false;
    }

    /// Starts an alternative to the last move.
    pub fn open_variation(&mut self) {
        let start = Line::at(self.line.before.clone());
        self.outer.push(std::mem::replace(&mut self.line, start));
        self.push("(");
        self.follows_bracket = true;
        self.follows_move = false;
    }

    /// Goes back to the line that the variation branched from.
    pub fn close_variation(&mut self) {
        if let Some((line, last)) = self.outer.pop().zip(self.words.last_mut()) {
            last.push(')');
            (self.line, self.follows_move) = (line, false);
        }
    }

    /// The game, with every variation closed, and the empty line after it.
    pub fn finish(mut self, result: &str) -> String {
        while !self.outer.is_empty() {
            self.close_variation();
        }
        self.tags.set("Result", result);
        self.tags.set_if_absent("Annotator", "fourmen");
        self.words.push(result.into());
        format!("{}\n{}\n\n", self.tags.lines(), wrap(&self.words))
    }

    fn starting(tags: Tags, ply: u64, game: Option<Game>) -> Pgn {
        Pgn {
            tags,
            words: Vec::new(),
            line: Line::at(Place { game, ply }),
            outer: Vec::new(),
            follows_move: false,
            follows_bracket: false,
        }
    }

    #[cfg(feature = "readers")]
    fn pass(&mut self) {
        self.write_move("--", self.line.now.game.as_ref().and_then(Game::passed));
    }

    fn write_move(&mut self, san: &str, game: Option<Game>) {
        let ply = self.line.now.ply;
        self.push(&match (ply % 2, ply / 2 + 1) {
            (0, number) => format!("{number}. {san}"),
            _ if self.follows_move => san.to_owned(),
            (_, number) => format!("{number}... {san}"),
        });
        self.line.before = std::mem::replace(&mut self.line.now, Place { game, ply: ply + 1 });
        self.follows_move = true;
    }

    fn push(&mut self, word: &str) {
        match self.words.last_mut() {
            Some(last) if std::mem::take(&mut self.follows_bracket) => *last += word,
            _ => self.words.push(word.into()),
        }
    }
}

impl Line {
    fn at(place: Place) -> Line {
        Line {
            before: place.clone(),
            now: place,
        }
    }
}

/// Other languages have other letters for the men, and Crazyhouse drops one with `@`. As comments,
/// such moves would leave behind the moves of another game.
fn looks_like_a_move(text: &str) -> bool {
    !text.contains(char::is_control) && letters_in(&text.replacen('@', "", 1)).is_some()
}

fn ply_of(game: &Game) -> u64 {
    let moves = u64::from(game.counters().move_number.saturating_sub(1));
    2 * moves + u64::from(game.position().turn() == Color::Black)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_takes_words_up_to_its_full_width() {
        let with = |last: &str| wrap(&["a".repeat(LINE_WIDTH - 3), last.into()]);
        assert!(with("bb").ends_with("a bb"));
        assert!(with("bbb").ends_with("a\nbbb"));
    }

    #[test]
    fn the_result_stands_outside_variations_that_were_left_open() {
        let mut pgn = Pgn::new(Game::default());
        pgn.play("e4");
        for alternative in ["d4", "c4"] {
            pgn.open_variation();
            pgn.play(alternative);
        }
        let text = pgn.finish("*");
        assert!(text.ends_with("\n1. e4 (1. d4 (1. c4)) *\n\n"), "{text}");
    }
}
