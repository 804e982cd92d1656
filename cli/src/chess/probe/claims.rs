//! Judges what a test suite claims about one position.

use anyhow::{Context, Result};
use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{Dtz, MoveError, Ranking, RatedMove, Rule, Value, Wdl};
use serde::Serialize;

use crate::chess::gap::NO_CASTLING;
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

#[derive(Serialize)]
pub struct Unchecked {
    pub claim: String,
    pub reason: &'static str,
}

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Strictness {
    /// With --check: count every move that keeps the result as best, however slow, and let a
    /// `dtz` be one ply short, as Syzygy rounds it
    #[arg(long, requires = "check")]
    lenient: bool,
    /// With --check: a `bm` must list every best move
    #[arg(long, requires = "check")]
    complete: bool,
}

/// Whether the entry says anything that only holds under the fifty-move rule.
pub fn speaks_of_the_rule(entry: &Entry) -> bool {
    entry
        .operations
        .iter()
        .any(|(opcode, operands)| match opcode {
            "result" => wdl_named(operands).is_some_and(|wdl| wdl != wdl.result().into()),
            _ => matches!(opcode, "wdl" | "dtz"),
        })
}

/// Each opcode that claims something, once for each of its operands.
fn claims(entry: &Entry) -> impl Iterator<Item = (&str, &str)> {
    entry.operations.iter().flat_map(|(opcode, operands)| {
        let operands = match opcode {
            "wdl" | "dtz" | "dtm" | "result" => vec![operands],
            "dm" | "bm" | "am" => operands.split([' ', '\t', ',']).collect(),
            _ => Vec::new(),
        };
        let operands = operands
            .into_iter()
            .filter(|word| !matches!(*word, "" | "e.p."));
        operands.map(move |operand| (opcode, operand))
    })
}

/// Each of its private methods returns the truth if a claim is wrong.
pub struct Judge<'a> {
    pub oracle: &'a Oracle,
    pub entry: &'a Entry,
    pub ranking: &'a Ranking,
    pub strictness: Strictness,
}

