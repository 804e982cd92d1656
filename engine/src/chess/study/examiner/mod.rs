//! Holds each move of a study against the tables, or against proofs.

mod duals;

use std::collections::{BTreeMap, HashSet};

use fourmen_rules::{Error, Obstacle, Position, Wdl};

use super::claim::Claim;
use super::finding::{Finding, Kind, refuted_by};
use super::stipulation::Stipulation;
use super::tree::{ROOT, Tree};
use crate::chess::answer::{Course, Outlook, Source, either};
use crate::chess::tablebase::{Allowance, Extent, Tablebase};

pub struct Examiner<'a> {
    tree: &'a Tree,
    /// Of each node, where it is known.
    values: &'a [Option<Outlook>],
    stipulation: Stipulation,
    is_strict: bool,
    tablebase: &'a Tablebase,
    allowance: Allowance,
    /// Of each node: whether the solver has played only the composer's moves to get there, and
    /// the solution has not ended.
    is_solution: Vec<bool>,
    /// The moves that only lose time: the node before each, and the position after it.
    time_losses: HashSet<(usize, Position)>,
    /// The solution as far as the line whose duals were last looked for, and its nodes.
    course: Course,
    path: Vec<usize>,
    outcome: Outcome,
}

#[derive(Default)]
pub struct Outcome {
    /// In the order of the text.
    pub findings: Vec<Finding>,
    /// Some search for a dual was cut short for want of memory.
    pub is_cramped: bool,
    /// The nodes at which a question was left open for want of a proof.
    pub unproved: BTreeMap<usize, Obstacle>,
}

