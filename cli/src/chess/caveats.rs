//! Warnings about what an answer leaves out: castling, the fifty-move rule, or the mate.

use anyhow::Result;
use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{Basis, FiftyMoves, Metric, Position, Ranking, Rule, Value};

use super::oracle::Oracle;
use super::outlook;
use crate::{terminal, words};

pub const CASTLING: &str =
    "castling rights are ignored: the value is that of the same men without them";

#[derive(Clone, Copy)]
enum Caveat {
    Castling,
    /// The mate does not fit the clock, and the rule was not asked for.
    RuleLeftOut,
    RuleNotChecked,
    MateNotKnown,
}

impl Caveat {
    const ALL: [Caveat; 4] = [
        Caveat::Castling,
        Caveat::RuleLeftOut,
        Caveat::RuleNotChecked,
        Caveat::MateNotKnown,
    ];

    fn applies(self, entry: &Entry, ranking: &Ranking) -> bool {
        let is_too_far = |mate| !Rule::FIFTY_MOVES.allows_mate(entry.counters.clock, mate);
        let outlook = ranking.outlook;
        match self {
            Caveat::Castling => !entry.castling.is_empty(),
            Caveat::RuleLeftOut => {
                ranking.fifty == FiftyMoves::Ignore && outlook.mate.is_some_and(is_too_far)
            }
            Caveat::RuleNotChecked => outlook.basis == Basis::Unchecked,
            Caveat::MateNotKnown => outlook.mate.is_none(),
        }
    }

    fn explain(self, ranking: &Ranking, oracle: &Oracle) -> Result<String> {
        let (position, rule) = (&ranking.position, ranking.fifty.rule().unwrap_or_default());
        Ok(match self {
            Caveat::Castling => CASTLING.to_owned(),
            Caveat::RuleLeftOut => {
                let plies = ranking.outlook.mate.map_or(0, Value::dtm).unsigned_abs();
                format!(
                    "the mate is {} away and the clock leaves {}: --fifty answers under the fifty-move rule",
                    words::counted(plies.into(), "ply"),
                    rule.plies_left(ranking.counters.clock),
                )
            }
            Caveat::RuleNotChecked => not_checked(position, rule, oracle)?,
            Caveat::MateNotKnown => {
                let missing = oracle.missing(position.material(), position.board(), Metric::Dtm)?;
                format!("the distance to mate is not known: {missing}")
            }
        })
    }

    fn summary(self) -> &'static str {
        match self {
            Caveat::Castling => "castling rights were ignored",
            Caveat::RuleLeftOut => "the mate is further off than the clock allows",
            Caveat::RuleNotChecked => "the rule was not checked",
            Caveat::MateNotKnown => "the distance to mate is not known",
        }
    }
}

/// Says that the position's table of distances to zeroing is missing, and how to make it.
pub fn not_checked(position: &Position, rule: Rule, oracle: &Oracle) -> Result<String> {
    let missing = oracle.missing(position.material(), position.board(), Metric::Dtz(rule))?;
    Ok(format!(
        "{} was not checked: {missing}",
        outlook::rule_name(rule)
    ))
}

/// Has the oracle note the tables whose lack would be warned of.
pub fn name_missing_tables(entry: &Entry, ranking: &Ranking, oracle: &Oracle) -> Result<()> {
    let mut caveats = [Caveat::RuleNotChecked, Caveat::MateNotKnown]
        .into_iter()
        .filter(|it| it.applies(entry, ranking));
    caveats.try_for_each(|caveat| caveat.explain(ranking, oracle).map(drop))
}

/// Warns of each kind once, and counts the rest.
pub struct Tally<'a> {
    oracle: &'a Oracle,
    /// Whether the user has asked for pure mates, and so needs no word about the rule.
    wants_no_rule: bool,
    seen: [u64; Caveat::ALL.len()],
}

impl<'a> Tally<'a> {
    pub fn new(oracle: &'a Oracle, wants_no_rule: bool) -> Self {
        Tally {
            oracle,
            wants_no_rule,
            seen: Default::default(),
        }
    }

    /// `line` is where a file has the entry.
    pub fn note(&mut self, line: Option<u64>, entry: &Entry, ranking: &Ranking) -> Result<()> {
        for (seen, caveat) in self.seen.iter_mut().zip(Caveat::ALL) {
            let is_unwanted = self.wants_no_rule && matches!(caveat, Caveat::RuleLeftOut);
            if is_unwanted || !caveat.applies(entry, ranking) {
                continue;
            }
            if *seen == 0 {
                let place = line
                    .map(|line| format!("line {line}: "))
                    .unwrap_or_default();
                terminal::warn(place + &caveat.explain(ranking, self.oracle)?);
            }
            *seen += 1;
        }
        name_missing_tables(entry, ranking, self.oracle)
    }

    pub fn finish(self) {
        for (seen, caveat) in self.seen.into_iter().zip(Caveat::ALL) {
            if seen > 1 {
                let (kind, seen) = (caveat.summary(), words::count(seen));
                terminal::warn(format_args!("{kind} in {seen} positions"));
            }
        }
    }
}
