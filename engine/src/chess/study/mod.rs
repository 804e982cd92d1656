//! Whether an endgame study or a problem is sound. Start from [`Tablebase::study`].

mod claim;
mod examiner;
mod finding;
mod formula;
mod problem;
mod stipulation;
mod task;
mod tree;

pub use finding::{Finding, Kind};
use fourmen_rules::{Error, MAX_MEN, Metric, Position};
use fourmen_text::input::PgnGame;
pub use problem::{Problem, Variation};
use serde::Serialize;
pub use stipulation::{Given, Goal, Stipulation};

use self::examiner::Examiner;
use self::problem::SHORT;
use self::stipulation::diagram;
use self::tree::{ROOT, Tree};
use crate::chess::answer::Outlook;
use crate::chess::report::{Gaps, Heading};
use crate::chess::tablebase::{Allowance, Extent, Tablebase};

/// A move with its findings takes about as much memory as so many positions of a search.
const NODE_POSITIONS: usize = 4;

/// The result of [`Tablebase::study`]. It serialises to the JSON of `fourmen study`.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Study {
    /// Which study it is.
    #[serde(flatten)]
    pub heading: Heading,
    /// Its start.
    pub fen: Option<String>,
    /// Its task.
    pub stipulation: Option<Stipulation>,
    /// Whether the stipulation holds, unless that could not be checked, or there was none.
    pub holds: Option<bool>,
    /// What the findings come to.
    pub verdict: Soundness,
    /// How many moves were checked.
    pub moves: u64,
    /// How many claimed results were.
    pub claims: u64,
    /// The solution of a directmate or a helpmate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<Problem>,
    /// In the order of the text.
    pub findings: Vec<Finding>,
    /// The moves that are beyond the tables, and have no proof.
    pub unchecked: Gaps,
    /// Why it could not be read to its end.
    pub error: Option<Error>,
}

/// The verdict on a study.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Soundness {
    /// It has no fault.
    Sound,
    /// It has a dual, or its analysis is wrong somewhere.
    Flawed,
    /// It has a cook, or its task or its solution is wrong.
    Unsound,
    /// No fault was found, but some of it could not be checked.
    Incomplete,
}

impl Soundness {
    /// In words.
    pub fn name(self) -> &'static str {
        match self {
            Soundness::Sound => "sound",
            Soundness::Flawed => "flawed",
            Soundness::Unsound => "unsound",
            Soundness::Incomplete => "not checked in full",
        }
    }
}

impl Tablebase {
    /// Checks a study's task, its solution and its analysis. The clock and repetition do not count.
    /// Where there are no tables it takes proofs, or for a problem a search, all within one
    /// [allowance](Tablebase::allowance).
    pub fn study(&self, heading: Heading, game: &PgnGame, given: Given) -> Study {
        let mut study = Study {
            heading,
            fen: None,
            stipulation: None,
            holds: None,
            verdict: Soundness::Incomplete,
            moves: 0,
            claims: 0,
            problem: None,
            findings: Vec::new(),
            unchecked: Gaps::default(),
            error: None,
        };
        study.error = study.check(game, given, self).err();
        let faults = study.findings.iter().filter(|finding| finding.fault);
        study.verdict = match faults.map(|finding| finding.kind.is_fatal()).max() {
            Some(true) => Soundness::Unsound,
            Some(false) => Soundness::Flawed,
            None if study.error.is_none() && study.unchecked.moves() == 0 => Soundness::Sound,
            None => Soundness::Incomplete,
        };
        study
    }
}

impl Study {
    /// The positions of a study's moves and variations whose tables it needs, as far as they can be played.
    pub fn positions(game: &PgnGame, given: Given) -> Vec<Position> {
        let Ok(start) = diagram(game, given) else {
            return Vec::new();
        };
        let stated = Stipulation::stated(game, start.position(), given);
        if let Ok(Some(Goal::Helpmate(_) | Goal::Mate(..=SHORT))) =
            stated.map(|it| it.map(|it| it.goal))
        {
            return Vec::new();
        }
        let nodes = Tree::new(game, &start)
            .into_iter()
            .flat_map(|tree| tree.nodes);
        nodes.map(|node| *node.game.position()).collect()
    }

