//! The search: positions as numbered nodes, decided one ply of distance at a time.

use std::ops::Range;

use super::{Rules, Value};

pub(super) struct Graph {
    /// By node. A node with moves counts as drawn until it is decided.
    pub values: Vec<Value>,
    /// The nodes that have moves and are not decided yet.
    open: Vec<OpenNode>,
    /// Where those moves lead, node after node.
    successors: Vec<u32>,
}

struct OpenNode {
    node: u32,
    successors: Range<u32>,
}

impl Graph {
    /// A graph of invalid nodes without moves.
    pub fn new(nodes: usize) -> Graph {
        Graph {
            values: vec![Value::Invalid; nodes],
            open: Vec::new(),
            successors: Vec::new(),
        }
    }

    /// Adds a node and returns its number.
    pub fn add_node(&mut self, value: Value) -> usize {
        self.values.push(value);
        self.values.len() - 1
    }

    /// Gives a node its moves, at least one.
    pub fn connect(&mut self, node: usize, successors: &[usize]) {
        let narrow = |number| u32::try_from(number).expect("a table has fewer than 2^32 moves");
        let start = narrow(self.successors.len());
        self.successors
            .extend(successors.iter().map(|&s| narrow(s)));
        self.values[node] = Value::Draw;
        self.open.push(OpenNode {
            node: narrow(node),
            successors: start..narrow(self.successors.len()),
        });
    }

    /// Round n finds the mates in n plies. What no round decides is a draw.
    pub fn decide(&mut self, rules: &dyn Rules) {
        // A capture can lead to a long mate, so a round that finds nothing need not be the last.
        let known = self.values.iter().filter_map(|value| value.plies());
        let Some(mut deepest) = known.max() else {
            return;
        };
        let mut round = 1;
        while round <= deepest + 1 {
            self.open.retain(|open| {
                let after = open.values_after(&self.successors, &self.values);
                let decided = match round % 2 {
                    1 => win_within(round, after),
                    _ => loss_within(round, after, rules),
                };
                if let Some(value) = decided {
                    self.values[open.node as usize] = value;
                    deepest = deepest.max(round);
                }
                decided.is_none()
            });
            round += 1;
        }
    }

    /// After [`Graph::decide`]: the drawn nodes in which exactly one move keeps the draw.
    pub fn draws_by_one_move(&self) -> impl Iterator<Item = usize> {
        let has_one_drawing_move = |open: &&OpenNode| {
            let after = open.values_after(&self.successors, &self.values);
            after.filter(|value| value.plies().is_none()).count() == 1
        };
        let nodes = self.open.iter().filter(has_one_drawing_move);
        nodes.map(|open| open.node as usize)
    }
}

impl OpenNode {
    fn values_after(
        &self,
        successors: &[u32],
        values: &[Value],
    ) -> impl Iterator<Item = Value> + Clone {
        let own = &successors[self.successors.start as usize..self.successors.end as usize];
        own.iter().map(|&node| values[node as usize])
    }
}

/// A position is won if some move leaves the opponent lost. The winner hurries.
pub(super) fn win_within(limit: u16, after: impl Iterator<Item = Value>) -> Option<Value> {
    let wins = after.filter_map(|value| match value {
        Value::Loss(plies) if plies < limit => Some(plies + 1),
        _ => None,
    });
    wins.min().map(Value::Win)
}

/// A position is lost if every move leaves the opponent winning.
pub(super) fn loss_within(
    limit: u16,
    after: impl Iterator<Item = Value> + Clone,
    rules: &dyn Rules,
) -> Option<Value> {
    let loses = |value| matches!(value, Value::Win(plies) if plies < limit);
    if !after.clone().all(loses) {
        return None;
    }
    let distances = after.filter_map(Value::plies);
    let chosen = distances.reduce(|one, other| rules.preferred_loss(one, other))?;
    Some(Value::Loss(chosen + 1))
}
