//! Judges what a test suite claims about one position.

use anyhow::{Context, Result};
use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{Dtz, MoveError, Ranking, RatedMove, Rule, Wdl};
use serde::Serialize;

use crate::chess::oracle::Oracle;
use crate::chess::{outlook, show};
use crate::words::quote;

#[derive(Serialize)]
pub struct Finding {
    pub claim: String,
    pub correct: bool,
    /// Why the claim is wrong.
    pub truth: Option<String>,
}

/// Whether the entry says anything that only holds under the fifty-move rule.
pub fn speaks_of_the_rule(entry: &Entry) -> bool {
    ["wdl", "dtz"]
        .iter()
        .any(|opcode| entry.operations.get(opcode).is_some())
}

/// Each of its private methods returns the truth if a claim is wrong.
pub struct Judge<'a> {
    pub oracle: &'a Oracle,
    pub ranking: &'a Ranking,
    pub lenient: bool,
}

impl Judge<'_> {
    pub fn findings(&self, entry: &Entry) -> Result<Vec<Finding>> {
        let mut findings = Vec::new();
        for (opcode, operands) in entry.operations.iter() {
            let operands = match opcode {
                "wdl" | "dtz" => vec![operands],
                _ => operands.split([' ', '\t', ',']).collect(),
            };
            for operand in operands
                .into_iter()
                .filter(|word| !matches!(*word, "" | "e.p."))
            {
                // Engine test suites write a mate in five as `bm #5` too.
                let truth = match (opcode, operand.strip_prefix('#')) {
                    ("dm" | "bm", Some(moves)) => self.mate_in(moves)?,
                    ("dm", None) => self.mate_in(operand)?,
                    ("bm", None) => self.is_best(operand, true)?,
                    ("am", _) => self.is_best(operand, false)?,
                    ("wdl", _) => self.has_wdl(operand)?,
                    ("dtz", _) => self.has_dtz(operand)?,
                    _ => continue,
                };
                findings.push(Finding {
                    claim: format!("{opcode} {operand}"),
                    correct: truth.is_none(),
                    truth,
                });
            }
        }
        Ok(findings)
    }

    fn mate_in(&self, moves: &str) -> Result<Option<String>> {
        let claimed =
            number(moves).with_context(|| format!("{} is not a number of moves", quote(moves)))?;
        let position = &self.ranking.position;
        let probe = || self.oracle.with(|tablebase| tablebase.probe(position));
        let value = self.ranking.outlook.mate.map_or_else(probe, Ok)?;
        // Suites write `dm 0` for a draw, as `dtm` does.
        let is_wrong = value.mate_score().unwrap_or(0) != claimed;
        Ok(is_wrong.then(|| show::verdict(position, value)))
    }

    fn has_wdl(&self, text: &str) -> Result<Option<String>> {
        let name = text.to_ascii_lowercase().replace([' ', '_'], "-");
        let is_meant = |wdl: &Wdl| number(text) == Some(wdl.signed()) || name == wdl.to_string();
        let claimed = Wdl::ALL.into_iter().find(is_meant).with_context(|| {
            format!(
                "{} is not a `wdl`: give -2 to 2, or a name such as cursed-win",
                quote(text)
            )
        })?;
        let wdl = self.dtz()?.wdl(self.rule(), 0);
        Ok((wdl != claimed).then(|| format!("it is {} ({wdl})", wdl.signed())))
    }

    fn has_dtz(&self, text: &str) -> Result<Option<String>> {
        let claimed =
            number(text).with_context(|| format!("{} is not a number of plies", quote(text)))?;
        let dtz = self.dtz()?.signed();
        // Syzygy's files store some distances one ply short.
        let is_rounded = claimed != 0 && claimed == dtz - dtz.signum();
        let is_right = claimed == dtz || self.lenient && is_rounded;
        Ok((!is_right).then(|| format!("it is {dtz}")))
    }

    fn is_best(&self, text: &str, claimed_best: bool) -> Result<Option<String>> {
        let ranking = self.ranking;
        // Text that is no move at all is bad input; an illegal move is a wrong claim.
        let mv = match ranking.position.parse_move(text) {
            Ok(mv) => mv,
            Err(error @ MoveError::Unreadable(_)) => return Err(error.into()),
            Err(illegal) => return Ok(Some(illegal.to_string())),
        };
        let worth = outlook::prospect(&ranking.verdict(mv)?.worth);
        let is_among = |moves: &[RatedMove]| moves.iter().any(|rated| rated.mv == mv);
        let best = ranking.best_moves();
        let is_best = is_among(best) || self.lenient && is_among(ranking.sound_moves());
        Ok(match (claimed_best, is_best) {
            (true, false) => {
                let better = show::alternatives(&show::sans(&ranking.position, best));
                let best = outlook::prospect(&best[0].worth);
                Some(format!("{worth} after it, {best} after {better}"))
            }
            (false, true) => Some(format!("it is a best move ({worth})")),
            _ => None,
        })
    }

    fn rule(&self) -> Rule {
        self.ranking.fifty.rule().unwrap_or_default()
    }

    fn dtz(&self) -> Result<Dtz> {
        let position = &self.ranking.position;
        let probe = || self.oracle.with(|it| it.probe_dtz(position, self.rule()));
        self.ranking.outlook.dtz.map_or_else(probe, Ok)
    }
}

/// Spreadsheets write a whole number as `3.0` too.
fn number(text: &str) -> Option<i32> {
    text.trim_end_matches(".0").parse().ok()
}