impl<'a> Examiner<'a> {
    pub fn new(
        tree: &'a Tree,
        values: &'a [Option<Outlook>],
        stipulation: Stipulation,
        is_strict: bool,
        (tablebase, allowance): (&'a Tablebase, Allowance),
    ) -> Self {
        let mut is_solution = vec![true];
        for (at, node) in tree.nodes.iter().enumerate().skip(1) {
            let is_solvers = node.game.position().turn() != stipulation.solver;
            let leaves = node.san.is_none()
                || is_solvers && tree.branches(at)
                || tree.nodes[node.parent].is_end;
            is_solution.push(is_solution[node.parent] && !leaves);
        }
        Examiner {
            tree,
            values,
            stipulation,
            is_strict,
            tablebase,
            allowance: allowance.extent(Extent::AllMoves),
            is_solution,
            time_losses: HashSet::new(),
            course: Course::default(),
            path: Vec::new(),
            outcome: Outcome::default(),
        }
    }

    pub fn run(mut self) -> Result<Outcome, Error> {
        self.check_stipulation();
        (0..self.tree.lines.len()).try_for_each(|line| self.find_duals(line))?;
        let mut zugzwangs = HashSet::new();
        for node in 0..self.tree.nodes.len() {
            self.check_move(node)?;
            self.check_position(node, &mut zugzwangs)?;
        }
        (self.outcome.findings).sort_by_key(|finding| (finding.node, finding.kind));
        Ok(self.outcome)
    }

    fn check_stipulation(&mut self) {
        let mut main_line = [ROOT]
            .into_iter()
            .chain(self.tree.lines[ROOT].nodes.iter().copied());
        if let Some((node, value)) = main_line.find_map(|node| Some((node, self.values[node]?)))
            && self
                .stipulation
                .compare(self.position(node), value.at_least)
                .is_ne()
        {
            let truth = self.verdict(node);
            let source = if value.source == Source::Proof {
                "a proof says"
            } else {
                "the tables say"
            };
            let text = format!(
                "the study says that {}, but {source}: {truth}",
                self.stipulation
            );
            self.add(node, Kind::WrongStipulation, true, Vec::new(), text);
        }
    }

    /// Whether the move decides if the solver succeeds, and whether the composer says so.
    fn check_move(&mut self, at: usize) -> Result<(), Error> {
        let node = &self.tree.nodes[at];
        let (Some(before), Some(after), Some(_)) =
            (self.succeeds(node.parent), self.succeeds(at), &node.san)
        else {
            return Ok(());
        };
        let is_solvers = self.position(node.parent).turn() == self.stipulation.solver;
        let is_main = self.tree.lines[node.line].is_main && self.is_solution[at];
        let is_try =
            is_solvers && before && !is_main && (self.tree.branches(at) || node.is_called_bad);
        let truth = self.verdict(at);
        if is_try && !after {
            let (refutations, are_all) = self.moves_after(at, false)?;
            let text = format!("{}: {truth}", refuted_by(&refutations, are_all));
            self.add(at, Kind::Try, false, refutations, text);
        } else if is_try
            && node.is_called_bad
            && self.tree.branches(at)
            && !self
                .time_losses
                .contains(&(node.parent, *self.position(at)))
        {
            self.add(
                at,
                Kind::UnrefutedTry,
                true,
                Vec::new(),
                format!("nothing refutes it: {truth}"),
            );
        } else if before != after && (is_main && is_solvers || !node.is_called_bad) {
            let (right, _) = self.moves_after(node.parent, before)?;
            let text = format!(
                "after it: {truth}; right was {} ({})",
                either(&right),
                self.verdict(node.parent)
            );
            let kind = match is_main {
                true => Kind::WrongSolution,
                false => Kind::WrongMove,
            };
            self.add(at, kind, true, right, text);
        }
        Ok(())
    }

    fn check_position(
        &mut self,
        node: usize,
        zugzwangs: &mut HashSet<Position>,
    ) -> Result<(), Error> {
        let (position, Some(value)) = (self.position(node), self.values[node]) else {
            return Ok(());
        };
        let is_zugzwang = self.is_mutual_zugzwang(position, &value)?;
        for &claim in &self.tree.nodes[node].claims {
            if let (Claim::MutualZugzwang, Err(obstacle)) = (claim, is_zugzwang) {
                self.outcome.unproved.insert(node, obstacle);
            } else if !claim.holds(position, value.at_least, is_zugzwang == Ok(true)) {
                let text = format!("it is not {}: {}", claim.words(), self.verdict(node));
                self.add(node, Kind::WrongClaim, true, Vec::new(), text);
            }
        }
        if is_zugzwang == Ok(true) && !position.is_stalemate() && zugzwangs.insert(*position) {
            let text = format!("{} is to move: {}", position.turn(), self.verdict(node));
            self.add(node, Kind::MutualZugzwang, false, Vec::new(), text);
        }
        Ok(())
    }

    fn is_mutual_zugzwang(
        &self,
        position: &Position,
        value: &Outlook,
    ) -> Result<Result<bool, Obstacle>, Error> {
        if value.source == Source::Table {
            return self.tablebase.is_mutual_zugzwang(position).map(Ok);
        }
        let Some(passed) = position.passed().filter(|_| value.at_least < Wdl::Win) else {
            return Ok(Ok(false));
        };
        let allowance = self.allowance.sparing(2).extent(Extent::Position);
        let ranking = self.tablebase.study_ranking(&passed, &allowance)?;
        Ok(ranking
            .obstacle
            .map_or(Ok(-ranking.value.at_least > value.at_least), Err))
    }

    /// The moves from a node after which the solver is known to succeed, or not to, and whether no other might.
    fn moves_after(&self, node: usize, succeeds: bool) -> Result<(Vec<String>, bool), Error> {
        let allowance = self.allowance.sparing(2).extent(Extent::SomeMoves);
        let mut ranking = self
            .tablebase
            .study_ranking(self.position(node), &allowance)?;
        ranking.moves.retain(|it| {
            let fits = |result| self.stipulation.compare(&it.position, result).is_ge() == succeeds;
            fits(it.after.at_least) && fits(it.after.at_most)
        });
        Ok((ranking.sans(&ranking.moves), ranking.obstacle.is_none()))
    }

    fn succeeds(&self, node: usize) -> Option<bool> {
        Some(
            self.stipulation
                .compare(self.position(node), self.values[node]?.at_least)
                .is_ge(),
        )
    }

    fn verdict(&self, node: usize) -> String {
        self.values[node].map_or(String::new(), |value| value.describe(self.position(node)))
    }

    fn position(&self, node: usize) -> &'a Position {
        self.tree.nodes[node].game.position()
    }

    fn add(&mut self, node: usize, kind: Kind, fault: bool, moves: Vec<String>, text: String) {
        (self.outcome.findings).push(Finding::new(self.tree, node, (kind, fault), moves, text));
    }
}
