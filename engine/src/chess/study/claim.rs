//! What a glyph or a short comment says about the position after its move.

use fourmen_rules::{Color, Position, Wdl};
use fourmen_text::input::Token;

#[derive(Clone, Copy, PartialEq)]
pub enum Claim {
    /// By this side, if it is named.
    Win(Option<Color>),
    Draw,
    Mate,
    Stalemate,
    MutualZugzwang,
}

impl Claim {
    /// A comment counts only if it says nothing else, since prose may be about other moves.
    pub fn of(token: &Token) -> Option<Claim> {
        let text = match token {
            Token::Glyph(10..=12) => return Some(Claim::Draw),
            Token::Glyph(18 | 20) => return Some(Claim::Win(Some(Color::White))),
            Token::Glyph(19 | 21) => return Some(Claim::Win(Some(Color::Black))),
            Token::Comment(text) => text.to_lowercase().replace(['–', '−'], "-"),
            _ => return None,
        };
        let words = text.split([' ', ',', '.', '!', ';']);
        let is_filler = |word: &&str| {
            matches!(
                *word,
                "" | "and" | "with" | "a" | "is" | "it" | "it's" | "etc" | "<eg>" | "<main>"
            )
        };
        Some(
            match Vec::from_iter(words.filter(|word| !is_filler(word)))[..] {
                ["1-0" | "+-"] | ["white", "wins"] => Claim::Win(Some(Color::White)),
                ["0-1" | "-+"] | ["black", "wins"] => Claim::Win(Some(Color::Black)),
                ["win" | "wins" | "winning"] => Claim::Win(None),
                ["=" | "1/2-1/2" | "½-½" | "draw" | "draws" | "drawn" | "drawing"]
                | ["positional", "draw"]
                | ["white" | "black", "draws"] => Claim::Draw,
                ["mate" | "checkmate"] => Claim::Mate,
                ["stalemate"] => Claim::Stalemate,
                ["zz" | "mzz"] | ["mutual" | "reciprocal", "zugzwang"] => Claim::MutualZugzwang,
                _ => return None,
            },
        )
    }

    pub fn holds(self, position: &Position, value: Wdl, is_mutual_zugzwang: bool) -> bool {
        let winner = value.winner(position.turn());
        match self {
            Claim::Win(None) => winner.is_some(),
            Claim::Win(side) => winner == side,
            Claim::Draw => winner.is_none(),
            Claim::Mate => position.is_checkmate(),
            Claim::Stalemate => position.is_stalemate(),
            Claim::MutualZugzwang => is_mutual_zugzwang,
        }
    }

    pub fn words(self) -> String {
        match self {
            Claim::Win(Some(side)) => format!("a win for {side}"),
            Claim::Win(None) => "a win".into(),
            Claim::Draw => "a draw".into(),
            Claim::Mate => "mate".into(),
            Claim::Stalemate => "stalemate".into(),
            Claim::MutualZugzwang => "a mutual zugzwang".into(),
        }
    }
}
