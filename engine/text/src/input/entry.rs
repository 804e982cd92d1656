//! One position, written as FEN, EPD or an address, tidied into what the engine reads.

use std::str::FromStr;

use fourmen_rules::{Color, Counters, Game, Position, quote};

use super::error::{Result, refusal};
use super::text::plain_text;
use super::{InputError, Letters, Operations, explained, letters_in, url};

/// What is due after the last field of a full FEN.
const THE_END: &str = "the end";
/// What is due after the word `moves`.
const A_MOVE: &str = "a move";

/// A game and what was written beside it. It parses from FEN, EPD or the address of an
/// analysis board, with any quotes or label round it. Any `moves` after the FEN are played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The EPD operations.
    pub operations: Operations,
    pub(super) game: Game,
}

impl Entry {
    /// The game that has come to the position, with the counters of the FEN or of EPD's `hmvc` and `fmvn`.
    pub fn game(&self) -> Game {
        self.game.clone()
    }

    /// The position alone.
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// Parses a text whose moves have other `letters` than English ones.
    pub fn with_letters(text: &str, letters: Letters) -> Result<Entry> {
        Entry::read(text, Operations::default(), letters)
    }

    /// `columns` are the operations that a spreadsheet has beside the text.
    pub(super) fn read(text: &str, columns: Operations, letters: Letters) -> Result<Entry> {
        let text = plain_text(text);
        match unwrap(text.trim_end_matches(|it: char| it.is_control() || it == ' ')) {
            address if url::is_url(address) => {
                read_fields(&url::fen_in(address)?, columns, letters)
            }
            fen => read_fields(fen, columns, letters),
        }
    }

    /// Whether `text` was meant as a position, be it a sound one or not.
    #[cfg(feature = "readers")]
    pub(super) fn is_attempted_in(text: &str) -> bool {
        let is_placement = |word: &str| {
            let slashes = word.matches('/').count();
            // A date has two slashes too, but no king.
            !url::is_url(word) && (slashes > 2 || (slashes == 2 && word.contains(['k', 'K'])))
        };
        let words: Vec<&str> = text.trim().split([' ', '\t', ',', ';']).collect();
        let starts_as_fen = matches!(words[..], [first, "w" | "b", ..] if first.contains('/'));
        starts_as_fen
            || url::is_url(words[0])
            || words
                .iter()
                .any(|word| is_placement(word) || url::fen_in(word).is_ok())
    }
}

impl FromStr for Entry {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self> {
        Entry::with_letters(text, Letters::default())
    }
}

/// Takes off quotes, a PGN tag, and a label such as `FEN:`.
fn unwrap(text: &str) -> &str {
    const PAIRS: [(char, char); 5] = [('"', '"'), ('\'', '\''), ('`', '`'), ('[', ']'), ('<', '>')];
    let mut text = text.trim();
    loop {
        let unquoted = PAIRS
            .iter()
            .find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close));
        let unlabelled = ["position fen ", "fen ", "fen:"].iter().find_map(|label| {
            let (start, rest) = text.split_at_checked(label.len())?;
            start.eq_ignore_ascii_case(label).then_some(rest)
        });
        match unquoted.or(unlabelled) {
            Some(inner) => text = inner.trim(),
            None => return text,
        }
    }
}

