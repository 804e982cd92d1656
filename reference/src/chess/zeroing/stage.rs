//! The search: positions joined by quiet moves, decided one ply of distance at a time.
//!
//! A pawn move costs little or much depending on the final distance behind it, so that distance
//! must be known first. A table is therefore solved in stages, most advanced pawns first. Quiet
//! moves stay within a stage; captures and pawn moves are exits to what is already solved.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::{Outcome, Table};
use crate::chess::index::Index;
use crate::chess::{Color, Kind, Value};

/// The indices of a table, stage by stage in the order of solving.
pub(super) fn stages(index: &Index) -> impl Iterator<Item = Vec<usize>> + use<> {
    let mut by_advance = BTreeMap::<i8, Vec<usize>>::new();
    for node in 0..index.len() {
        let pawns = index.men(node).filter(|(man, _)| man.kind == Kind::Pawn);
        let advance = pawns.map(|(man, at)| at.rank * man.color.forward()).sum();
        by_advance.entry(advance).or_default().push(node);
    }
    by_advance.into_values().rev()
}

#[derive(Default)]
pub(super) struct Stage {
    /// By side to move: the positions that have moves and are not decided yet.
    open: [Vec<OpenNode>; 2],
    /// Where their quiet moves lead, position after position.
    successors: Vec<u32>,
    /// The rounds still to run. A position takes its value from one of its moves, so a round is
    /// due only once some move is worth what that round looks for.
    due: BTreeSet<Round>,
}

struct OpenNode {
    node: usize,
    best_exit: Option<Outcome>,
    successors: Range<usize>,
}

/// A search for one side's wins, or its losses, at one distance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Round {
    plies: u16,
    to_move: Color,
    for_wins: bool,
}

impl Stage {
    /// Adds a position with at least one move: the indices its quiet moves lead to, and its exit.
    pub fn add(&mut self, node: usize, to_move: Color, quiet: &[u32], best_exit: Option<Outcome>) {
        let start = self.successors.len();
        self.successors.extend(quiet);
        self.open[to_move as usize].push(OpenNode {
            node,
            best_exit,
            successors: start..self.successors.len(),
        });
        if let Some(exit) = best_exit {
            self.due.extend(Round::seeking(to_move, exit));
        }
    }

    /// Notes that a position is over, so that the moves into it get their round.
    pub fn add_ending(&mut self, to_move: Color, ending: Outcome) {
        self.due.extend(Round::following(to_move, ending));
    }

    /// Runs the rounds, shortest distance first. Open positions stand in the table as draws, and
    /// those that no round decides stay so.
    pub fn decide(mut self, table: &mut Table) {
        while let Some(round) = self.due.pop_first() {
            self.open[round.to_move as usize].retain(|open| {
                let quiet = &self.successors[open.successors.clone()];
                let decided = round.decides(quiet, open.best_exit, table);
                if let Some(outcome) = decided {
                    table.set(open.node, outcome);
                    self.due.extend(Round::following(round.to_move, outcome));
                }
                decided.is_none()
            });
        }
    }
}

impl Round {
    /// The round that finds positions with this outcome. No round finds draws.
    fn seeking(to_move: Color, outcome: Outcome) -> Option<Round> {
        Some(Round {
            plies: outcome.value.plies()?,
            to_move,
            for_wins: matches!(outcome.value, Value::Win(_)),
        })
    }

    /// The round that finds positions one quiet move before this outcome.
    fn following(to_move: Color, outcome: Outcome) -> Option<Round> {
        Round::seeking(to_move.opponent(), outcome.by_quiet_move())
    }

    /// A position's outcome, if its best move is worth just what this round looks for.
    fn decides(self, quiet: &[u32], best_exit: Option<Outcome>, table: &Table) -> Option<Outcome> {
        // Most positions fail this test, which is cheaper than ranking their moves.
        let mut after = quiet.iter().map(|&node| table.values[node as usize]);
        let is_candidate = if self.for_wins {
            best_exit.is_some_and(|exit| exit.value == Value::Win(self.plies))
                || after.any(|value| matches!(value, Value::Loss(_)))
        } else {
            after.all(|value| matches!(value, Value::Win(_)))
        };
        if !is_candidate {
            return None;
        }
        let worth = |&node: &u32| table.outcome(node as usize).by_quiet_move();
        let best = Outcome::best(quiet.iter().map(worth).chain(best_exit))?;
        (Round::seeking(self.to_move, best) == Some(self)).then_some(best)
    }
}
