//! The targets. Each may refuse its input, but must not panic, hang or exhaust the memory.

use fourmen::fuzzing;
use fourmen_engine::chess::{self, Report};
use fourmen_engine::chomp::{self, Cell, Game, Probability, Rules};

use crate::{syzygy_file, table_file};

pub type Target = fn(&[u8]);

/// By the name of the folder that holds the seeds. EPD and CSV share a reader, but not a corpus.
pub const TARGETS: [(&str, Target); 9] = [
    ("fen", fen),
    ("epd", fuzzing::position_file),
    ("csv", fuzzing::position_file),
    ("pgn", fuzzing::games),
    ("uci", fuzzing::uci),
    ("record", record),
    ("table", table_file::read),
    ("syzygy", syzygy_file::read),
    ("chomp", chomp),
];

/// The library's strict readers, and the command's forgiving one.
fn fen(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    comes_back::<chess::Board>(&text);
    comes_back::<chess::Material>(&text);
    if let Some(position) = comes_back::<chess::Position>(&text) {
        for mv in position.legal_moves() {
            assert!(!position.san(mv).is_empty());
            comes_back::<chess::Position>(&position.play(mv).to_string()).expect("it is legal");
        }
    }
    fuzzing::position(bytes);
}

fn record(bytes: &[u8]) {
    if let Ok(report) = Report::from_record(bytes) {
        assert_eq!(report.to_record(), bytes);
    }
}

/// A position, a poisoned cell and a probability, one to a line.
fn chomp(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let [start, poison, slip] = [0, 1, 2].map(|line| text.lines().nth(line).unwrap_or_default());
    let mut rules = Rules::default();
    if let Some(cell) = comes_back::<Cell>(poison) {
        rules = rules.poison(cell);
    }
    if let Some(probability) = comes_back::<Probability>(slip) {
        rules = rules.slip(probability);
    }
    if let Ok(start) = start.parse::<chomp::Position>() {
        assert!(!start.to_string().is_empty());
        let _ = Game::new(start, rules);
    }
}

/// Whatever is accepted must be read again from the text that it prints as.
fn comes_back<T>(text: &str) -> Option<T>
where
    T: std::str::FromStr + std::fmt::Display + std::fmt::Debug + PartialEq,
{
    let value: T = text.parse().ok()?;
    assert_eq!(value.to_string().parse().ok().as_ref(), Some(&value));
    Some(value)
}
