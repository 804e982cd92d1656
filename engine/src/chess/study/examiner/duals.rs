//! The solver's other moves along one line, and how much each counts against the study.

use std::collections::HashSet;

use fourmen_rules::{Error, Position};

use super::Examiner;
use crate::chess::answer::{Dual, DualKind, either};
use crate::chess::study::finding::Kind;
use crate::chess::study::tree::{Node, ROOT};

impl Examiner<'_> {
    pub(super) fn find_duals(&mut self, line: usize) -> Result<(), Error> {
        let Some(from) = self.follow_solution_through(line) else {
            return Ok(());
        };
        let solver = self.stipulation.solver;
        let found = (self.tablebase).duals_along(&self.course, (from, solver), &self.allowance)?;
        let (duals, positions, is_cramped) = (
            found.duals,
            self.course.positions(),
            found.shortage.is_some(),
        );
        self.outcome.is_cramped |= is_cramped;
        // No other move is a dual of a mate in one.
        let mate = positions
            .last()
            .is_some_and(Position::is_checkmate)
            .then(|| positions.len().saturating_sub(2));
        let unproved = found.unproved.iter().filter(|it| Some(it.0) != mate);
        (self.outcome.unproved).extend(unproved.map(|&(ply, it)| (self.path[ply], it)));
        let is_real = |dual: &&Dual| matches!(dual.kind, DualKind::Independent | DualKind::Unknown);
        let dualled = HashSet::<_>::from_iter(duals.iter().filter(is_real).map(|dual| dual.ply));
        let is_unique = |ply: &usize| positions[*ply].turn() == solver && !dualled.contains(ply);
        let last_unique = (from..positions.len().saturating_sub(1)).rfind(is_unique);
        for at_one_move in duals
            .chunk_by(|a, b| a.ply == b.ply)
            .filter(|it| Some(it[0].ply) != mate)
        {
            let ply = at_one_move[0].ply;
            let is_late = last_unique.is_some_and(|last| last < ply);
            let may_clear = is_cramped || self.outcome.unproved.contains_key(&self.path[ply]);
            self.add_duals(self.path[ply + 1], at_one_move, is_late, may_clear);
        }
        Ok(())
    }

    /// Makes the course that of the solution through a line, as far as it has values. It gives the
    /// ply at which the line branches off. What the course before had in common with it stays.
    fn follow_solution_through(&mut self, line: usize) -> Option<usize> {
        let (nodes, own) = (&self.tree.nodes, &self.tree.lines[line].nodes);
        let is_usable = |node: &usize| self.is_solution[*node] && self.values[*node].is_some();
        let last = *own.iter().rfind(|node| is_usable(node))?;
        let earlier = |&node: &usize| (node != ROOT).then(|| nodes[node].parent);
        let (mut new, mut kept) = (Vec::new(), 0);
        for node in std::iter::successors(Some(last), earlier).take_while(is_usable) {
            if let Ok(ply) = self.path.binary_search(&node) {
                kept = ply + 1;
                break;
            }
            new.push(node);
        }
        self.path.truncate(kept);
        self.path.extend(new.iter().rev());
        let from = self
            .path
            .partition_point(|&node| node < own[0])
            .saturating_sub(1);
        // Past a move that gives the result away, other moves are no duals of the solution.
        let is_on_course = |&&node: &&usize| {
            self.values[node].is_some_and(|it| {
                self.stipulation
                    .compare(self.position(node), it.at_least)
                    .is_eq()
            })
        };
        let end = from + self.path[from..].iter().take_while(is_on_course).count();
        self.path.truncate(end);
        self.course.truncate(kept.min(end));
        for &node in &self.path[kept.min(end)..] {
            let value = self.values[node].expect("the path has only nodes with a value");
            self.course.push(*self.position(node), &value);
        }
        Some(from)
    }

    fn add_duals(&mut self, node: usize, duals: &[Dual], is_late: bool, may_clear: bool) {
        let Node { parent, line, .. } = self.tree.nodes[node];
        let (position, is_main) = (self.position(parent), self.tree.lines[line].is_main);
        let is_key = line == ROOT && self.tree.nodes[parent].parent == ROOT;
        let unless_late = |kind| if is_late { Kind::LateDual } else { kind };
        for (dual_kind, kind, words) in [
            (
                DualKind::Independent,
                unless_late(if is_key { Kind::Cook } else { Kind::Dual }),
                "will do too",
            ),
            (
                DualKind::Unknown,
                unless_late(Kind::PossibleDual),
                "will do too; whether it comes back to the line was too long a search",
            ),
            (
                DualKind::Transposition,
                Kind::MinorDual,
                "will do too, but comes back to the line in the same time",
            ),
            (
                DualKind::TimeLoss,
                Kind::TimeLoss,
                "only comes back to the line later",
            ),
            (
                DualKind::Return,
                Kind::TimeLoss,
                "only comes back to the line, later or in the same time",
            ),
        ] {
            let of_kind = duals.iter().filter(|dual| dual.kind == dual_kind);
            let moves = Vec::from_iter(of_kind.clone().map(|dual| position.san(dual.mv)));
            if kind == Kind::TimeLoss {
                self.time_losses
                    .extend(of_kind.map(|dual| (parent, position.play(dual.mv))));
            }
            if !moves.is_empty() {
                let text = format!("{} {words}", either(&moves));
                let least_fault = if self.is_strict {
                    Kind::MinorDual
                } else {
                    Kind::PossibleDual
                };
                // More memory or time may clear it.
                let is_open = may_clear && dual_kind == DualKind::Unknown;
                self.add(
                    node,
                    kind,
                    is_main && kind <= least_fault && !is_open,
                    moves,
                    text,
                );
            }
        }
    }
}
