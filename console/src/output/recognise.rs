//! What flags share in knowing their own earlier results.

use std::io::{BufRead, BufReader, Read};

use fourmen_engine::chess::input::{Entry, Lines, PgnFile, PgnGame};

/// Whether a file is sound games of PGN that are all `is_own`.
pub fn has_only_games(file: &mut dyn Read, is_own: fn(&PgnGame) -> bool) -> bool {
    let mut file = BufReader::new(file);
    if !file.fill_buf().is_ok_and(|it| it.starts_with(b"[Event ")) {
        return false;
    }
    let mut games = PgnFile::in_dialect("", file, Default::default());
    let is_ours = |game: PgnGame| {
        game.start().is_ok() && game.tag("Annotator").as_deref() == Some("fourmen") && is_own(&game)
    };
    std::iter::from_fn(|| games.next_game().transpose()).all(|game| game.is_ok_and(is_ours))
}

/// The same for lines of EPD.
pub fn has_only_positions(file: &mut dyn Read, is_own: fn(&Entry) -> bool) -> bool {
    let mut lines = Lines::new("", file, 1 << 16, None);
    std::iter::from_fn(|| lines.next_line().transpose()).all(|line| {
        line.and_then(|it| it.text?.parse())
            .is_ok_and(|it| is_own(&it))
    })
}

/// Whether a file is JUnit XML whose root's name starts with `name`.
pub fn is_junit(file: &mut dyn Read, name: &str) -> bool {
    let start = start_of(file);
    let start = String::from_utf8_lossy(&start);
    let root = start
        .strip_prefix("<?xml")
        .and_then(|it| it.split('<').nth(1));
    root.is_some_and(|it| it.starts_with("testsuite") && it.contains(&format!(" name=\"{name}")))
}

/// The start of a file, where that is enough to go by.
pub fn start_of(file: &mut dyn Read) -> Vec<u8> {
    let mut start = Vec::new();
    // What was read before a failure is still its start.
    let _ = file.take(1000).read_to_end(&mut start);
    start
}
