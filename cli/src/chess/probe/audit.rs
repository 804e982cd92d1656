//! `probe --audit`: a proof played out by forward moves.

use std::fmt;
use std::time::Duration;

use anyhow::Result;
use fourmen_console::exit::Status;
use fourmen_console::oracle::Oracle;
use fourmen_console::words::counted;
use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{Allowance, Answer, Error, Obstacle, Ranking, Source};
use serde::Serialize;

use super::Args;

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Audited {
    Passed { positions: u64 },
    Failed { fen: String, reason: &'static str },
    Skipped { reason: &'static str },
    Unfinished { reason: &'static str },
}

/// The JSON of an answer, with its audit if it had one.
#[derive(Serialize)]
pub struct Answered<'a> {
    #[serde(flatten)]
    answer: Answer,
    #[serde(skip_serializing_if = "Option::is_none")]
    audit: Option<&'a Audited>,
}

pub fn run(entry: &Entry, ranking: &Ranking, oracle: &Oracle, args: &Args) -> Result<Audited> {
    if ranking.value.source != Source::Proof {
        return Ok(Audited::Skipped {
            reason: match ranking.value.source {
                Source::Syzygy => {
                    "the answer is from Syzygy's files, which `tables --audit` checks"
                }
                _ => "the answer is from a table, which `solve --audit` checks",
            },
        });
    }
    let allowance = Allowance::new(args.time.given().unwrap_or(Duration::MAX));
    oracle.with(|tablebase| {
        match tablebase.audit_proof(&entry.game(), ranking.value.rule, &allowance) {
            Ok(audit) => Ok(
                match audit.map_or((0, None), |it| (it.positions, it.flaw)) {
                    (_, Some((position, reason))) => Audited::Failed {
                        fen: position.to_string(),
                        reason,
                    },
                    (0, _) => Audited::Skipped {
                        reason: "no search has proved anything of this position",
                    },
                    (positions, _) => Audited::Passed { positions },
                },
            ),
            Err(Error::Unproved(Obstacle::Memory)) => Ok(Audited::Unfinished {
                reason: "it needs more --memory",
            }),
            Err(Error::Unproved(_)) => Ok(Audited::Unfinished {
                reason: "it needs more --time",
            }),
            Err(error) => Err(error),
        }
    })
}

impl Audited {
    pub fn status(&self) -> Status {
        match self {
            Audited::Passed { .. } | Audited::Skipped { .. } => Status::Success,
            Audited::Failed { .. } => Status::Failed,
            Audited::Unfinished { .. } => Status::BadInput,
        }
    }
}

impl fmt::Display for Audited {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Audited::Passed { positions } => {
                write!(
                    f,
                    "audit: PASS, {} checked by forward moves",
                    counted(*positions, "position")
                )
            }
            Audited::Failed { fen, reason } => write!(
                f,
                "audit: FAIL at {fen}: {reason}; do not trust this answer"
            ),
            Audited::Skipped { reason } | Audited::Unfinished { reason } => {
                write!(f, "audit: SKIP, {reason}")
            }
        }
    }
}

impl<'a> Answered<'a> {
    pub fn new(ranking: &Ranking, audit: Option<&'a Audited>, args: &Args) -> Self {
        Answered {
            answer: match args.no_moves {
                true => Answer::without_moves(ranking),
                false => Answer::new(ranking),
            },
            audit,
        }
    }
}
