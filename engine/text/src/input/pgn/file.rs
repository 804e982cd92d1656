//! The games of a PGN file, one at a time. A game with a flaw spoils no other.

use std::io::Read;

use super::parser::{Parser, is_gap};
use super::{PgnGame, words};
use crate::input::error::Result;
use crate::input::{Line, Lines};

/// The longest line in bytes. Some sites put a whole annotated game on one.
const LINE_LIMIT: usize = 1 << 24;
/// How many lines are searched for the end of a comment that seems to have been left open.
const LOOK_AHEAD: usize = 200;

/// The games of a PGN file, read one at a time.
pub struct PgnFile<R> {
    lines: Lines<R>,
    parser: Parser,
    /// The last line that was not empty ended as a game does.
    is_after_result: bool,
}

impl<R: Read> PgnFile<R> {
    /// `name` stands for the source in messages.
    pub fn new(name: &str, source: R) -> Result<Self> {
        Ok(Self {
            lines: Lines::new(name, source, LINE_LIMIT)?,
            parser: Parser::default(),
            is_after_result: false,
        })
    }

    /// The next game; `None` at the end. [`PgnGame::start`] names any flaw in it.
    pub fn next_game(&mut self) -> Result<Option<PgnGame>> {
        while self.parser.finished.is_empty() {
            let Some(Line { number, text }) = self.lines.next_line()? else {
                self.parser.finish_game();
                break;
            };
            match text {
                Ok(text) => self.read_line(number, text.trim_matches(is_gap))?,
                Err(flaw) => self.parser.skip_line(number, flaw.to_string()),
            }
        }
        Ok(self.parser.finished.pop_front())
    }

    fn read_line(&mut self, number: u64, text: &str) -> Result<()> {
        if self.parser.is_in_comment() && self.starts_next_game(text)? {
            self.parser.finish_game();
        }
        self.parser.read_line(number, text);
        if let Some(last_word) = text.split_whitespace().next_back() {
            self.is_after_result = words::result(last_word).is_some();
        }
        Ok(())
    }

    /// Whether a line shows that the comment before it was left open. A comment may quote a tag or
    /// a game, but then it soon ends, and before another begins.
    fn starts_next_game(&mut self, text: &str) -> Result<bool> {
        let is_tag = words::starts_with_tag(text);
        if is_tag && (self.is_after_result || text.starts_with("[Event \"")) {
            return Ok(true);
        } else if !(is_tag || self.is_after_result && text.starts_with("1.")) {
            return Ok(false);
        }
        let opens = |text: &str| text.find(['{', '}']).map(|at| text[at..].starts_with('{'));
        if let Some(opens) = opens(text) {
            return Ok(opens);
        }
        for index in 0..LOOK_AHEAD {
            let Some(line) = self.lines.peek(index)? else {
                break;
            };
            if let Some(opens) = line.text.as_deref().ok().and_then(opens) {
                return Ok(opens);
            }
        }
        Ok(true)
    }
}