impl Judge<'_> {
    pub fn findings(&self) -> Result<(Vec<Finding>, Vec<Unchecked>)> {
        let (mut findings, mut unchecked, mut listed) = (Vec::new(), Vec::new(), Vec::new());
        let may_castle = self.entry.game().has_castling_rights();
        let mut add = |claim, truth: Option<String>| {
            let correct = truth.is_none();
            findings.push(Finding {
                claim,
                correct,
                truth,
            });
        };
        for (opcode, operand) in claims(self.entry) {
            let claim = format!("{opcode} {operand}");
            if let Some(reason) = may_castle
                .then_some(NO_CASTLING)
                .or(why_no_claim(opcode, operand))
            {
                unchecked.push(Unchecked { claim, reason });
                continue;
            }
            // Engine test suites write a mate in five as `bm #5` too.
            let truth = match (opcode, operand.strip_prefix('#')) {
                ("dm" | "bm", Some(moves)) => self.mate_in(moves)?,
                ("dm", None) => self.mate_in(operand)?,
                ("bm", None) => {
                    listed.push(operand);
                    self.is_best(operand, true)?
                }
                ("am", _) => self.is_best(operand, false)?,
                ("dtm", _) => self.has_dtm(operand)?,
                ("result", _) => self.has_result(operand)?,
                ("wdl", _) => self.has_wdl(operand)?,
                _ => self.has_dtz(operand)?,
            };
            add(claim, truth);
        }
        if self.strictness.complete && !listed.is_empty() {
            add(
                format!("only bm {}", listed.join(" ")),
                self.is_complete(&listed),
            );
        }
        Ok((findings, unchecked))
    }

    fn mate_in(&self, moves: &str) -> Result<Option<String>> {
        let claimed =
            number(moves).with_context(|| format!("{} is not a number of moves", quote(moves)))?;
        let value = self.mate()?;
        // Suites write `dm 0` for a draw, as `dtm` does.
        let is_wrong = value.mate_score().unwrap_or(0) != claimed;
        Ok(is_wrong.then(|| show::verdict(&self.ranking.position, value)))
    }

    fn has_dtm(&self, text: &str) -> Result<Option<String>> {
        let (claimed, value) = (plies(text)?, self.mate()?);
        let truth = || {
            format!(
                "it is {}: {}",
                value.dtm(),
                show::verdict(&self.ranking.position, value)
            )
        };
        Ok((value.dtm() != claimed).then(truth))
    }

    /// A `draw` may be one that the clock makes.
    fn has_result(&self, text: &str) -> Result<Option<String>> {
        let claimed = wdl_named(text);
        let truth = match claimed {
            Some(Wdl::CursedWin | Wdl::BlessedLoss) => {
                self.dtz()?.wdl(self.rule(), self.ranking.counters.clock)
            }
            _ => self.ranking.outlook.category,
        };
        let is_right = [truth, truth.result().into()].map(Some).contains(&claimed);
        Ok((!is_right).then(|| format!("it is a {truth} for {}", self.ranking.position.turn())))
    }

    fn has_wdl(&self, text: &str) -> Result<Option<String>> {
        let numbered = Wdl::ALL
            .into_iter()
            .find(|wdl| number(text) == Some(wdl.signed()));
        let claimed = numbered.or(wdl_named(text)).with_context(|| {
            format!(
                "{} is not a `wdl`: give -2 to 2, or a name such as cursed-win",
                quote(text)
            )
        })?;
        let wdl = self.dtz()?.wdl(self.rule(), 0);
        Ok((wdl != claimed).then(|| format!("it is {} ({wdl})", wdl.signed())))
    }

    fn has_dtz(&self, text: &str) -> Result<Option<String>> {
        let (claimed, dtz) = (plies(text)?, self.dtz()?.signed());
        // Syzygy's files store some distances one ply short.
        let is_rounded = claimed != 0 && claimed == dtz - dtz.signum();
        let is_right = claimed == dtz || self.strictness.lenient && is_rounded;
        Ok((!is_right).then(|| format!("it is {dtz}")))
    }

    fn is_best(&self, text: &str, claimed_best: bool) -> Result<Option<String>> {
        let ranking = self.ranking;
        // Text that is no move at all is bad input; an illegal move is a wrong claim.
        let legal = match ranking.position.is_dead() {
            true => self.entry.game().play(text).map(|()| None),
            false => ranking.position.parse_move(text).map(Some),
        };
        let mv = match legal {
            Ok(Some(mv)) => mv,
            Ok(None) => {
                return Ok(
                    (!claimed_best).then(|| "it is a best move, since every move draws".into())
                );
            }
            Err(error @ MoveError::Unreadable(_)) => return Err(error.into()),
            Err(illegal) => return Ok(Some(illegal.to_string())),
        };
        let worth = outlook::prospect(&ranking.verdict(mv)?.worth);
        let is_best = self.good_moves().iter().any(|rated| rated.mv == mv);
        let best = ranking.best_moves();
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

    fn is_complete(&self, listed: &[&str]) -> Option<String> {
        let (game, position) = (self.entry.game(), &self.ranking.position);
        let mut left_out = match position.is_dead() {
            true => game
                .uci_moves()
                .iter()
                .flat_map(|uci| game.san(uci))
                .collect(),
            false => show::sans(position, self.good_moves()),
        };
        let listed = Vec::from_iter(listed.iter().flat_map(|text| game.san(text)));
        left_out.retain(|san| !listed.contains(san));
        (!left_out.is_empty()).then(|| format!("it leaves out {}", left_out.join(" ")))
    }

    fn good_moves(&self) -> &[RatedMove] {
        match self.strictness.lenient {
            true => self.ranking.sound_moves(),
            false => self.ranking.best_moves(),
        }
    }

    fn mate(&self) -> Result<Value> {
        let probe = || self.oracle.with(|it| it.probe(&self.ranking.position));
        self.ranking.outlook.mate.map_or_else(probe, Ok)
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

/// Other people's columns of these names hold such things as a game's score, or `null`.
fn why_no_claim(opcode: &str, operand: &str) -> Option<&'static str> {
    match opcode {
        "result" if wdl_named(operand).is_none() => Some("it is not win, draw or loss"),
        "dtm" if number(operand).is_none() => Some("it is not a number of plies"),
        _ => None,
    }
}

fn wdl_named(text: &str) -> Option<Wdl> {
    let name = text.to_ascii_lowercase().replace([' ', '_'], "-");
    Wdl::ALL.into_iter().find(|wdl| name == wdl.to_string())
}

fn plies(text: &str) -> Result<i32> {
    number(text).with_context(|| format!("{} is not a number of plies", quote(text)))
}

/// Spreadsheets write a whole number as `3.0` or `3E+00` too.
fn number(text: &str) -> Option<i32> {
    let number: f64 = text.parse().ok()?;
    Some(number as i32).filter(|&whole| f64::from(whole) == number)
}