fn read_fields(text: &str, columns: Operations, letters: Letters) -> Result<Entry> {
    let mut fields = Fields { rest: text };
    let placement = fields
        .take(|_| true)
        .ok_or_else(|| refusal!("no position was given"))?;
    if !placement.contains('/') {
        return Err(refusal!(
            "{} is not a FEN, whose ranks are separated by `/`",
            quote(placement)
        ));
    }
    let turn = read_turn(fields.take(|_| true))?;
    let castling = fields.take(is_castling);
    let en_passant = fields.take(is_en_passant);
    let clock = fields.take(is_number);
    let move_number = fields.take(is_number);

    let wanted = [
        (castling, "castling rights"),
        (en_passant, "an en passant square"),
        (clock, "a fifty-move clock"),
        (move_number, "a move number"),
    ];
    let last_read = wanted.iter().rposition(|(field, _)| field.is_some());
    let next_wanted = wanted.get(last_read.map_or(0, |index| index + 1));
    let next_wanted = next_wanted.map_or(THE_END, |&(_, name)| name);
    let moves = fields.moves()?;
    let mut operations = fields.operations(moves.as_ref().map_or(next_wanted, |_| A_MOVE))?;
    operations.append(columns);
    operations.translate(letters);

    let position = read_position(placement, turn, castling, en_passant)?;
    let counters = Counters::new(
        read_counter(clock.or(operations.get("hmvc")))?,
        read_counter(move_number.or(operations.get("fmvn")))?,
    );
    let mut game = Game::new(position, counters);
    for text in moves.into_iter().flatten() {
        game.play(&letters.translate(text))
            .map_err(|cause| refusal!("after `moves`, {}", explained(&cause)))?;
    }
    Ok(Entry { operations, game })
}

fn read_turn(field: Option<&str>) -> Result<Color> {
    let field = field.ok_or_else(|| {
        refusal!("the side to move is missing: add `w` or `b` after the placement")
    })?;
    match field.to_ascii_lowercase().as_str() {
        "w" | "white" => Ok(Color::White),
        "b" | "black" => Ok(Color::Black),
        _ => Err(refusal!(
            "the side to move must be `w` or `b`, not {}",
            quote(field)
        )),
    }
}

/// Many programs name an en passant square after every double step, so one that does not fit
/// the position is dropped.
fn read_position(
    placement: &str,
    turn: Color,
    castling: Option<&str>,
    en_passant: Option<&str>,
) -> Result<Position> {
    let placement = placement.trim_end_matches('/');
    let turn = if turn == Color::White { 'w' } else { 'b' };
    let rights = castling.unwrap_or_default().replace('-', "");
    let rights = if rights.is_empty() { "-" } else { &rights };
    let with = |square: &str| format!("{placement} {turn} {rights} {square}").parse::<Position>();
    Ok(with(&en_passant.unwrap_or("-").to_ascii_lowercase()).or_else(|_| with("-"))?)
}

fn read_counter(field: Option<&str>) -> Result<u32> {
    let field = field.unwrap_or("0");
    let counter = field.parse::<u16>().ok().map(u32::from);
    counter.ok_or_else(|| refusal!("{} is not a move counter (0 to 65535)", quote(field)))
}

fn is_castling(field: &str) -> bool {
    let is_right =
        |letter: char| matches!(letter.to_ascii_lowercase(), 'k' | 'q' | 'a'..='h' | '-');
    field.len() <= 4 && field.chars().all(is_right) && !Operations::is_opcode(field)
}

fn is_en_passant(field: &str) -> bool {
    matches!(
        field.as_bytes(),
        [b'-'] | [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']
    )
}

fn is_number(field: &str) -> bool {
    field.bytes().all(|byte| byte.is_ascii_digit())
}

/// The fields of a FEN, taken from the front.
struct Fields<'a> {
    rest: &'a str,
}

impl<'a> Fields<'a> {
    /// What may follow the last field without a space: operations, other columns, a comment.
    const ENDS: [char; 5] = [';', ',', '|', '[', '#'];

