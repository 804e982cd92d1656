//! Problems: a mate in so many moves, against any defence or with the defender's help.

mod directmate;
mod helpmate;
mod search;

use fourmen_rules::{Error, Move, Position, Wdl};
pub(super) use search::SHORT;
use serde::Serialize;

use self::search::Search;
use super::claim::Claim;
use super::finding::{Finding, Kind};
use super::tree::{ROOT, Tree};
use super::{Goal, Stipulation, Study};
use crate::chess::tablebase::Tablebase;

/// The solution of a directmate or a helpmate, as the search finds it.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// How many keys a directmate has, or how many lines a helpmate.
    pub solutions: u64,
    /// Each key by itself, or the first thousand lines.
    pub lines: Vec<Vec<String>>,
    /// The moves with which the first key would go on, if the defender could pass.
    pub threat: Vec<String>,
    /// Every defence to that key.
    pub play: Vec<Variation>,
    /// The moves for which a mate is ready if the defender begins.
    pub set_play: Vec<Variation>,
}

/// A defence and its answers.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Variation {
    /// The defender's move.
    pub defence: String,
    /// The replies that mate soonest.
    pub replies: Vec<String>,
    /// In how many moves they do, themselves counted.
    pub mate_in: u16,
}

/// The work on one problem.
struct Solver<'a> {
    tree: &'a Tree,
    stipulation: Stipulation,
    is_strict: bool,
    search: Search<'a>,
    study: &'a mut Study,
}

impl Study {
    /// What is not found within the allowance is noted as unchecked.
    pub(super) fn solve(
        &mut self,
        tree: &Tree,
        (stipulation, is_strict): (Stipulation, bool),
        tablebase: &Tablebase,
    ) -> Result<(), Error> {
        if !stipulation.goal.is_within_limits() {
            return Err(Error::Input(format!(
                "{stipulation}: that is too short or too long"
            )));
        }
        let (start, allowance) = (&tree.nodes[ROOT].game, tablebase.allowance());
        let mut solver = Solver {
            tree,
            stipulation,
            is_strict,
            search: Search::new(tablebase, start.position(), &allowance),
            study: self,
        };
        let lack = match stipulation.goal {
            Goal::Mate(moves) if moves > SHORT => solver.search.use_table(start.position())?,
            _ => None,
        };
        solver.check_claims();
        let outcome = match stipulation.goal {
            Goal::Mate(moves) => solver.directmate(moves),
            goal => solver.helpmate(goal.plies().unwrap_or(0)),
        };
        drop(solver);
        self.findings
            .sort_by_key(|finding| (finding.node, finding.kind));
        match (outcome, lack) {
            (Ok(()), _) => self.moves = tree.nodes.len() as u64 - 1,
            (Err(Error::Unproved(_)), Some(lack @ Error::MissingTable(_)))
            | (Err(lack @ Error::MissingTable(_)), _) => self.unchecked.add(start.label(), &lack),
            (Err(Error::Unproved(_)), _) => {
                let late = "the search did not end in the time allowed; allow more with --time";
                self.unchecked
                    .add(start.label(), &Error::Input(late.into()));
            }
            (Err(other), _) => return Err(other),
        }
        Ok(())
    }
}

impl<'a> Solver<'a> {
    /// Only those of a mate or a stalemate, which the board shows.
    fn check_claims(&mut self) {
        for (at, node) in self.tree.nodes.iter().enumerate() {
            for &claim in
                (node.claims.iter()).filter(|it| matches!(it, Claim::Mate | Claim::Stalemate))
            {
                self.study.claims += 1;
                if !claim.holds(self.position(at), Wdl::Draw, false) {
                    self.add(
                        at,
                        Kind::WrongClaim,
                        true,
                        Vec::new(),
                        format!("it is not {}", claim.words()),
                    );
                }
            }
        }
    }

    /// Whether there are as many solutions as the stipulation says, or any if it does not.
    fn check_count(&mut self, found: u64) {
        let stated = self.stipulation.solutions.unwrap_or(1);
        self.study.holds = Some(found >= stated);
        if found < stated {
            let text = match found {
                0 => "there is no solution".to_owned(),
                _ => format!("it has {found} of the {stated} solutions that it states"),
            };
            self.add(ROOT, Kind::WrongStipulation, true, Vec::new(), text);
        }
    }

    /// Whether all that was found is accounted for, if the composer `gives` so many and the rest are `extra`.
    fn is_intended(&self, given: u64, extra: u64) -> bool {
        extra == 0 || given + extra <= self.stipulation.solutions.unwrap_or(1)
    }

    fn problem(&mut self) -> &mut Problem {
        self.study.problem.get_or_insert_default()
    }

    fn position(&self, node: usize) -> &'a Position {
        self.tree.nodes[node].game.position()
    }

    fn add(&mut self, node: usize, kind: Kind, fault: bool, moves: Vec<String>, text: String) {
        (self.study.findings).push(Finding::new(self.tree, node, (kind, fault), moves, text));
    }
}

fn in_order(position: &Position) -> Vec<Move> {
    let mut moves = position.legal_moves();
    moves.sort_by_key(|it| it.uci_order());
    moves
}
