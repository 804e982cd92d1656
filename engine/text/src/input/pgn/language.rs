//! Finds the language of a game's piece letters: the one that has them all, and makes its moves legal.

use std::collections::BTreeSet;

use fourmen_rules::quote;

use super::{PgnGame, Token};
use crate::input::Letters;
use crate::input::letters::{LANGUAGES, letters_in};

/// The languages that a game may be in.
pub struct Fit {
    /// English first, if it is one.
    languages: Vec<Letters>,
    /// The letters that the game uses.
    used: BTreeSet<char>,
    /// A move of the main line that is illegal in them all, with its line.
    stuck_at: Option<(u64, String)>,
}

impl Fit {
    pub fn of(game: &PgnGame) -> Fit {
        let words = game.tokens.iter().filter_map(|(_, token)| match token {
            Token::Move(text) => Some(text),
            _ => None,
        });
        // Only English has a Q, and most games need no more thought.
        let is_english = |symbol: char| !symbol.is_uppercase() || "KQRBNO".contains(symbol);
        if words.clone().any(|it| it.starts_with('Q'))
            && words.clone().all(|it| it.chars().all(is_english))
        {
            return Fit {
                languages: vec![Letters::ENGLISH],
                used: BTreeSet::new(),
                stuck_at: None,
            };
        }
        let written = Vec::from_iter(words.filter_map(|it| letters_in(it)).flatten());
        let mut fit = Fit {
            languages: LANGUAGES.map(|it| it.2).into(),
            used: written.iter().copied().collect(),
            stuck_at: None,
        };
        // A slip of the pen does not change a game's language, so the most letters count, not all.
        let known = |it: Letters| written.iter().filter_map(|&own| it.english(own)).count();
        fit.keep_best(known);
        if fit.readings() != [Letters::ENGLISH] {
            fit.keep_legal(game);
        }
        fit
    }

    /// Whether its languages all read the game alike.
    pub fn is_settled(&self) -> bool {
        self.readings().len() == 1
    }

    /// Keeps the languages that another game of the file may be in too, if there are any.
    pub fn narrow(&mut self, others: &[Letters]) {
        self.keep_best(|it| others.contains(&it).into());
    }

    pub fn languages(&self) -> &[Letters] {
        &self.languages
    }

    /// The next likeliest way to read the game, if there is a second one that is legal too.
    pub fn rival(&self) -> Option<Letters> {
        (self.readings().get(1).copied()).filter(|_| self.stuck_at.is_none())
    }

    /// English where that fits, since it is PGN's own. An error is a flaw of the game's, with its line.
    pub fn choice(&self, game: &PgnGame) -> Result<Letters, (u64, String)> {
        let readings = self.readings();
        let names = || Vec::from_iter(readings.iter().map(Letters::to_string)).join(" or ");
        match (&readings[..], &self.stuck_at) {
            ([Letters::ENGLISH, ..], _) => Ok(Letters::ENGLISH),
            (&[only], None) => Ok(only),
            (_, Some((line, text))) => Err((
                *line,
                format!(
                    "the piece letters are not English, and {} is no legal move in {} either; --letters names the language",
                    quote(text),
                    names()
                ),
            )),
            _ => Err((
                game.tokens.first().map_or(0, |it| it.0),
                format!(
                    "the piece letters may be {}; --letters names the language",
                    names()
                ),
            )),
        }
    }

    /// One language for each way to read the game.
    fn readings(&self) -> Vec<Letters> {
        let mut readings: Vec<Letters> = Vec::new();
        for &language in &self.languages {
            if !readings.iter().any(|&it| self.reads_alike(it, language)) {
                readings.push(language);
            }
        }
        readings
    }

    fn reads_alike(&self, one: Letters, other: Letters) -> bool {
        (self.used.iter()).all(|&letter| one.english(letter) == other.english(letter))
    }

    /// Keeps those in which the main line goes furthest.
    fn keep_legal(&mut self, game: &PgnGame) {
        let Ok(start) = game.set_up() else { return };
        let legal_plies = |language: Letters| {
            let mut played = start.clone();
            let is_legal = |(_, text): &(u64, &str)| played.play(&language.translate(text)).is_ok();
            (language, game.moves().take_while(is_legal).count())
        };
        let tried = Vec::from_iter(self.readings().into_iter().map(legal_plies));
        let furthest = tried.iter().map(|it| it.1).max().unwrap_or(0);
        let goes_furthest = |language: &Letters| {
            (tried.iter()).any(|it| it.1 == furthest && self.reads_alike(it.0, *language))
        };
        self.languages = self
            .languages
            .iter()
            .copied()
            .filter(goes_furthest)
            .collect();
        self.stuck_at = (game.moves().nth(furthest)).map(|(line, text)| (line, text.into()));
    }

    fn keep_best(&mut self, score: impl Fn(Letters) -> usize) {
        let scored = Vec::from_iter(self.languages.iter().map(|&it| (it, score(it))));
        let best = scored.iter().map(|it| it.1).max();
        let kept = scored.into_iter().filter(|it| Some(it.1) == best);
        self.languages = kept.map(|it| it.0).collect();
    }
}
