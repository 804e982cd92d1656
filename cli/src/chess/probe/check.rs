//! `probe --check`: a test suite's claims against the truth.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{Analysis, MoveError, Position, Value};
use serde::Serialize;

use crate::chess::show;
use crate::exit::Status;
use crate::terminal::{self, BAD, DIM, GOOD};
use crate::words::{self, quote};

pub struct Checker {
    json: bool,
    lenient: bool,
    claims: u64,
    wrong: u64,
    without_claim: u64,
}

#[derive(Serialize)]
struct Checked<'a> {
    line: u64,
    fen: String,
    id: Option<&'a str>,
    #[serde(flatten)]
    value: Value,
    claims: &'a [Finding],
}

#[derive(Serialize)]
struct Finding {
    claim: String,
    correct: bool,
    /// Why the claim is wrong.
    truth: Option<String>,
}

impl Checker {
    pub fn new(json: bool, lenient: bool) -> Self {
        Self {
            json,
            lenient,
            claims: 0,
            wrong: 0,
            without_claim: 0,
        }
    }

    pub fn check(
        &mut self,
        out: &mut impl Write,
        line: u64,
        entry: &Entry,
        analysis: &Analysis,
    ) -> Result<()> {
        let judge = Judge {
            position: &entry.position,
            analysis,
            lenient: self.lenient,
        };
        let findings = judge.findings(entry)?;
        self.claims += findings.len() as u64;
        self.wrong += findings.iter().filter(|finding| !finding.correct).count() as u64;
        self.without_claim += u64::from(findings.is_empty());
        let checked = Checked {
            line,
            fen: entry.position.to_string(),
            id: entry.operations.get("id"),
            value: analysis.value,
            claims: &findings,
        };
        if self.json {
            Ok(terminal::write_json(out, &checked)?)
        } else {
            write_wrong_claims(out, &checked)
        }
    }

    pub fn finish(self, out: &mut impl Write) -> Result<Status> {
        ensure!(
            self.claims > 0,
            "nothing was checked: no position with a `dm`, `bm` or `am` claim was answered"
        );
        if !self.json {
            let style = if self.wrong == 0 { GOOD } else { BAD };
            let (claims, wrong) = (
                words::counted(self.claims, "claim"),
                words::count(self.wrong),
            );
            write!(out, "{claims} checked, {style}{wrong} wrong{style:#}")?;
            if self.without_claim > 0 {
                write!(
                    out,
                    "; {} without a claim",
                    words::counted(self.without_claim, "position")
                )?;
            }
            writeln!(out)?;
        }
        Ok(Status::of_check(self.wrong == 0))
    }
}

fn write_wrong_claims(out: &mut impl Write, checked: &Checked) -> Result<()> {
    let Checked { line, fen, id, .. } = checked;
    let id = id.map(|id| format!(" ({})", terminal::printable(id)));
    let id = id.unwrap_or_default();
    for Finding { claim, truth, .. } in checked.claims {
        if let Some(truth) = truth {
            writeln!(
                out,
                "line {line}{id}: {BAD}{claim} is wrong{BAD:#}: {truth}"
            )?;
            writeln!(out, "  {DIM}{fen}{DIM:#}")?;
        }
    }
    Ok(())
}

/// Judges the claims about one position. Each method returns the truth if the claim is wrong.
struct Judge<'a> {
    position: &'a Position,
    analysis: &'a Analysis,
    lenient: bool,
}

impl Judge<'_> {
    fn findings(&self, entry: &Entry) -> Result<Vec<Finding>> {
        let mut findings = Vec::new();
        for (opcode, operands) in entry.operations.iter() {
            let operands = operands.split([' ', '\t', ',']);
            for operand in operands.filter(|word| !matches!(*word, "" | "e.p.")) {
                // Engine test suites write a mate in five as `bm #5` too.
                let truth = match (opcode, operand.strip_prefix('#')) {
                    ("dm" | "bm", Some(moves)) => self.mate_in(moves)?,
                    ("dm", None) => self.mate_in(operand)?,
                    ("bm", None) => self.is_best(operand, true)?,
                    ("am", _) => self.is_best(operand, false)?,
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
        let claimed = moves.trim_end_matches(".0").parse::<i32>().ok();
        let claimed =
            claimed.with_context(|| format!("{} is not a number of moves", quote(moves)))?;
        let value = self.analysis.value;
        // Suites write `dm 0` for a draw, as `dtm` does.
        let is_wrong = value.mate_score().unwrap_or(0) != claimed;
        Ok(is_wrong.then(|| show::verdict(self.position, value)))
    }

    fn is_best(&self, text: &str, claimed_best: bool) -> Result<Option<String>> {
        // Text that is no move at all is bad input; an illegal move is a wrong claim.
        let mv = match self.position.parse_move(text) {
            Ok(mv) => mv,
            Err(error @ MoveError::Unreadable(_)) => return Err(error.into()),
            Err(illegal) => return Ok(Some(illegal.to_string())),
        };
        let worth = self.analysis.verdict(mv)?.worth;
        let best = self.analysis.value;
        let is_best = worth == best || (self.lenient && worth.category() == best.category());
        Ok(match (claimed_best, is_best) {
            (true, false) => {
                let better = show::sans(self.position, self.analysis.best_moves());
                let better = show::alternatives(&better);
                let (worth, best) = (show::prospect(worth), show::prospect(best));
                Some(format!("{worth} after it, {best} after {better}"))
            }
            (false, true) => Some(format!("it is a best move ({})", show::prospect(worth))),
            _ => None,
        })
    }
}
