//! What the pieces of a line of PGN mean: tags, results, moves and signs.

use fourmen_rules::split_marks;

use super::Token;
use crate::input::letters::letters_in;
use crate::input::text::{is_escaped, unescaped};

/// Each way to write a result, and the standard's way. It has none for a penalty that splits the point.
const RESULTS: [(&str, &str); 16] = [
    ("1-0", "1-0"),
    ("1:0", "1-0"),
    ("0-1", "0-1"),
    ("0:1", "0-1"),
    ("1/2-1/2", "1/2-1/2"),
    ("1/2:1/2", "1/2-1/2"),
    ("½-½", "1/2-1/2"),
    ("½:½", "1/2-1/2"),
    ("0.5-0.5", "1/2-1/2"),
    ("1/2-0", "*"),
    ("0-1/2", "*"),
    ("½-0", "*"),
    ("0-½", "*"),
    ("1/2", "1/2-1/2"),
    ("½", "1/2-1/2"),
    ("*", "*"),
];

/// The signs that have a numeric glyph, each before any shorter one that it starts with.
#[rustfmt::skip]
const SIGNS: [(&str, u8); 31] = [
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2), ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6),
    ("□", 7), ("∞", 13), ("+/=", 14), ("+=", 14), ("⩲", 14), ("=/+", 15), ("=+", 15), ("⩱", 15),
    ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17), ("+-", 18), ("-+", 19), ("=", 10), ("⨀", 22),
    ("⊙", 22), ("↑", 36), ("→", 40), ("⇆", 132), ("N", 146),
];

/// Signs that stand before their move, such as "better is".
const PREFIXES: [char; 6] = ['⌓', '≥', '≤', '∆', 'Δ', '∇'];

pub fn result(word: &str) -> Option<&'static str> {
    (RESULTS.iter()).find_map(|&(written, standard)| (word == written).then_some(standard))
}

/// Parts a move from a result that is written right after it, as in `Kb8*`.
pub fn split_result(word: &str) -> Option<(&str, &str)> {
    RESULTS.iter().find_map(|(written, _)| {
        let before = word.strip_suffix(written)?;
        letters_in(without_move_number(before)).map(|_| word.split_at(before.len()))
    })
}

/// The tokens of a word that has no move number and is no result.
pub fn tokens(word: &str) -> Vec<Token> {
    let bare = word.trim_start_matches(PREFIXES);
    let prefix = &word[..word.len() - bare.len()];
    let mut tokens = Vec::from_iter((!prefix.is_empty()).then(|| Token::Comment(prefix.into())));
    let (text, marks) = split_marks(bare);
    let marks = match text {
        _ if bare == "--" || text == "Z0" => {
            tokens.push(Token::NullMove);
            ""
        }
        "" | "e.p" | "ep" => marks,
        "N" => bare,
        _ if text.starts_with('$') => {
            let number = text[1..].parse();
            tokens.push(number.map_or_else(|_| Token::Comment(text.into()), Token::Glyph));
            marks
        }
        _ => {
            let is_check = marks.starts_with(['+', '#']) && sign_at(marks).is_none();
            tokens.push(Token::Move(
                bare[..text.len() + usize::from(is_check)].into(),
            ));
            marks
        }
    };
    add_signs(&mut tokens, marks);
    tokens
}

fn add_signs(tokens: &mut Vec<Token>, mut marks: &str) {
    let mut unknown = String::new();
    while let Some(first) = marks.chars().next() {
        let sign = sign_at(marks);
        match sign {
            Some((_, number)) => tokens.push(Token::Glyph(number)),
            None if "+#†‡.,".contains(first) || first.is_control() => {}
            None => unknown.push(first),
        }
        marks = &marks[sign.map_or(first.len_utf8(), |(sign, _)| sign.len())..];
    }
    tokens.extend((!unknown.is_empty()).then_some(Token::Comment(unknown)));
}

fn sign_at(text: &str) -> Option<(&'static str, u8)> {
    SIGNS
        .iter()
        .copied()
        .find(|(sign, _)| text.starts_with(sign))
}

/// The name and value in `[Name "value"]`, and the text after it.
pub fn split_tag(text: &str) -> Option<(&str, String, &str)> {
    let (name, text) = text.strip_prefix('[')?.split_once('"')?;
    let mut quotes = text.match_indices('"').map(|(at, _)| at);
    let ending_at = |end: usize| Some((end, text[end + 1..].trim_start().strip_prefix(']')?));
    let standard = quotes.clone().find(|&at| !is_escaped(text, at));
    // Quotes and backslashes are often left unescaped. The value then ends at any quote before `]`.
    let (end, rest) = (standard.and_then(ending_at)).or_else(|| quotes.find_map(ending_at))?;
    Some((name.trim(), unescaped(&text[..end]), rest))
}

/// Whether `text` starts as `[Name "` does.
pub fn starts_with_tag(text: &str) -> bool {
    let Some(text) = text.trim_start().strip_prefix('[') else {
        return false;
    };
    let rest = text.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '_');
    rest.len() < text.len() && rest.trim_start().starts_with(['"', '“'])
}

/// Whether the first word of `line`, after any move number, is a move.
pub fn starts_with_move(line: &str) -> bool {
    let mut words = line.split_whitespace().map(without_move_number);
    let first = words.find(|word| !word.is_empty());
    first.is_some_and(|word| letters_in(word).is_some() || split_result(word).is_some())
}

/// `12.e4` and `12...e5` lose their number; `0-0` has none.
pub fn without_move_number(word: &str) -> &str {
    let after_digits = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    if after_digits.is_empty() || after_digits.starts_with(['.', '…']) {
        after_digits.trim_start_matches(['.', '…'])
    } else {
        word
    }
}