    fn check(&mut self, game: &PgnGame, given: Given, tablebase: &Tablebase) -> Result<(), Error> {
        let start = diagram(game, given)?;
        let mut room = tablebase.guard(start.position(), Metric::Dtm);
        room(NODE_POSITIONS * game.tokens().len()).map_err(|cause| match cause {
            Error::NotEnoughMemory { .. } => lack_of_memory("for so many moves"),
            other => other,
        })?;
        self.fen = Some(start.fen());
        let stated = Stipulation::stated(game, start.position(), given)?;
        let start = stated.iter().try_fold(start, |start, it| it.start(start))?;
        let tree = Tree::new(game, &start)?;
        if let Some(stipulation) = stated.filter(|it| it.goal.plies().is_some()) {
            (self.fen, self.stipulation) = (Some(start.fen()), stated);
            self.solve(&tree, (stipulation, given.strict), tablebase)?;
            return tree.error.map_or(Ok(()), Err);
        }
        let allowance = tablebase.allowance();
        let values = self.look_up(&tree, tablebase, &allowance.sparing(4))?;
        let implied = values[ROOT]
            .and_then(|value| Stipulation::implied(start.position(), value.at_least, given));
        let stipulation = stated.or(implied);
        let lack = "it has no stipulation: give it a result, or use --stipulation";
        let stipulation = *(self.stipulation).insert(stipulation.ok_or(Error::Input(lack.into()))?);
        let holds = |value: Outlook| {
            stipulation
                .compare(start.position(), value.at_least)
                .is_eq()
        };
        self.holds = values[ROOT].filter(|_| stipulation.stated).map(holds);
        let outcome = Examiner::new(
            &tree,
            &values,
            stipulation,
            given.strict,
            (tablebase, allowance),
        )
        .run()?;
        self.findings = outcome.findings;
        for (node, obstacle) in outcome.unproved {
            let cause = Error::Input(format!(
                "for the alternatives or the zugzwang there, {obstacle}"
            ));
            self.unchecked.add(tree.nodes[node].game.label(), &cause);
        }
        let shortage = outcome
            .is_cramped
            .then(|| lack_of_memory("to tell each dual from a loss of time"));
        tree.error.or(shortage).map_or(Ok(()), Err)
    }

    /// The value of each node that has one. The moves from the others are noted as unchecked.
    fn look_up(
        &mut self,
        tree: &Tree,
        tablebase: &Tablebase,
        allowance: &Allowance,
    ) -> Result<Vec<Option<Outlook>>, Error> {
        let known = values_of(tree, tablebase, allowance)?;
        for (at, node) in tree.nodes.iter().enumerate() {
            match (&known[node.parent], &known[at]) {
                _ if at == ROOT && tree.nodes.len() > 1 => {}
                (Err(reason), _) | (_, Err(reason)) => self
                    .unchecked
                    .add(tree.nodes[node.parent].game.label(), reason),
                _ => self.moves += u64::from(at != ROOT),
            }
            self.claims += known[at].as_ref().map_or(0, |_| node.claims.len() as u64);
        }
        Ok(known.into_iter().map(Result::ok).collect())
    }
}

/// Each node's value, or why it has none.
fn values_of(
    tree: &Tree,
    tablebase: &Tablebase,
    allowance: &Allowance,
) -> Result<Vec<Result<Outlook, Error>>, Error> {
    let position = |at: usize| tree.nodes[at].game.position();
    let mut known = Vec::new();
    for at in 0..tree.nodes.len() {
        // Its moves are looked at too, and may lead to a table that is missing.
        known.push(
            match tablebase.study_ranking(position(at), &Allowance::none()) {
                Err(Error::TooManyMen(_)) => {
                    Err(Error::Input(format!("there are more than {MAX_MEN} men")))
                }
                Err(cause @ Error::MissingTable(_)) => Err(cause),
                other => Ok(other?.value),
            },
        );
    }
    let mut open = Vec::from_iter(
        (0..known.len())
            .rev()
            .filter(|&at| known[at].is_err() && allowance.covers(position(at))),
    );
    // The easy ones come first, and what they solve serves those before them.
    open.sort_by_key(|&at| position(at).material().men());
    for parts in [2, u64::MAX] {
        for at in std::mem::take(&mut open) {
            let share = allowance.sparing(parts).extent(Extent::Position);
            let ranking = tablebase.study_ranking(position(at), &share)?;
            match ranking.obstacle {
                None => known[at] = Ok(ranking.value),
                // Its reason says how to make the table.
                Some(_) if matches!(known[at], Err(Error::MissingTable(_))) => open.push(at),
                Some(obstacle) => {
                    known[at] = Err(Error::Unproved(obstacle));
                    open.push(at);
                }
            }
        }
    }
    Ok(known)
}

fn lack_of_memory(purpose: &str) -> Error {
    Error::Options(format!(
        "not enough memory {purpose}: allow more with --memory"
    ))
}
