//! Warnings about the two rules that the tables leave out: castling and the fifty-move rule.

use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{Counters, Value};

use crate::{terminal, words};

pub const CASTLING: &str =
    "castling rights are ignored: the value is that of the same men without them";

/// Says so when the mate is further off than the fifty-move clock allows.
pub fn fifty_moves(counters: Counters, value: Value) -> Option<String> {
    let (plies, left) = (value.dtm().unsigned_abs(), counters.plies_left());
    counters.is_too_far(value).then(|| {
        format!(
            "the mate is {} away and the clock leaves {left}: the fifty-move rule is not modelled and may draw this",
            words::counted(plies.into(), "ply")
        )
    })
}

/// The caveats that apply to one position, of each kind.
fn caveats(entry: &Entry, value: Value) -> [Option<String>; 2] {
    [
        (!entry.castling.is_empty()).then(|| CASTLING.to_owned()),
        fifty_moves(entry.counters, value),
    ]
}

pub fn warn(entry: &Entry, value: Value) {
    caveats(entry, value)
        .iter()
        .flatten()
        .for_each(terminal::warn);
}

/// Warns of each kind once in a file, and counts the rest.
#[derive(Default)]
pub struct Tally([u64; 2]);

impl Tally {
    pub fn note(&mut self, line: u64, entry: &Entry, value: Value) {
        for (seen, caveat) in self.0.iter_mut().zip(caveats(entry, value)) {
            let Some(caveat) = caveat else { continue };
            if *seen == 0 {
                terminal::warn(format_args!("line {line}: {caveat}"));
            }
            *seen += 1;
        }
    }

    pub fn finish(self) {
        let kinds = [
            "castling rights were ignored",
            "the fifty-move rule may draw",
        ];
        for (seen, kind) in self.0.into_iter().zip(kinds) {
            if seen > 1 {
                terminal::warn(format_args!("{kind} in {} positions", words::count(seen)));
            }
        }
    }
}
