//! The games of a PGN file, one at a time: their tags and the moves of their main lines.

use std::collections::VecDeque;
use std::io::Read;

use super::error::{Result, refusal};

use super::{Entry, Line, Lines, plain_text};
use crate::chess::error::quote;
use crate::chess::rules::{Game, WrittenMove};

/// The longest line in bytes. Some sites put a whole annotated game on one.
const LINE_LIMIT: usize = 1 << 24;
const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "½-½", "1/2", "*"];
const NULL_MOVES: [&str; 2] = ["--", "Z0"];
/// The names of the `Variant` tag, in lower case and without spaces, whose rules [`Game`] has.
const VARIANTS: [&str; 7] = [
    "standard",
    "chess",
    "normal",
    "fromposition",
    "chess960",
    "fischerandom",
    "fischerrandom",
];

/// The games of a PGN file, read one at a time.
pub struct PgnFile<R> {
    lines: Lines<R>,
    game: PgnGame,
    finished: VecDeque<PgnGame>,
    /// The line on which the comment that is still open began.
    open_comment: Option<u64>,
    /// The lines on which the variations that are still open began.
    open_variations: Vec<u64>,
    /// A tag or the start of the moves has been seen, so words are no longer a preface.
    in_game: bool,
}

/// The tags and the main line of one game.
#[derive(Clone, Debug, Default)]
pub struct PgnGame {
    tags: Vec<(String, String)>,
    /// Each word of the main line, with its line number.
    moves: Vec<(u64, String)>,
    /// What is wrong with the game's text, if anything, and on which line.
    flaw: Option<(u64, &'static str)>,
}

impl PgnGame {
    /// A tag's value, unless it is one of the ways to say "unknown".
    pub fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self
            .tags
            .iter()
            .find(|tag| tag.0.eq_ignore_ascii_case(name))?;
        let is_known = value.contains(|character| !"?.* ".contains(character));
        is_known.then_some(value)
    }

    /// The game before its first move, or what is wrong with its text, its rules or its FEN.
    pub fn start(&self) -> Result<Game> {
        if let Some((line, flaw)) = self.flaw {
            return Err(refusal!("line {line}: {flaw}"));
        }
        if let Some(variant) = self.tag("Variant")
            && !VARIANTS.contains(&variant.to_lowercase().replace(' ', "").as_str())
        {
            return Err(refusal!(
                "it is a game of {}, not standard chess",
                quote(variant)
            ));
        }
        let entry = self.tag("FEN").map(str::parse::<Entry>).transpose();
        let entry = entry.map_err(|cause| refusal!("its FEN tag: {cause}"))?;
        Ok(entry.map_or_else(Game::default, |entry| entry.game()))
    }

    /// Each move that was played, for [`Game::play`], with the number of its line. They end at a
    /// null move, after which annotators append threats.
    pub fn moves(&self) -> impl Iterator<Item = (u64, &str)> {
        let moves = self.moves.iter().map(|(line, text)| (*line, text.as_str()));
        moves.take_while(|(_, text)| !NULL_MOVES.contains(text))
    }
}

impl<R: Read> PgnFile<R> {
    /// `name` stands for the source in messages.
    pub fn new(name: &str, source: R) -> Result<Self> {
        Ok(Self {
            lines: Lines::new(name, source, LINE_LIMIT)?,
            game: PgnGame::default(),
            finished: VecDeque::new(),
            open_comment: None,
            open_variations: Vec::new(),
            in_game: false,
        })
    }

    /// The next game; `None` at the end. A game with a flaw spoils no other, and
    /// [`PgnGame::start`] names the flaw.
    pub fn next_game(&mut self) -> Result<Option<PgnGame>> {
        while self.finished.is_empty() {
            let Some(Line { number, text }) = self.lines.next_line()? else {
                self.finish_game();
                break;
            };
            let text =
                text.map_err(|cause| refusal!("{}, line {number}: {cause}", self.lines.name()))?;
            self.read_line(number, plain_text(&text).trim());
        }
        Ok(self.finished.pop_front())
    }

    fn read_line(&mut self, number: u64, mut text: &str) {
        // A bracket left open must not swallow the games that follow.
        if self.open_comment.is_some() && text.starts_with("[Event \"") {
            self.finish_game();
        }
        if self.open_comment.is_none() && text.starts_with(['%', '#']) {
            return;
        }
        if !self.in_game && self.open_comment.is_none() {
            self.in_game = starts_with_move(text);
        }
        while !text.is_empty() {
            text = self.read_token(number, text).trim_start();
        }
    }

