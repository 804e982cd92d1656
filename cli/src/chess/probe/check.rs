//! `probe --check`: a test suite's claims against the truth.

use std::io::Write;

use anyhow::{Result, ensure};
use fourmen_engine::chess::Ranking;
use fourmen_engine::chess::input::Entry;
use serde::Serialize;

use super::claims::{Finding, Judge};
use crate::chess::oracle::Oracle;
use crate::chess::outlook::Worth;
use crate::exit::Status;
use crate::terminal::{self, BAD, DIM, GOOD};
use crate::words;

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
    value: Worth,
    claims: &'a [Finding],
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
        ranking: &Ranking,
        oracle: &Oracle,
    ) -> Result<()> {
        let judge = Judge {
            oracle,
            ranking,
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
            value: ranking.outlook.into(),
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
            "nothing was checked: no position with a `dm`, `bm`, `am`, `wdl` or `dtz` claim was answered"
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
            let claim = terminal::printable(claim);
            writeln!(
                out,
                "line {line}{id}: {BAD}{claim} is wrong{BAD:#}: {truth}"
            )?;
            writeln!(out, "  {DIM}{fen}{DIM:#}")?;
        }
    }
    Ok(())
}
