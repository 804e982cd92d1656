//! What there is to say about one move of a study.

use serde::Serialize;

use super::tree::{ROOT, Tree};
use crate::chess::answer::either;

/// Something to say about one move.
#[derive(Debug, Serialize)]
pub struct Finding {
    /// Of which kind.
    pub kind: Kind,
    /// Whether it counts against the study.
    pub fault: bool,
    /// The move, such as `2. Kb5`; null for the start.
    #[serde(rename = "move")]
    pub name: Option<String>,
    /// The first move of each variation on the way to it; empty in the main line.
    pub variation: Vec<String>,
    /// The position before the move; for a claim or a zugzwang, that after it.
    pub fen: String,
    /// The duals, the refutations, or the moves that were right.
    pub moves: Vec<String>,
    /// In words.
    pub text: String,
    #[serde(skip)]
    pub(super) node: usize,
}

impl Finding {
    pub(super) fn new(
        tree: &Tree,
        node: usize,
        (kind, fault): (Kind, bool),
        moves: Vec<String>,
        text: String,
    ) -> Finding {
        let shown = match kind {
            Kind::WrongStipulation | Kind::WrongClaim | Kind::MutualZugzwang => node,
            _ => tree.nodes[node].parent,
        };
        Finding {
            kind,
            fault,
            name: (node != ROOT).then(|| tree.name(node)),
            variation: tree.way_to(node),
            fen: tree.nodes[shown].game.fen(),
            moves,
            text,
            node,
        }
    }
}

/// What is said of a try. The `refutations` need not be all that there are.
pub(super) fn refuted_by(refutations: &[String], are_all: bool) -> String {
    match refutations {
        [] => "it fails at once".to_owned(),
        [only] if are_all => format!("only {only} refutes it"),
        _ => format!("{} refutes it", either(refutations)),
    }
}

/// The duals come in the order of their weight.
#[expect(missing_docs, reason = "the manual's table of findings defines them")]
#[non_exhaustive]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// The start, or the first position of the main line that the tables have, has another result.
    WrongStipulation,
    /// A move of a main line gives the result away.
    WrongSolution,
    /// A problem can be solved in fewer moves.
    ShortSolution,
    Cook,
    Dual,
    /// It may be a dual or a loss of time.
    PossibleDual,
    /// No unique move follows it, so the solution may be taken to end before it.
    LateDual,
    MinorDual,
    TimeLoss,
    /// A move of a variation gives the result away, and is not marked as bad.
    WrongMove,
    WrongClaim,
    UnrefutedTry,
    Try,
    MutualZugzwang,
}

impl Kind {
    /// Whether, as a fault, it breaks the study and does not merely mar it.
    pub fn is_fatal(self) -> bool {
        self <= Kind::Cook
    }

    /// In words.
    pub fn name(self) -> &'static str {
        match self {
            Kind::WrongStipulation => "wrong stipulation",
            Kind::WrongSolution => "wrong solution",
            Kind::ShortSolution => "short solution",
            Kind::Cook => "cook",
            Kind::Dual => "dual",
            Kind::PossibleDual => "possible dual",
            Kind::LateDual => "late dual",
            Kind::MinorDual => "minor dual",
            Kind::TimeLoss => "loss of time",
            Kind::WrongMove => "wrong move",
            Kind::WrongClaim => "wrong claim",
            Kind::UnrefutedTry => "unrefuted try",
            Kind::Try => "try",
            Kind::MutualZugzwang => "mutual zugzwang",
        }
    }
}
