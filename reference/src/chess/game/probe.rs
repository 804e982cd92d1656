//! The answer for one position, with its clock and its history counted.

use std::collections::{HashMap, HashSet};

use super::Solver;
use super::record::Record;
use super::state::Key;
use super::values::Values;
use crate::chess::zeroing::category;
use crate::chess::{Error, Value};

/// The answer for one position, for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Probe {
    /// The position, written as in [`GameMove::fen`](super::GameMove::fen).
    pub fen: String,
    /// The distance to mate, with castling but without history or clock.
    pub dtm: Value,
    /// The distance to zeroing, likewise.
    pub dtz: Value,
    /// The distance to mate when third occurrences are draws. The clock does not change it.
    pub mate: Value,
    /// `win`, `cursed-win`, `draw`, `blessed-loss` or `loss`, with clock and repetition counted.
    pub category: &'static str,
    /// Whether the position is dead, by the wider rule for games.
    pub insufficient_material: bool,
    /// The legal moves, sorted by `uci`.
    pub moves: Vec<ProbedMove>,
}

/// A legal move, and the fields of [`Probe`] after it, for the side that is then to move.
///
/// A draw that can be claimed before the move counts after it too, even if the move mates.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProbedMove {
    /// The move, written as in [`GameMove::uci`](super::GameMove::uci).
    pub uci: String,
    /// Whether it resets the clock.
    pub zeroing: bool,
    /// See [`Probe::fen`].
    pub fen: String,
    /// See [`Probe::dtm`].
    pub dtm: Value,
    /// See [`Probe::dtz`].
    pub dtz: Value,
    /// See [`Probe::mate`].
    pub mate: Value,
    /// See [`Probe::category`].
    pub category: &'static str,
    /// See [`Probe::insufficient_material`].
    pub insufficient_material: bool,
}

impl Solver<'_> {
    /// Plays UCI moves from a valid position, and values the one they reach.
    ///
    /// Refuses an illegal move, and a search of more than 2^21 positions at a time. A decided
    /// position that has occurred twice can need one, with four men on 8x8 and no right to castle.
    pub fn probe(&mut self, fen: &str, moves_played: &[&str]) -> Result<Probe, Error> {
        let rules = self.rules;
        let mut record = Record::parse(fen)?;
        for uci in moves_played {
            record = record.play(rules, uci)?;
        }
        let is_repeated = |record: &Record| rules.is_repetition(record.occurrences(&record.state));
        let repeated = is_repeated(&record);
        let ahead = match repeated {
            true => HashMap::new(),
            false => self.search_with_history(&record)?,
        };

        let (mut moves, mut worths) = (Vec::new(), Vec::new());
        for step in record.sorted_steps(rules) {
            let after = record.after(&step);
            let plain = self.values(&after.state)?;
            let real = match plain.dtm {
                Value::Loss(0) => plain,
                _ if repeated || is_repeated(&after) => Values::DRAW,
                _ => *ahead.get(&after.state.key()).unwrap_or(&plain),
            };
            // Every move comes too late once the clock has run out.
            let too_late = record.clock >= self.rule_plies.into();
            let stands = !(too_late || repeated) && self.is_in_time(real, after.clock);
            worths.push(real.by_move(step.zeroing, self.rule_plies));
            moves.push(ProbedMove {
                uci: step.played.to_string(),
                zeroing: step.zeroing,
                fen: after.fen(),
                dtm: plain.dtm,
                dtz: plain.dtz,
                mate: real.dtm,
                category: category(plain.dtm, stands),
                insufficient_material: after.state.has_insufficient_material(),
            });
        }

        let plain = self.values(&record.state)?;
        let real = match repeated {
            true => Values::DRAW,
            false => worths.into_iter().reduce(Values::best).unwrap_or(plain),
        };
        Ok(Probe {
            fen: record.fen(),
            dtm: plain.dtm,
            dtz: plain.dtz,
            mate: real.dtm,
            category: category(plain.dtm, self.is_in_time(real, record.clock)),
            insufficient_material: record.state.has_insufficient_material(),
            moves,
        })
    }

    /// The values of the positions ahead, when a move into one that has occurred twice draws.
    /// The history changes nothing for those that are left out.
    ///
    /// This is exact, though it counts no occurrences to come. The real game has these draws and
    /// more, so whoever cannot win here cannot win there. Whoever can, does so by lowering the
    /// distance with every move, so meets no position twice and brings none from one occurrence
    /// to three. That holds in both metrics and from every start, so one search serves all moves.
    fn search_with_history(&mut self, record: &Record) -> Result<HashMap<Key, Values>, Error> {
        let mut barred = HashSet::new();
        for state in &record.history {
            // Barring a position that is drawn anyway would cost a search and change nothing.
            if self
                .rules
                .is_repetition_ahead(record.occurrences(state) + 1)
                && self.values(state)? != Values::DRAW
            {
                barred.insert(state.key());
            }
        }
        if barred.is_empty() {
            return Ok(HashMap::new());
        }
        self.search(&record.state, &|_, key| {
            barred.contains(&key).then_some(Values::DRAW)
        })
    }

    /// Whether the game is decided before the clock runs out. A mate on the board always is.
    fn is_in_time(&self, values: Values, clock: u32) -> bool {
        values.dtz.plies().is_some_and(|plies| {
            plies == 0 || clock.saturating_add(plies.into()) <= self.rule_plies.into()
        })
    }
}
