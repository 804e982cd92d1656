//! Puts games together from lines of PGN, which it is given one at a time.

use std::collections::{HashSet, VecDeque};
use std::mem::take;

use super::{PgnGame, Token, words};
use crate::input::text::{is_invisible, plain_text};

#[derive(Default)]
pub struct Parser {
    pub finished: VecDeque<PgnGame>,
    game: OpenGame,
}

#[derive(Default)]
struct OpenGame {
    written: PgnGame,
    tag_names: HashSet<String>,
    /// A tag or the start of the moves has been seen, so words are no longer a preface.
    is_game: bool,
    /// The place of the last move among the tokens.
    last_move: Option<usize>,
    /// An empty line, or one that could not be read, has come since the last tag.
    is_past_tags: bool,
    /// A line could not be read, so the result may have been missed.
    is_torn: bool,
    /// The comment that is still open, and the line on which it began.
    comment: Option<(u64, String)>,
    /// The places among the tokens of the variations that are still open.
    variations: Vec<usize>,
}

impl Parser {
    pub fn is_in_comment(&self) -> bool {
        self.game.comment.is_some()
    }

    pub fn read_line(&mut self, number: u64, mut text: &str) {
        if let Some((_, comment)) = &mut self.game.comment {
            comment.push(' ');
        } else if text.starts_with(['%', '#']) {
            return;
        } else {
            if self.game.is_torn && (text.starts_with("1.") || self.game.written.tags.is_empty()) {
                self.finish_game();
            }
            self.game.is_past_tags |= text.is_empty();
            self.game.is_game = self.game.is_game || words::starts_with_move(text);
        }
        while !text.is_empty() {
            text = self.read_token(number, text).trim_start_matches(is_gap);
        }
    }

    /// Spoils the game that the line belongs to.
    pub fn skip_line(&mut self, number: u64, flaw: String) {
        let game = &mut self.game;
        (game.is_game, game.is_past_tags, game.is_torn) = (true, true, true);
        game.note_flaw(number, &flaw);
        game.close_comment();
    }

    pub fn finish_game(&mut self) {
        let mut game = take(&mut self.game);
        if let Some((number, _)) = game.comment {
            game.is_game = true;
            game.note_flaw(number, "a comment is never closed");
            game.close_comment();
        }
        if let Some(&first) = game.variations.first() {
            let number = game.written.tokens[first].0;
            game.note_flaw(number, "a variation is never closed");
            while game.close_variation(number) {}
        }
        game.take_double_forfeit();
        let is_empty = |token: &Token| matches!(token, Token::Comment(text) if text.is_empty());
        game.written.tokens.retain(|(_, token)| !is_empty(token));
        self.finished.extend(game.is_game.then_some(game.written));
    }

