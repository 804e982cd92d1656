//! One game as it was written.

use fourmen_rules::{Game, quote};

use crate::input::Entry;
use crate::input::error::{Result, refusal};
use crate::input::text::plain_text;

/// The names of the `Variant` tag whose rules [`Game`] has: in lower case, with only their letters
/// and digits, and without the word `chess`. Those with `wild` are the Internet chess servers'.
#[rustfmt::skip]
const VARIANTS: [&str; 30] = [
    "", "standard", "normal", "classic", "classical", "orthodox", "regular", "fromposition", "setup", "odds",
    "shuffle", "nocastle", "wild2", "wild3", "wild4", "wild5", "wild8", "wild8a",
    "960", "9lx", "frc", "dfrc", "freestyle", "wildfr",
    "fischer", "fischerandom", "fischerrandom", "fisherrandom", "fischerrandom960", "doublefischerrandom",
];

/// The tags, moves, comments and variations of one game.
#[derive(Clone, Debug, Default)]
pub struct PgnGame {
    pub(super) tags: Vec<(String, String)>,
    /// Each with the number of its line.
    pub(super) tokens: Vec<(u64, Token)>,
    pub(super) termination: Option<&'static str>,
    /// What is wrong with the game's text, if anything, and on which line.
    pub(super) flaw: Option<(u64, String)>,
}

/// A piece of a game's text after the tags. Move numbers are left out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Token {
    /// For [`Game::play`]. It need not be legal, nor even a move.
    Move(String),
    /// A move that passes the turn: `--` or `Z0`.
    NullMove,
    /// A glyph by its standard number, be it written `$1` or `!`.
    Glyph(u8),
    /// A comment, a result inside a variation, or a sign that has no number.
    Comment(String),
    /// The start of a variation, which replaces the move before it.
    Open,
    /// Its end. Every variation has one.
    Close,
}

impl PgnGame {
    /// A tag's value with plain quotes, dashes and spaces, unless it is a way to say "unknown".
    pub fn tag(&self, name: &str) -> Option<String> {
        let (_, value) = (self.tags()).find(|(other, _)| other.eq_ignore_ascii_case(name))?;
        let is_known = value.contains(|character| !"?.* ".contains(character));
        is_known.then(|| plain_text(value))
    }

    /// The name and value of every tag, as written.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        (self.tags.iter()).map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// All that follows the tags, up to the result, each with the number of its line.
    pub fn tokens(&self) -> &[(u64, Token)] {
        &self.tokens
    }

    /// `1-0`, `0-1` or `1/2-1/2`, if the tag says so, or else the end of the moves.
    pub fn result(&self) -> Option<&'static str> {
        let tagged = self.tag("Result").and_then(|it| super::words::result(&it));
        (tagged.into_iter().chain(self.termination)).find(|&result| result != "*")
    }

    /// The game before its first move, or what is wrong with its text, its rules or its FEN.
    pub fn start(&self) -> Result<Game> {
        match &self.flaw {
            Some((line, flaw)) => Err(refusal!("line {line}: {flaw}")),
            None => self.set_up(),
        }
    }

    /// The same by the tags alone, whatever is wrong with the rest of the text.
    pub(crate) fn set_up(&self) -> Result<Game> {
        if let Some(variant) = self.tag("Variant")
            && !is_chess(&variant)
        {
            return Err(refusal!(
                "it is a game of {}, not standard chess",
                quote(&variant)
            ));
        }
        let entry = self.fen().transpose();
        let entry = entry.map_err(|cause| refusal!("its FEN tag: {cause}"))?;
        Ok(entry.map_or_else(Game::default, |entry| entry.game()))
    }

    /// What its `FEN` tag says, if it has one.
    pub(crate) fn fen(&self) -> Option<Result<Entry>> {
        self.tag("FEN").map(|fen| fen.parse())
    }

    /// Each move of the main line, for [`Game::play`], with the number of its line. They end at a
    /// null move, after which annotators append threats.
    pub fn moves(&self) -> impl Iterator<Item = (u64, &str)> {
        let mut depth = 0;
        let main_line = self.tokens.iter().filter(move |(_, token)| {
            depth += i64::from(*token == Token::Open) - i64::from(*token == Token::Close);
            depth == 0
        });
        let played = main_line.take_while(|(_, token)| *token != Token::NullMove);
        played.filter_map(|(line, token)| match token {
            Token::Move(text) => Some((*line, text.as_str())),
            _ => None,
        })
    }
}

fn is_chess(variant: &str) -> bool {
    let name = variant.to_lowercase().replace("chess", "");
    VARIANTS.contains(&name.replace(|it: char| !it.is_alphanumeric(), "").as_str())
}