    fn take(&mut self, fits: impl Fn(&str) -> bool) -> Option<&'a str> {
        let (field, rest) = self.peek();
        (!field.is_empty() && fits(field)).then(|| {
            self.rest = rest;
            field
        })
    }

    fn peek(&self) -> (&'a str, &'a str) {
        let is_gap = |character: char| character.is_whitespace() || character == '_';
        let text = self.rest.trim_start_matches(is_gap);
        let end = text.find(|character| is_gap(character) || Self::ENDS.contains(&character));
        text.split_at(end.unwrap_or(text.len()))
    }

    /// The moves after the word `moves`, as UCI gives a position.
    fn moves(&mut self) -> Result<Option<Vec<&'a str>>> {
        if self
            .take(|word| word.eq_ignore_ascii_case("moves"))
            .is_none()
        {
            return Ok(None);
        }
        let mut next = || {
            let text = self.take(|word| letters_in(word).is_some())?;
            self.rest = self.rest.trim_start_matches('#');
            Some(text)
        };
        let moves = std::iter::from_fn(&mut next).collect();
        self.refuse_move_after_mark().map(|()| Some(moves))
    }

    /// A move after a comma or the like would otherwise pass for another column, and go unplayed.
    fn refuse_move_after_mark(&self) -> Result<()> {
        let mut rest = self.rest.trim_start().chars();
        let Some(mark @ (',' | ';' | '|')) = rest.next() else {
            return Ok(());
        };
        let (word, _) = Fields {
            rest: rest.as_str(),
        }
        .peek();
        if letters_in(word).is_some() && !(mark == ';' && Operations::is_opcode(word)) {
            return Err(refusal!(
                "there is a `{mark}` before the move {}: separate moves by spaces",
                quote(word)
            ));
        }
        Ok(())
    }

    /// Reads what is left as operations, unless it looks more like a mistyped field.
    fn operations(self, wanted: &str) -> Result<Operations> {
        let (word, rest) = self.peek();
        let is_own_opcode = word.starts_with(char::is_alphabetic)
            && word.len() > 1
            && wanted != A_MOVE
            && rest.contains(';')
            && !rest.trim_start().starts_with("- ");
        let is_next_column = self.rest.starts_with('\t') && wanted == THE_END;
        if word.is_empty() || Operations::is_opcode(word) || is_own_opcode || is_next_column {
            return Ok(Operations::parse(self.rest));
        }
        Err(refusal!("the FEN has {} in place of {wanted}", quote(word)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "7k/8/1R6/R7/8/8/8/4K3 w - - 0 1";

    fn read(text: &str) -> Entry {
        text.parse()
            .unwrap_or_else(|error| panic!("{text}: {error}"))
    }

    #[test]
    fn every_spelling_gives_the_clean_position() {
        let spellings = [
            "@ w - - 0 1",
            "@ w - -",
            "@ w",
            "@ W",
            "@/ white",
            "  @\tw  -  -  0  1 ",
            "@_w_-_-_0_1",
            "\"@ w - - 0 1\"",
            "'@ w'",
            "“@\u{a0}w – – 0 1”",
            "[FEN \"@ w - - 0 1\"]",
            "FEN: @ w",
            "position fen @ w - - 0 1",
            "@ w - c6 0 1",
            "@ w - E3",
            "@ w KQkq - 0 1",
            "@ w - - bm Ra7; id \"a; b\";",
            "@ w - -;bm Ra7",
            "@ w - - 0 1;dm 2;",
            "@ w;dm 2",
            "@ w dm 2",
            "@ w - - own_opcode 3;",
            "@ w - - 0 1,win",
            "@ w - - 0 1\twin in 3",
            "@ w - - 0 1 # a ladder",
            "@ w - - 0 1\0 ",
            "@ w moves",
            "@ w moves,win",
            "@ w moves; c5 \"a remark\";",
            "https://lichess.org/analysis/@_w_-_-_0_1",
            "https://lichess.org/analysis/standard/@_w_-_-_0_1?color=black#0",
            "lichess.org/editor/@%20w%20-%20-%200%201",
            "https://www.chess.com/analysis?tab=a&fen=@+w+-+-+0+1&flip=true",
            "chess.com/analysis?fen=@+w+-+-+0+1",
            "HTTPS://Lichess.org/analysis/@_w",
            "127.0.0.1:8000/?fen=@_w_-_-_0_1#chess",
            "file:///my%20site/index.html?fen=@_w_-_-_0_1",
            "?fen=@_w",
            "@_w,lichess.org/editor?fen=8",
            "@ w - - c0 \"lichess.org/editor?fen=8\";",
        ];
        for spelling in spellings {
            let text = spelling.replace('@', "7k/8/1R6/R7/8/8/8/4K3");
            assert_eq!(read(&text).game.fen(), CLEAN, "{text}");
        }
    }

    #[test]
    fn what_is_unclear_is_named() {
        let cases = [
            ("", "no position"),
            ("KQK", "not a FEN"),
            ("@", "side to move is missing"),
            ("@;bm Ra7", "side to move is missing"),
            ("@ x", "not `x`"),
            ("3/kK1/2R w", "the kings touch"),
            ("k2/1K1/2R b - c3", "the kings touch"),
            ("k2/3/R1K w", "wrong side in check"),
            ("file:///site/index.html", "holds no FEN"),
            ("@ w XY - 0 1", "`XY` in place of castling rights"),
            ("@ w XY - dm 2;", "`XY` in place of castling rights"),
            ("@ w - e9 0 1", "`e9` in place of an en passant square"),
            ("@ w - - -1 1", "`-1` in place of a fifty-move clock"),
            ("@ w - - 0 one", "`one` in place of a move number"),
            ("@ w - - 0 1 then a5a7", "`then` in place of the end"),
            ("@ w - - 0 1 moves a5b7", "`a5b7` is not a legal move"),
            ("@ w - - 0 1 moves a5a7 oops", "`oops` in place of a move"),
            (
                "@ w - - 0 1 moves a5a7 h8g9 b6b8; dm 0;",
                "`h8g9` in place of a move",
            ),
            ("@ w moves a5a7, h8g8", "`,` before the move `h8g8`"),
            ("@ w moves a5a7,c5", "`,` before the move `c5`"),
            ("@ w moves Ra7; Kg8;", "`;` before the move `Kg8`"),
            ("@ w - - 99999999999 1", "not a move counter"),
            ("https://lichess.org/abcd1234", "holds no FEN"),
            ("https://lichess.org/analysis/atomic/@_w", "`atomic`"),
        ];
        for (spelling, cause) in cases {
            let text = spelling.replace('@', "7k/8/1R6/R7/8/8/8/4K3");
            let error = text.parse::<Entry>().unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }

    #[test]
    fn counters_rights_and_operations_are_kept() {
        let entry = read("4k3/8/8/8/8/8/8/R3K3 w Q - hmvc 7; fmvn 60; id \"a_1; b\";bm Ra7 Kd2");
        assert_eq!(entry.game.fen(), "4k3/8/8/8/8/8/8/R3K3 w Q - 7 60");
        assert_eq!(entry.operations.get("id"), Some("a_1; b"));
        assert_eq!(entry.operations.get("bm"), Some("Ra7 Kd2"));
    }

    #[test]
    fn moves_after_the_fen_are_played() {
        for rest in [
            "- 3 9 moves e1c1 e8f7",
            "- 3 9 moves O-O-O Kf7;",
            "- moves e1c1 e8f7 hmvc 3; fmvn 9;",
        ] {
            let entry = read(&format!("4k3/8/8/8/8/8/8/R3K3 w Q {rest}"));
            assert_eq!(entry.game.fen(), "8/5k2/8/8/8/8/8/2KR4 w - - 5 10");
        }
        let mated = read("k7/8/1K6/8/8/8/8/2Q5 w moves Qc8# dm 0;");
        assert_eq!(mated.operations.get("dm"), Some("0"));
    }

    #[test]
    fn a_usable_en_passant_square_is_kept() {
        let entry = read("8/8/7k/8/1pP5/7K/8/8 B - C3");
        assert_eq!(entry.position().en_passant(), "c3".parse().ok());
    }
}
