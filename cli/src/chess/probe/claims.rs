//! Judges what a test suite claims about one position.

use anyhow::{Context, Result, bail};
use fourmen_console::oracle::Oracle;
use fourmen_console::words::quote;
use fourmen_engine::chess::input::{Entry, explained};
use fourmen_engine::chess::{
    Allowance, Dtz, FiftyMoves, Game, MoveError, Outlook, Ranking, RatedMove, Rule, Source, Value,
    Wdl, either, mate_in_words,
};
use serde::Serialize;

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
    pub(super) lenient: bool,
    /// With --check: a `bm` must list every best move, and a puzzle must have no other solution
    #[arg(long, requires = "check")]
    pub(super) complete: bool,
}

/// Each opcode that claims something, once for each of its operands.
fn claims(entry: &Entry) -> impl Iterator<Item = (&str, &str)> {
    entry.operations.iter().flat_map(|(opcode, operands)| {
        let operands = match opcode {
            "wdl" | "dtz" | "dtm" | "result" | "ce" | "pv" | "solution" => vec![operands],
            "dm" | "bm" | "am" | "pm" => operands.split([' ', '\t', ',']).collect(),
            _ => Vec::new(),
        };
        let operands = operands
            .into_iter()
            .filter(|word| !matches!(*word, "" | "e.p."));
        operands.map(move |operand| (opcode, operand))
    })
}

/// EPD scores a mate as this, less the plies to it.
const MATE_SCORE: i32 = 32_767;
/// Any greater score is a mate.
pub(super) const GREATEST_CENTIPAWNS: i32 = 32_000;
/// Engines score so what they take for won.
const WON_CENTIPAWNS: i32 = 10_000;

const UNKNOWN: &str = "the result under the rule is unknown";

/// What a claim comes to: the truth if it is wrong, or else why it was not checked.
pub(super) type Ruling = std::result::Result<Option<String>, &'static str>;

/// Each of its methods for one kind of claim returns the truth if that is wrong.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub oracle: &'a Oracle,
    pub allowance: &'a Allowance,
    pub game: &'a Game,
    pub ranking: &'a Ranking,
    pub strictness: Strictness,
}

