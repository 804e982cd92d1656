//! The games of a PGN file, one at a time. A game with a flaw spoils no other.

use std::collections::VecDeque;
use std::io::Read;

use super::language::Fit;
use super::parser::{Parser, is_gap};
use super::{PgnGame, Token, words};
use crate::input::error::Result;
use crate::input::{Dialect, Letters, Line, Lines};

/// The longest line in bytes. Some sites put a whole annotated game on one.
const LINE_LIMIT: usize = 1 << 24;
/// How many lines are searched for the end of a comment that seems to have been left open.
const LOOK_AHEAD: usize = 200;
/// How many later games may tell the language of one that fits several.
const WITNESSES: usize = 50;

/// The games of a PGN file, read one at a time.
pub struct PgnFile<R> {
    lines: Lines<R>,
    parser: Parser,
    /// The last line that was not empty ended as a game does.
    is_after_result: bool,
    named: Option<Letters>,
    /// The languages that the latest games may be in.
    recent: Vec<Letters>,
    /// The choices that need no more warning, each with its rival.
    told: Vec<(Letters, Option<Letters>)>,
    /// Games that were looked at, and are still to be given out.
    ahead: VecDeque<(PgnGame, Fit)>,
}

impl<R: Read> PgnFile<R> {
    /// `name` stands for the source in messages.
    pub fn new(name: &str, source: R) -> Result<Self> {
        Ok(Self::in_dialect(name, source, Dialect::default()))
    }

    /// The same, with what the caller knows of how it is written.
    pub fn in_dialect(name: &str, source: R, dialect: Dialect) -> Self {
        Self {
            lines: Lines::new(name, source, LINE_LIMIT, dialect.encoding),
            parser: Parser::default(),
            is_after_result: false,
            named: dialect.letters,
            recent: Vec::new(),
            told: vec![(Letters::ENGLISH, None)],
            ahead: VecDeque::new(),
        }
    }

    /// What a person should be told of the games read since the last call, such as their language.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.lines.take_warnings()
    }

    /// The next game, with English piece letters; `None` at the end. [`PgnGame::start`] names any
    /// flaw in it.
    pub fn next_game(&mut self) -> Result<Option<PgnGame>> {
        if let Some(letters) = self.named {
            return Ok(self
                .next_as_written()?
                .map(|game| translated(game, letters)));
        }
        self.look_ahead(0)?;
        let Some((mut game, mut fit)) = self.ahead.pop_front() else {
            return Ok(None);
        };
        fit.narrow(&self.recent);
        for later in 0..WITNESSES {
            if fit.is_settled() {
                break;
            }
            let Some(witness) = self.look_ahead(later)? else {
                break;
            };
            fit.narrow(witness.languages());
        }
        self.recent = fit.languages().into();
        match fit.choice(&game) {
            Ok(letters) => {
                self.tell(letters, fit.rival().filter(|_| game.start().is_ok()), &game);
                game = translated(game, letters);
            }
            Err(flaw) => drop(game.flaw.get_or_insert(flaw)),
        }
        Ok(Some(game))
    }

    fn tell(&mut self, letters: Letters, rival: Option<Letters>, game: &PgnGame) {
        if !self.told.contains(&(letters, rival)) {
            self.told.push((letters, rival));
            let (name, line) = (self.lines.name(), game.tokens.first().map_or(0, |it| it.0));
            let doubt = rival.map(|it| format!(", though {it} ones fit too"));
            self.lines.warn(format!(
                "{name} is read with {letters} piece letters at line {line}{}; --letters names others",
                doubt.unwrap_or_default()
            ));
        }
    }

    fn look_ahead(&mut self, skipped: usize) -> Result<Option<&Fit>> {
        while self.ahead.len() <= skipped
            && let Some(game) = self.next_as_written()?
        {
            let fit = Fit::of(&game);
            self.ahead.push_back((game, fit));
        }
        Ok(self.ahead.get(skipped).map(|it| &it.1))
    }

    fn next_as_written(&mut self) -> Result<Option<PgnGame>> {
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

fn translated(mut game: PgnGame, letters: Letters) -> PgnGame {
    for (_, token) in &mut game.tokens {
        if let (Token::Move(text), false) = (token, letters == Letters::ENGLISH) {
            *text = letters.translate(text);
        }
    }
    game
}
