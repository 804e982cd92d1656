//! One study, from its text to its verdict.

use anyhow::{Context, Result};
use fourmen_engine::chess::input::PgnGame;
use fourmen_engine::chess::{MAX_MEN, Value};
use serde::Serialize;

use super::examiner::Examiner;
use super::finding::Finding;
use super::stipulation::{Given, Stipulation};
use super::tree::{ROOT, Tree};
use crate::chess::gap::{Gaps, NO_CASTLING};
use crate::chess::heading::Heading;
use crate::chess::oracle::{Missing, Oracle};
use crate::exit::{self, Status};

#[derive(Serialize)]
pub struct Study {
    #[serde(flatten)]
    pub heading: Heading,
    pub fen: Option<String>,
    pub stipulation: Option<Stipulation>,
    /// Whether the stipulation holds; null if that could not be checked, or there was none.
    pub holds: Option<bool>,
    pub verdict: Verdict,
    /// How many moves, and how many claimed results, were checked.
    pub moves: u64,
    pub claims: u64,
    pub findings: Vec<Finding>,
    pub unchecked: Gaps,
    pub error: Option<String>,
    #[serde(skip)]
    pub status: Status,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Sound,
    /// It has a dual, or its analysis is wrong somewhere.
    Flawed,
    Unsound,
    /// No fault was found, but some of it could not be checked.
    Incomplete,
}

impl Verdict {
    pub const ALL: [Verdict; 4] = [
        Verdict::Sound,
        Verdict::Flawed,
        Verdict::Unsound,
        Verdict::Incomplete,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Verdict::Sound => "sound",
            Verdict::Flawed => "flawed",
            Verdict::Unsound => "unsound",
            Verdict::Incomplete => "not checked in full",
        }
    }
}

impl Study {
    pub fn of(heading: Heading, game: &PgnGame, given: Given, oracle: &Oracle) -> Study {
        let mut study = Study {
            heading,
            fen: None,
            stipulation: None,
            holds: None,
            verdict: Verdict::Incomplete,
            moves: 0,
            claims: 0,
            findings: Vec::new(),
            unchecked: Gaps::default(),
            error: None,
            status: Status::Success,
        };
        if let Err(error) = study.check(game, given, oracle) {
            study.error = Some(format!("{error:#}"));
            study.status = exit::status_of(&error);
        }
        let faults = study.findings.iter().filter(|finding| finding.fault);
        study.verdict = match faults.map(|finding| finding.kind.is_fatal()).max() {
            Some(true) => Verdict::Unsound,
            Some(false) => Verdict::Flawed,
            None if study.error.is_none() && study.unchecked.moves() == 0 => Verdict::Sound,
            None => Verdict::Incomplete,
        };
        study
    }

    fn check(&mut self, game: &PgnGame, given: Given, oracle: &Oracle) -> Result<()> {
        let tree = Tree::new(game)?;
        let start = &tree.nodes[ROOT].game;
        self.fen = Some(start.position().fen(start.counters()));
        let values = self.look_up(&tree, oracle)?;
        let implied =
            values[ROOT].and_then(|value| Stipulation::implied(start.position(), value, given));
        let stipulation = Stipulation::stated(game, given)?.or(implied);
        let stipulation = *self.stipulation.insert(
            stipulation.context("it has no stipulation: give it a result, or use --stipulation")?,
        );
        let holds = |value| stipulation.compare(start.position(), value).is_eq();
        self.holds = values[ROOT].filter(|_| stipulation.stated).map(holds);
        self.findings =
            Examiner::new(&tree, &values, stipulation, given.strict, oracle).findings()?;
        tree.error.map_or(Ok(()), Err)
    }

    /// The value of each node that the tables have. The moves from the others are noted as unchecked.
    fn look_up(&mut self, tree: &Tree, oracle: &Oracle) -> Result<Vec<Option<Value>>> {
        let mut known: Vec<Result<Value, String>> = Vec::new();
        for (at, node) in tree.nodes.iter().enumerate() {
            let position = node.game.position();
            known.push(if position.material().men() > MAX_MEN {
                Err(format!("there are more than {MAX_MEN} men"))
            } else if node.game.has_castling_rights() {
                Err(NO_CASTLING.into())
            } else {
                // Its moves are looked at too, and may lead to a table that is missing.
                match oracle.with(|tablebase| tablebase.analyse(position)) {
                    Err(error) if error.is::<Missing>() => Err(error.to_string()),
                    analysis => Ok(analysis?.value),
                }
            });
            match (&known[node.parent], &known[at]) {
                _ if at == ROOT && tree.nodes.len() > 1 => {}
                (Err(reason), _) | (_, Err(reason)) => {
                    self.unchecked.add(tree.label_after(node.parent), reason)
                }
                _ => self.moves += u64::from(at != ROOT),
            }
            self.claims += known[at].as_ref().map_or(0, |_| node.claims.len() as u64);
        }
        Ok(known.into_iter().map(Result::ok).collect())
    }
}

/// Asks the oracle for every table that the study needs. Any error is for the check to report.
pub fn rehearse(game: &PgnGame, oracle: &Oracle) {
    for node in Tree::new(game).iter().flat_map(|tree| &tree.nodes) {
        let _ = oracle.with(|tablebase| tablebase.analyse(node.game.position()));
    }
}