    /// Reads one token from the front of `text` and returns the rest.
    fn read_token<'a>(&mut self, number: u64, text: &'a str) -> &'a str {
        if self.open_comment.is_some() {
            let Some((_, rest)) = text.split_once('}') else {
                return "";
            };
            self.open_comment = None;
            return rest;
        }
        match text.as_bytes()[0] {
            b';' => return "",
            b'[' => return self.read_tag(number, &text[1..]),
            b'{' => self.open_comment = Some(number),
            b'(' => self.open_variations.push(number),
            b')' if self.open_variations.pop().is_some() => {}
            b')' | b'}' => self.note_flaw(number, "a bracket is closed that was never opened"),
            _ => {
                let ends_word = |symbol: char| symbol.is_whitespace() || "{}();[$".contains(symbol);
                let end = text.char_indices().skip(1).find(|pair| ends_word(pair.1));
                let (word, rest) = text.split_at(end.map_or(text.len(), |(index, _)| index));
                self.read_word(number, word);
                return rest;
            }
        }
        &text[1..]
    }

    /// Reads `Name "value"]`.
    fn read_tag<'a>(&mut self, number: u64, text: &'a str) -> &'a str {
        let Some((name, value, rest)) = split_tag(text) else {
            self.note_flaw(number, "a tag is not of the form [Name \"value\"]");
            return "";
        };
        // Some files repeat other tags within one game.
        let is_repeated = self.game.tags.iter().any(|(other, _)| other == name);
        if !self.game.moves.is_empty() || (is_repeated && matches!(name, "Event" | "FEN")) {
            self.finish_game();
        }
        let value = value.replace("\\\"", "\"").replace("\\\\", "\\");
        self.game.tags.push((name.to_owned(), value));
        self.in_game = true;
        rest
    }

    fn read_word(&mut self, number: u64, word: &str) {
        if !self.open_variations.is_empty() {
            return;
        }
        if RESULTS.contains(&word) {
            return self.finish_game();
        }
        let unnumbered = without_move_number(word);
        self.in_game |= matches!(word.strip_suffix(unnumbered), Some("1."));
        if self.in_game && !is_annotation(unnumbered) {
            self.game.moves.push((number, unnumbered.to_owned()));
        }
    }

    fn note_flaw(&mut self, number: u64, flaw: &'static str) {
        if self.in_game {
            self.game.flaw.get_or_insert((number, flaw));
        }
    }

    fn finish_game(&mut self) {
        if let Some(number) = self.open_comment.take() {
            self.in_game = true;
            self.note_flaw(number, "a comment is never closed");
        }
        if let Some(&number) = std::mem::take(&mut self.open_variations).first() {
            self.note_flaw(number, "a variation is never closed");
        }
        let game = std::mem::take(&mut self.game);
        if std::mem::take(&mut self.in_game) {
            self.finished.push_back(game);
        }
    }
}

fn split_tag(text: &str) -> Option<(&str, &str, &str)> {
    let (name, text) = text.split_once('"')?;
    // Quotes inside a value are often left unescaped, so it ends only at one before `]`.
    text.match_indices('"').find_map(|(end, _)| {
        let rest = text[end + 1..].trim_start().strip_prefix(']')?;
        Some((name.trim(), &text[..end], rest))
    })
}

/// Whether the first word of `line`, after any move number, is a move.
fn starts_with_move(line: &str) -> bool {
    let mut words = line.split_whitespace().map(without_move_number);
    let first = words.find(|word| !word.is_empty());
    first.is_some_and(|word| word.parse::<WrittenMove>().is_ok())
}

/// `12.e4` and `12...e5` lose their number; `0-0` has none.
fn without_move_number(word: &str) -> &str {
    let after_digits = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    if after_digits.is_empty() || after_digits.starts_with(['.', '…']) {
        after_digits.trim_start_matches(['.', '…'])
    } else {
        word
    }
}

/// A numeric glyph, or a sign such as `!?`, `+-` or `±`. The null move `--` is neither.
fn is_annotation(word: &str) -> bool {
    let is_sign = word != "--" && !word.contains(|symbol: char| symbol.is_ascii_alphanumeric());
    is_sign || word.starts_with('$') || matches!(word, "e.p." | "ep" | "N")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(text: &'static str) -> Vec<PgnGame> {
        let mut file = PgnFile::new("test", text.as_bytes()).unwrap();
        std::iter::from_fn(|| file.next_game().unwrap()).collect()
    }

    fn main_lines(text: &'static str) -> Vec<String> {
        let words = |game: PgnGame| game.moves.into_iter().map(|(_, word)| word);
        let join = |game| words(game).collect::<Vec<_>>().join(" ");
        games(text).into_iter().map(join).collect()
    }

    #[test]
    fn only_the_main_line_is_kept() {
        let text = "1.e4$1 {a (comment\n[%clk 0:01] 1-0} 1...e5!? (1... c5 {)} (1... e6 *) 2. c3)\n\
                    % escaped\n2. 0-0 +- ; 2. d4\n2. ... d5 3 exd6 e.p. 1/2-1/2";
        assert_eq!(main_lines(text), ["e4 e5!? 0-0 d5 exd6"]);
    }

    #[test]
    fn games_end_at_a_result_or_at_the_next_tag() {
        let text = "My games (2024)\n1. e4 1-0 1. d4\n[Event \"x\"]\n1. c4\n[Event \"y\"]";
        assert_eq!(main_lines(text), ["e4", "d4", "c4", ""]);
    }

    #[test]
    fn tags_may_hold_quotes_and_brackets() {
        let game = &games(r#"[White "A \"B\" [C]"] [Black "D "E" F"][Date "????.??.??"] *"#)[0];
        assert_eq!(game.tag("White"), Some(r#"A "B" [C]"#));
        assert_eq!(game.tag("Black"), Some(r#"D "E" F"#));
        assert_eq!(game.tag("Date"), None);
    }

    #[test]
    fn an_open_bracket_spoils_only_its_own_game() {
        let games = games("1. e4 {oops\n[Event \"b\"]\n1. d4 (1. c4\n[Event \"c\"]\n1. f4 *");
        let flaws: Vec<_> = games.iter().map(|game| game.flaw).collect();
        let comment = Some((1, "a comment is never closed"));
        let variation = Some((3, "a variation is never closed"));
        assert_eq!(flaws, [comment, variation, None]);
    }
}
