//! The readers, fed from memory and followed by what the commands do with their results. Any input
//! may be refused, but none may panic.

use std::io;
use std::time::Duration;

use fourmen_console::oracle::Oracle;
use fourmen_console::resources::Resources;
use fourmen_engine::chess::input::{Entry, Lines, PgnFile, PositionFile};
use fourmen_engine::chess::report::Heading;
use fourmen_engine::chess::{FiftyMoves, Generate, Rule};

use super::probe::check::Checker;
use super::probe::claims::Strictness;
use super::{review, study, uci};

/// Low, so that a fuzzer's input can pass it.
const LINE_LIMIT: usize = 1000;

const FIFTY: FiftyMoves = FiftyMoves::Obey(Rule::FIFTY_MOVES);

thread_local! {
    static ORACLE: Oracle = Oracle::new(RESOURCES.chess_options(), None, Generate::Never);
}

/// Only the tables that take next to no time.
const RESOURCES: Resources = Resources {
    threads: Some(1),
    memory: Some(2_000_000),
};

/// One position as an argument. What is accepted must come back from its own FEN, and be playable.
pub fn position(bytes: &[u8]) {
    let Ok(entry) = String::from_utf8_lossy(bytes).parse::<Entry>() else {
        return;
    };
    let again: Entry = entry.game().fen().parse().expect("our own FEN is read");
    assert_eq!(again.game().fen(), entry.game().fen());
    for mv in entry.position().legal_moves() {
        let mut game = entry.game();
        assert_eq!(game.play(&mv.to_string()), Ok(mv));
        assert_eq!(game.fen().parse().as_ref(), Ok(game.position()));
    }
}

/// A file of FEN, EPD or CSV, as `probe --check` takes it.
pub fn position_file(bytes: &[u8]) {
    let Ok(mut file) = PositionFile::new("input", bytes) else {
        return;
    };
    let mut checker = Checker::new(false, Strictness::default());
    while let Ok(Some(record)) = file.next_record() {
        let _ = record.entry.map_err(anyhow::Error::from).and_then(|entry| {
            ORACLE.with(|oracle| {
                let ranking = oracle.rank(&entry.game(), FIFTY)?;
                checker.check(
                    &mut io::sink(),
                    record.line,
                    &entry,
                    &ranking,
                    (oracle, &oracle.allowance()),
                )
            })
        });
    }
}

/// A file of games, as `review` and `study` take it. What is written back must read as one game.
pub fn games(bytes: &[u8]) {
    let Ok(mut file) = PgnFile::new("input", bytes) else {
        return;
    };
    while let Ok(Some(game)) = file.next_game() {
        let heading = || Heading::new("input", 1, &game);
        ORACLE.with(|oracle| {
            let tables = oracle.with(Ok).expect("that cannot fail");
            let review = tables.review(heading(), &game, &Default::default());
            let review = review.expect("no player is left out");
            review::page::write_game(&mut io::sink(), &review, true)
                .expect("a sink takes anything");
            let study = tables.study(heading(), &game, Default::default());
            study::page::write_study(&mut io::sink(), &study, true).expect("a sink takes anything");
            if let Ok(text) = review.annotated(&game, tables) {
                let mut again = PgnFile::new("output", text.as_bytes()).expect("it is text");
                assert_eq!(
                    std::iter::from_fn(|| again.next_game().ok()?).count(),
                    1,
                    "{text}"
                );
            }
        });
    }
}

/// What a GUI says to `uci`.
pub fn uci(bytes: &[u8]) {
    let lines = Lines::new("input", io::Cursor::new(bytes.to_vec()), LINE_LIMIT, None);
    let settings = uci::Settings::new(RESOURCES, None, FIFTY);
    let _ = uci::converse(settings, Duration::from_millis(1), lines, io::sink());
}
