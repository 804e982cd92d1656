//! The readers, fed from memory and followed by what the commands do with their results. Any input
//! may be refused, but none may panic.

use std::io::{self, Cursor};

use fourmen_engine::chess::{Generate, Options};

use super::game::Game;
use super::input::{Entry, Lines, PgnFile, PositionFile};
use super::oracle::Oracle;
use super::probe::check::Checker;
use super::{review, uci};

/// Low, so that a fuzzer's input can pass it.
const LINE_LIMIT: usize = 1000;

thread_local! {
    static ORACLE: Oracle = Oracle::new(options(), None, Generate::Never);
}

/// Only the tables that take next to no time.
fn options() -> Options {
    Options::default().threads(1).memory_limit(2_000_000)
}

fn lines(bytes: &[u8]) -> Option<Lines> {
    Lines::new("input", Cursor::new(bytes.to_vec()), LINE_LIMIT).ok()
}

/// One position as an argument. What is accepted must come back from its own FEN, and be playable.
pub fn position(bytes: &[u8]) {
    let Ok(entry) = String::from_utf8_lossy(bytes).parse::<Entry>() else {
        return;
    };
    let again: Entry = entry.fen().parse().expect("our own FEN is read");
    assert_eq!(
        (again.position, again.counters),
        (entry.position, entry.counters)
    );
    for mv in Game::new(&entry).uci_moves() {
        let mut game = Game::new(&entry);
        if game.play(&mv).is_ok() {
            game.entry().expect("a legal move leads to a position");
        }
    }
}

/// A file of FEN, EPD or CSV, as `probe --check` takes it.
pub fn position_file(bytes: &[u8]) {
    let Some(mut file) = lines(bytes).map(PositionFile::new) else {
        return;
    };
    let mut checker = Checker::new(false, false);
    while let Ok(Some(record)) = file.next_record(|| Ok(())) {
        let _ = record.entry.and_then(|entry| {
            let analysis = ORACLE.with(|oracle| oracle.analyse(&entry.position))?;
            checker.check(&mut io::sink(), record.line, &entry, &analysis)
        });
    }
}

/// A file of games, as `review` takes it.
pub fn games(bytes: &[u8]) {
    let Some(mut file) = lines(bytes).map(PgnFile::new) else {
        return;
    };
    while let Ok(Some(game)) = file.next_game() {
        let review = ORACLE.with(|oracle| review::replay::review("input", 1, &game, oracle));
        review::page::write_game(&mut io::sink(), &review, true).expect("a sink takes anything");
    }
}

/// What a GUI says to `uci`.
pub fn uci(bytes: &[u8]) {
    if let Some(lines) = lines(bytes) {
        let _ = uci::converse(options(), None, lines, io::sink());
    }
}