impl Judge<'_> {
    pub fn findings(&self, entry: &Entry) -> Result<(Vec<Finding>, Vec<Unchecked>)> {
        let (mut findings, mut unchecked, mut listed) = (Vec::new(), Vec::new(), Vec::new());
        let mut add = |claim, truth: Option<String>| {
            let correct = truth.is_none();
            findings.push(Finding {
                claim,
                correct,
                truth,
            });
        };
        for (opcode, operand) in claims(entry) {
            let claim = format!("{opcode} {operand}");
            match self.ruling(opcode, operand)? {
                Ok(truth) => add(claim, truth),
                Err(reason) => {
                    unchecked.push(Unchecked { claim, reason });
                    continue;
                }
            }
            listed.extend((opcode == "bm" && !operand.starts_with('#')).then_some(operand));
        }
        if self.strictness.complete && !listed.is_empty() {
            let claim = format!("only bm {}", listed.join(" "));
            match self.has_results_only() {
                true => match self.is_complete_by_result(&listed)? {
                    Ok(truth) => add(claim, truth),
                    Err(reason) => unchecked.push(Unchecked { claim, reason }),
                },
                false => add(claim, self.is_complete(&listed)),
            }
        }
        Ok((findings, unchecked))
    }

    pub(super) fn ruling(&self, opcode: &str, operand: &str) -> Result<Ruling> {
        if let Some(ruling) = self.ruling_by_result(opcode, operand)? {
            return Ok(ruling);
        } else if let Some(reason) = self.why_unchecked(opcode, operand) {
            return Ok(Err(reason));
        }
        // Engine test suites write a mate in five as `bm #5` too.
        Ok(Ok(match (opcode, operand.strip_prefix('#')) {
            ("dm" | "bm", Some(moves)) => self.mate_in(moves)?,
            ("dm", None) => self.mate_in(operand)?,
            ("bm" | "pm", _) => self.is_best(operand, true)?,
            ("am", _) => self.is_best(operand, false)?,
            ("dtm", _) => self.has_dtm(operand)?,
            ("result", _) => self.has_result(operand)?,
            ("wdl", _) => self.has_wdl(operand)?,
            ("ce", _) => return self.has_score(operand),
            ("pv", _) => return self.is_best_play(operand),
            ("solution", _) => return self.solves(operand),
            _ => self.has_dtz(operand)?,
        }))
    }

    fn has_score(&self, text: &str) -> Result<Ruling> {
        let Some(score) = number(text).filter(|it| it.unsigned_abs() <= MATE_SCORE as u32) else {
            return Ok(Err("it is not a whole number from -32767 to 32767"));
        };
        let Ranking {
            position, value, ..
        } = self.ranking;
        if score.abs() > GREATEST_CENTIPAWNS {
            let mate = self.mate()?;
            let truth = match mate {
                Value::Win(plies) => MATE_SCORE - i32::from(plies.0),
                Value::Loss(plies) => i32::from(plies.0) - MATE_SCORE,
                Value::Draw => 0,
            };
            let words = || format!("it is {truth}: {}", mate_in_words(position, mate));
            return Ok(Ok((truth != score).then(words)));
        }
        Ok(match value.result().map(|it| it.signed().signum()) {
            None => Err(UNKNOWN),
            Some(sign) if sign == score.signum() => Ok(None),
            Some(0) if score.abs() < WON_CENTIPAWNS => {
                Err("the position is drawn, and so small a score claims no win")
            }
            Some(_) => Ok(Some(value.describe(position))),
        })
    }

    fn mate_in(&self, moves: &str) -> Result<Option<String>> {
        let claimed =
            number(moves).with_context(|| format!("{} is not a number of moves", quote(moves)))?;
        let value = self.mate()?;
        // Suites write `dm 0` for a draw, as `dtm` does.
        let is_wrong = value.mate_score().unwrap_or(0) != claimed;
        Ok(is_wrong.then(|| mate_in_words(&self.ranking.position, value)))
    }

    fn has_dtm(&self, text: &str) -> Result<Option<String>> {
        let (claimed, value) = (plies(text)?, self.mate()?);
        let truth = || {
            format!(
                "it is {}: {}",
                value.dtm(),
                mate_in_words(&self.ranking.position, value)
            )
        };
        Ok((value.dtm() != claimed).then(truth))
    }

    /// A `draw` may be one that the clock makes.
    fn has_result(&self, text: &str) -> Result<Option<String>> {
        let (claimed, mut value) = (wdl_named(text), self.ranking.value);
        if value.rule.is_none() && claimed.is_some_and(|it| it != it.result()) {
            let fifty = FiftyMoves::Measure(self.rule());
            value = self.oracle.with(|it| it.outlook(self.game, fifty))?;
        }
        let truth = value.at_least;
        let is_right = [truth, truth.result()].map(Some).contains(&claimed);
        Ok((!is_right).then(|| format!("it is a {truth} for {}", self.ranking.position.turn())))
    }

    fn has_wdl(&self, text: &str) -> Result<Option<String>> {
        let claimed = wdl_given(text).with_context(|| {
            format!(
                "{} is not a `wdl`: give -2 to 2, or a name such as cursed-win",
                quote(text)
            )
        })?;
        let known = Wdl::ALL
            .into_iter()
            .find(|it| self.ranking.value.wdl() == Some(it.signed()));
        let wdl = known.map_or_else(|| self.dtz().map(|it| it.wdl(self.rule(), 0)), Ok)?;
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
        let mv = match ranking.position.parse_move(text) {
            Ok(mv) => mv,
            Err(error @ MoveError::Unreadable(_)) => bail!(explained(&error)),
            Err(illegal) => return Ok(Some(illegal.to_string())),
        };
        let played = ranking.moves.iter().find(|rated| rated.mv == mv);
        let worth = played
            .context("a legal move was not ranked")?
            .worth
            .prospect();
        let is_best = self.good_moves().iter().any(|rated| rated.mv == mv);
        let best = ranking.best_moves();
        Ok(match (claimed_best, is_best) {
            (true, false) => {
                let (better, best) = (either(&ranking.sans(best)), best[0].worth.prospect());
                Some(format!("{worth} after it, {best} after {better}"))
            }
            (false, true) => Some(format!("it is a best move ({worth})")),
            _ => None,
        })
    }

    pub(super) fn is_complete(&self, listed: &[&str]) -> Option<String> {
        let listed = Vec::from_iter(
            listed
                .iter()
                .flat_map(|it| self.ranking.position.parse_move(it)),
        );
        let mut left_out = self.good_moves().to_vec();
        left_out.retain(|rated| !listed.contains(&rated.mv));
        let left_out = self.ranking.sans(&left_out).join(" ");
        (!left_out.is_empty()).then(|| format!("it leaves out {left_out}"))
    }

    /// Other people's columns hold such things as a game's score, or `null`.
    fn why_unchecked(&self, opcode: &str, operand: &str) -> Option<&'static str> {
        let Ranking {
            position,
            value,
            moves,
            ..
        } = self.ranking;
        let is_open = |it: &RatedMove| {
            it.worth.result().is_none() && position.parse_move(operand) == Ok(it.mv)
        };
        let is_unknown =
            value.category().is_none() || self.strictness.lenient && moves.iter().any(is_open);
        match opcode {
            "result" if wdl_named(operand).is_none() => Some("it is not win, draw or loss"),
            "dtm" if number(operand).is_none() => Some("it is not a number of plies"),
            "result" | "bm" | "am" | "pm" if is_unknown && !operand.starts_with('#') => {
                Some(UNKNOWN)
            }
            _ => None,
        }
    }

    /// Whether the source cannot tell which of two wins is the faster.
    pub(super) fn has_results_only(&self) -> bool {
        has_results_only(&self.ranking.value)
    }

    fn good_moves(&self) -> &[RatedMove] {
        match self.strictness.lenient || self.has_results_only() {
            true => self.ranking.sound_moves(),
            false => self.ranking.best_moves(),
        }
    }

    pub(super) fn mate(&self) -> Result<Value> {
        let probe = || self.oracle.with(|it| it.probe(&self.ranking.position));
        self.ranking.value.mate.map_or_else(probe, Ok)
    }

    pub(super) fn rule(&self) -> Rule {
        self.ranking.value.rule.unwrap_or_default()
    }

    pub(super) fn dtz(&self) -> Result<Dtz> {
        let position = &self.ranking.position;
        let probe = || self.oracle.with(|it| it.probe_dtz(position, self.rule()));
        self.ranking.value.dtz.map_or_else(probe, Ok)
    }
}

pub(super) fn has_results_only(value: &Outlook) -> bool {
    value.source == Source::Proof || value.source == Source::Syzygy && value.mate.is_none()
}

/// By its number or its name.
pub(super) fn wdl_given(text: &str) -> Option<Wdl> {
    let numbered = Wdl::ALL
        .into_iter()
        .find(|wdl| number(text) == Some(wdl.signed()));
    numbered.or(wdl_named(text))
}

pub(super) fn wdl_named(text: &str) -> Option<Wdl> {
    Wdl::named(&text.to_ascii_lowercase().replace([' ', '_'], "-"))
}

fn plies(text: &str) -> Result<i32> {
    number(text).with_context(|| format!("{} is not a number of plies", quote(text)))
}

/// Spreadsheets write a whole number as `3.0` or `3E+00` too.
pub(super) fn number(text: &str) -> Option<i32> {
    let number: f64 = text.parse().ok()?;
    Some(number as i32).filter(|&whole| f64::from(whole) == number)
}