    /// Reads one token from the front of `text` and returns the rest.
    fn read_token<'a>(&mut self, number: u64, text: &'a str) -> &'a str {
        let game = &mut self.game;
        if let Some((_, comment)) = &mut game.comment {
            let (inside, rest) = text.split_at(text.find('}').unwrap_or(text.len()));
            *comment += inside;
            let Some(rest) = rest.strip_prefix('}') else {
                return "";
            };
            game.close_comment();
            self.give_comment_back();
            return rest;
        }
        match text.as_bytes()[0] {
            b';' => {
                game.add(number, Token::Comment(text[1..].trim().into()));
                self.give_comment_back();
                return "";
            }
            b'[' => return self.read_tag(number, text),
            b'{' => game.comment = Some((number, String::new())),
            // The offer of a draw.
            b'(' if text.starts_with("(=)") => {
                game.add(number, Token::Comment("(=)".into()));
                return &text[3..];
            }
            b'(' => {
                game.variations.push(game.written.tokens.len());
                game.add(number, Token::Open);
            }
            b')' if game.close_variation(number) => {}
            b')' | b'}' => game.note_flaw(number, "a bracket is closed that was never opened"),
            _ => {
                let (word, rest) = text.split_at(word_length(text));
                self.read_word(number, &plain_text(word));
                return rest;
            }
        }
        &text[1..]
    }

    /// A comment on the line of a result is about the game before it.
    fn give_comment_back(&mut self) {
        if let Some(last) = self.finished.back_mut()
            && !self.game.is_game
            && self.game.variations.is_empty()
        {
            last.tokens.append(&mut self.game.written.tokens);
        }
    }

    fn read_tag<'a>(&mut self, number: u64, text: &'a str) -> &'a str {
        // A word processor curls the quotes.
        let is_curled = text.matches(['"', '“', '„', '«']).next() != Some("\"");
        if !is_curled && let Some((name, value, rest)) = words::split_tag(text) {
            self.add_tag(name, value);
            return rest;
        }
        match plain_text(text) {
            plain if words::split_tag(&plain).is_some() => self.read_line(number, &plain),
            _ => (self.game).note_flaw(number, "a tag is not of the form [Name \"value\"]"),
        }
        ""
    }

    fn add_tag(&mut self, name: &str, value: String) {
        let game = &self.game;
        // Some files repeat other tags within one game.
        let is_next_game =
            game.tag_names.contains(name) && (game.is_past_tags || matches!(name, "Event" | "FEN"));
        if is_next_game || game.last_move.is_some() || game.is_torn && name == "Event" {
            self.finish_game();
        }
        let game = &mut self.game;
        game.tag_names.insert(name.into());
        game.written.tags.push((name.into(), value));
        (game.is_game, game.is_past_tags) = (true, false);
    }

    fn read_word(&mut self, number: u64, word: &str) {
        if words::result(word).is_some() {
            self.read_result(number, word);
        } else if let Some((before, result)) = words::split_result(word) {
            self.read_move(number, before);
            self.read_result(number, result);
        } else {
            self.read_move(number, word);
        }
    }

    fn read_result(&mut self, number: u64, word: &str) {
        if self.game.variations.is_empty() {
            self.game.written.termination = words::result(word);
            self.finish_game();
        } else {
            self.game.add(number, Token::Comment(word.into()));
        }
    }

    /// Reads a move with its number and its signs, or any of those alone.
    fn read_move(&mut self, number: u64, word: &str) {
        let (game, unnumbered) = (&mut self.game, words::without_move_number(word));
        game.is_game |= game.variations.is_empty() && word.strip_suffix(unnumbered) == Some("1.");
        if game.is_game {
            for token in words::tokens(unnumbered) {
                game.add(number, token);
            }
        }
    }
}

impl OpenGame {
    fn add(&mut self, number: u64, token: Token) {
        if matches!(token, Token::Move(_) | Token::NullMove) {
            self.last_move = Some(self.written.tokens.len());
        }
        self.written.tokens.push((number, token));
    }

    fn close_comment(&mut self) {
        if let Some((number, text)) = self.comment.take() {
            self.add(number, Token::Comment(text.trim().into()));
        }
    }

    /// Says whether one was open. Brackets round no move are no variation.
    fn close_variation(&mut self, number: u64) -> bool {
        match self.variations.pop() {
            Some(open) if self.last_move > Some(open) => self.add(number, Token::Close),
            Some(open) => self.written.tokens[open].1 = Token::Comment(String::new()),
            None => return false,
        }
        true
    }

    /// `0-0` at the end is the result, and no castling, if the tag says so or nothing else is there.
    fn take_double_forfeit(&mut self) {
        let game = &mut self.written;
        if let Some(last) = self.last_move
            && game.termination.is_none()
            && matches!(&game.tokens[last].1, Token::Move(text) if text == "0-0")
            && (game.tag("Result").is_some_and(|result| result == "0-0")
                || game.tag("FEN").is_none() && game.moves().count() == 1)
        {
            game.tokens.remove(last);
        }
    }

    fn note_flaw(&mut self, number: u64, flaw: &str) {
        if self.is_game {
            (self.written.flaw).get_or_insert_with(|| (number, flaw.into()));
        }
    }
}

pub fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || is_invisible(symbol)
}

fn word_length(text: &str) -> usize {
    let is_promotion = |rest: &str| matches!(rest.as_bytes(), [b'(', b'A'..=b'Z', b')', ..]);
    let mut in_promotion = 0..0;
    for (at, symbol) in text.char_indices().skip(1) {
        if is_promotion(&text[at..]) {
            in_promotion = at..at + 3;
        }
        if symbol.is_whitespace() || "{}();[$".contains(symbol) && !in_promotion.contains(&at) {
            return at;
        }
    }
    text.len()
}
