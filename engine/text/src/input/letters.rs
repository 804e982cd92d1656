//! The letters that languages have for the men.

use std::fmt;
use std::str::FromStr;

use fourmen_rules::{MoveError, WrittenMove, quote};

use super::InputError;
use super::error::{Result, refusal};

/// The letters of king, queen, rook, bishop and knight. They parse from a language's name or code, as
/// `german` or `de`, or from the five capitals themselves. The default is English.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Letters([char; 5]);

/// The PGN standard's list, and Russian, whose king has two letters.
pub(super) const LANGUAGES: [(&str, &str, Letters); 18] = [
    ("English", "en", Letters::ENGLISH),
    ("German", "de", Letters(['K', 'D', 'T', 'L', 'S'])),
    ("French", "fr", Letters(['R', 'D', 'T', 'F', 'C'])),
    ("Spanish", "es", Letters(['R', 'D', 'T', 'A', 'C'])),
    ("Italian", "it", Letters(['R', 'D', 'T', 'A', 'C'])),
    ("Portuguese", "pt", Letters(['R', 'D', 'T', 'B', 'C'])),
    ("Romanian", "ro", Letters(['R', 'D', 'T', 'N', 'C'])),
    ("Dutch", "nl", Letters(['K', 'D', 'T', 'L', 'P'])),
    ("Danish", "da", Letters(['K', 'D', 'T', 'L', 'S'])),
    ("Norwegian", "no", Letters(['K', 'D', 'T', 'L', 'S'])),
    ("Swedish", "sv", Letters(['K', 'D', 'T', 'L', 'S'])),
    ("Czech", "cs", Letters(['K', 'D', 'V', 'S', 'J'])),
    ("Polish", "pl", Letters(['K', 'H', 'W', 'G', 'S'])),
    ("Hungarian", "hu", Letters(['K', 'V', 'B', 'F', 'H'])),
    ("Finnish", "fi", Letters(['K', 'D', 'T', 'L', 'R'])),
    ("Estonian", "et", Letters(['K', 'L', 'V', 'O', 'R'])),
    ("Icelandic", "is", Letters(['K', 'D', 'H', 'B', 'R'])),
    ("Russian", "ru", Letters(['♔', 'Ф', 'Л', 'С', 'К'])),
];

impl Letters {
    pub(super) const ENGLISH: Letters = Letters(['K', 'Q', 'R', 'B', 'N']);

    /// The English letter for one of these.
    pub(super) fn english(self, letter: char) -> Option<char> {
        let place = self.0.iter().position(|&it| it == letter);
        let pawn = (self == Letters::ENGLISH && letter == 'P').then_some('P');
        place.map(|place| Letters::ENGLISH.0[place]).or(pawn)
    }

    /// A move with English letters. Any other word stays as it is.
    pub fn translate(self, word: &str) -> String {
        if self != Letters::ENGLISH
            && let Some(letters) = letters_in(word)
        {
            let english = |it| self.english(it).filter(|_| letters.contains(&it));
            return (in_latin(word).chars().map(|it| english(it).unwrap_or(it))).collect();
        }
        word.to_owned()
    }
}

/// The letters for men in a word that is a move in some language; `None` for any other word.
pub(crate) fn letters_in(word: &str) -> Option<Vec<char>> {
    let word = in_latin(word);
    let is_letter = |symbol: char| symbol.is_uppercase() && symbol != 'Δ';
    if WrittenMove::is_readable(&word.replace(is_letter, "N")) {
        return Some(word.chars().filter(|&it| is_letter(it)).collect());
    }
    // Only castling is left.
    WrittenMove::is_readable(&word).then(Vec::new)
}

/// An error's message, which names the flag if the word is a move in another language.
#[doc(hidden)]
pub fn explained(error: &MoveError) -> String {
    match error {
        MoveError::Unreadable(word) if letters_in(word).is_some() => {
            format!("{error} in English; --letters names another language")
        }
        _ => error.to_string(),
    }
}

/// Russian is typed with its own look-alikes for the files and for `x`.
fn in_latin(word: &str) -> String {
    if word.is_ascii() {
        return word.to_owned();
    }
    let pairs = [
        ("Кр", "♔"),
        ("Кp", "♔"),
        ("а", "a"),
        ("с", "c"),
        ("е", "e"),
        ("х", "x"),
    ];
    (pairs.iter()).fold(word.to_owned(), |word, (from, to)| word.replace(from, to))
}

impl Default for Letters {
    fn default() -> Letters {
        Letters::ENGLISH
    }
}

impl FromStr for Letters {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Letters> {
        let is_it = |name: &str| name.eq_ignore_ascii_case(text);
        if let Some(&(.., letters)) = LANGUAGES.iter().find(|it| is_it(it.0) || is_it(it.1)) {
            return Ok(letters);
        }
        let is_sound = |it: &[char; 5]| {
            (0..5).all(|place| it[place].is_uppercase() && !it[..place].contains(&it[place]))
        };
        let letters = Vec::from_iter(text.chars()).try_into().ok();
        letters.filter(is_sound).map(Letters).ok_or_else(|| {
            refusal!(
                "{} is not {}, nor five capitals for K, Q, R, B and N",
                quote(text),
                LANGUAGES.map(|it| it.1).join(", ")
            )
        })
    }
}

/// The first language that has them, or else the letters.
impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match LANGUAGES.iter().find(|it| it.2 == *self) {
            Some((name, ..)) => f.write_str(name),
            None => f.write_str(&String::from_iter(self.0)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_letters_of_men_are_translated() {
        for (letters, written, english) in [
            (
                "fr",
                "Rb2 Txb8+ e8=D e7e8r O-O ♖a1 Rien",
                "Kb2 Rxb8+ e8=Q e7e8r O-O ♖a1 Rien",
            ),
            ("Estonian", "Oc4 O-O-O Rf3", "Bc4 O-O-O Nf3"),
            ("ru", "Крe2 Кf3 Л:а1 e8Ф", "♔e2 Nf3 R:a1 e8Q"),
            ("ŞVKFA", "Şe2 Ka1 e8(V)", "Ke2 Ra1 e8(Q)"),
        ] {
            let letters: Letters = letters.parse().unwrap();
            let words = written.split(' ').map(|word| letters.translate(word));
            assert_eq!(Vec::from_iter(words).join(" "), english);
        }
        for text in ["", "KDTL", "KDTLL", "kdtls", "elvish"] {
            assert!(text.parse::<Letters>().is_err(), "{text}");
        }
    }
}
