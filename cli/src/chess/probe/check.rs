//! `probe --check`: a test suite's claims against the truth.

use std::io::Write;

use anyhow::{Result, ensure};
use fourmen_console::exit::Status;
use fourmen_console::oracle::Oracle;
use fourmen_console::terminal::{self, BAD, DIM, GOOD, NOTABLE};
use fourmen_console::words;
use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{Allowance, Outlook, Ranking};
use serde::Serialize;

use super::claims::{Finding, Judge, Strictness, Unchecked, has_results_only};

pub struct Checker {
    json: bool,
    strictness: Strictness,
    claims: u64,
    wrong: u64,
    unchecked: u64,
    without_claim: u64,
    /// The positions that were answered with no table of mates.
    by_result: u64,
}

#[derive(Serialize)]
struct Checked<'a> {
    line: u64,
    fen: String,
    id: Option<&'a str>,
    #[serde(flatten)]
    value: Outlook,
    claims: &'a [Finding],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unchecked: &'a [Unchecked],
}

impl Checker {
    pub fn new(json: bool, strictness: Strictness) -> Self {
        Self {
            json,
            strictness,
            unchecked: 0,
            claims: 0,
            wrong: 0,
            without_claim: 0,
            by_result: 0,
        }
    }

    pub fn check(
        &mut self,
        out: &mut impl Write,
        line: u64,
        entry: &Entry,
        ranking: &Ranking,
        (oracle, allowance): (&Oracle, &Allowance),
    ) -> Result<()> {
        let judge = Judge {
            oracle,
            allowance,
            ranking,
            game: &entry.game(),
            strictness: self.strictness,
        };
        let (findings, unchecked) = judge.findings(entry)?;
        self.unchecked += unchecked.len() as u64;
        self.claims += findings.len() as u64;
        self.wrong += findings.iter().filter(|finding| !finding.correct).count() as u64;
        self.without_claim += u64::from(findings.is_empty() && unchecked.is_empty());
        self.by_result += u64::from(has_results_only(&ranking.value) && !findings.is_empty());
        let checked = Checked {
            line,
            fen: ranking.position.fen(ranking.counters),
            id: entry.operations.get("id"),
            value: ranking.value,
            claims: &findings,
            unchecked: &unchecked,
        };
        if self.json {
            Ok(terminal::write_json(out, &checked)?)
        } else {
            write_wrong_claims(out, &checked)
        }
    }

    /// `skipped` counts the positions that were beyond the tables.
    pub fn finish(self, out: &mut impl Write, skipped: u64) -> Result<Status> {
        if !self.json && self.claims + self.unchecked + skipped > 0 {
            let style = if self.wrong == 0 && self.claims > 0 {
                GOOD
            } else {
                BAD
            };
            let (claims, wrong) = (
                words::counted(self.claims, "claim"),
                words::count(self.wrong),
            );
            let rest = [
                (
                    self.unchecked,
                    words::counted(self.unchecked, "claim") + " not checked",
                ),
                (
                    self.without_claim,
                    words::counted(self.without_claim, "position") + " without a claim",
                ),
                (skipped, beyond_the_tables(skipped)),
                (
                    self.by_result,
                    words::counted(self.by_result, "position")
                        + " judged by proofs or Syzygy's files, which know results and no mates",
                ),
            ];
            let rest = rest
                .iter()
                .filter(|(count, _)| *count > 0)
                .map(|(_, words)| format!("; {words}"));
            writeln!(
                out,
                "{claims} checked, {style}{wrong} wrong{style:#}{}",
                String::from_iter(rest)
            )?;
            out.flush()?;
        }
        ensure!(
            self.claims > 0,
            "nothing was checked: no position had a claim that the tables could judge, such as `dm` or `bm`"
        );
        Ok(Status::of_check(self.wrong == 0))
    }
}

pub fn beyond_the_tables(positions: u64) -> String {
    words::counted(positions, "position") + " skipped as beyond the tables"
}

fn write_wrong_claims(out: &mut impl Write, checked: &Checked) -> Result<()> {
    let Checked { line, fen, id, .. } = checked;
    let id = id.map(|id| format!(" ({})", terminal::printable(id)));
    let id = id.unwrap_or_default();
    for Finding { claim, truth, .. } in checked.claims {
        if let Some(truth) = truth {
            let claim = terminal::printable(claim);
            writeln!(
                out,
                "line {line}{id}: {BAD}{claim} is wrong{BAD:#}: {truth}"
            )?;
            writeln!(out, "  {DIM}{fen}{DIM:#}")?;
        }
    }
    for Unchecked { claim, reason } in checked.unchecked {
        let claim = terminal::printable(claim);
        writeln!(
            out,
            "line {line}{id}: {NOTABLE}{claim} is not checked{NOTABLE:#}: {reason}"
        )?;
    }
    Ok(())
}
