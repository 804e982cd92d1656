//! Positions joined by quiet moves, and their distances.

use std::collections::HashMap;

use crate::chess::zeroing::Outcome;
use crate::chess::{Position, Value};

/// Positions are numbered as they are found, and visited in that order.
#[derive(Default)]
pub(super) struct Region {
    numbers: HashMap<u128, usize>,
    positions: Vec<Position>,
    /// One for each position that has been visited.
    nodes: Vec<Node>,
}

/// The choices in one position. There is at least one.
#[derive(Default)]
pub(super) struct Node {
    /// The best of those whose worth is already final.
    best_known: Option<Outcome>,
    /// Where the others lead, all by quiet moves.
    pub successors: Vec<usize>,
}

impl Node {
    pub fn settled(outcome: Outcome) -> Node {
        Node {
            best_known: Some(outcome),
            successors: Vec::new(),
        }
    }

    /// Adds a move whose worth to the mover is final.
    pub fn offer(&mut self, worth: Outcome) {
        self.best_known = Outcome::best(self.best_known.into_iter().chain([worth]));
    }

    fn best(&self, outcomes: &[Outcome]) -> Outcome {
        let quiet = self
            .successors
            .iter()
            .map(|&to| outcomes[to].by_quiet_move());
        Outcome::best(quiet.chain(self.best_known)).expect("a node has a choice")
    }
}

impl Region {
    pub fn new(start: &Position) -> Region {
        let mut region = Region::default();
        region.number(start);
        region
    }

    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// The number of a position, which is added if it is new.
    pub fn number(&mut self, position: &Position) -> usize {
        *self.numbers.entry(position.key()).or_insert_with(|| {
            self.positions.push(*position);
            self.positions.len() - 1
        })
    }

    pub fn next_to_visit(&self) -> Option<Position> {
        self.positions.get(self.nodes.len()).copied()
    }

    /// Gives the position from [`Region::next_to_visit`] its choices.
    pub fn push(&mut self, node: Node) {
        self.nodes.push(node);
    }

    /// Each position's key and outcome, once all are visited.
    ///
    /// All start as draws, and round n finds the best play that leaves the region within n plies.
    /// A win or loss then stays one and its distance can only fall, so the rounds come to rest.
    pub fn outcomes(self) -> impl Iterator<Item = (u128, Outcome)> {
        let mut outcomes = vec![Outcome::game_over(Value::Draw); self.len()];
        loop {
            let next: Vec<_> = self.nodes.iter().map(|node| node.best(&outcomes)).collect();
            if next == outcomes {
                return (self.positions.into_iter().map(|at| at.key())).zip(outcomes);
            }
            outcomes = next;
        }
    }
}
