//! The search: positions as numbered nodes, decided one ply of distance at a time.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{Color, Rules, Value};

pub(super) struct Graph {
    /// By node. A node with moves counts as drawn until it is decided.
    pub values: Vec<Value>,
    /// By side to move: the nodes that have moves and are not decided yet.
    open: [Vec<OpenNode>; 2],
    /// Where those moves lead, node after node.
    successors: Vec<u32>,
    /// The rounds still to run, as distance and side to move. A mate in n plies needs a position
    /// one ply closer with the other side to move, so finding one of those makes the round due.
    due: BTreeSet<(u16, Color)>,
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
            open: [Vec::new(), Vec::new()],
            successors: Vec::new(),
            due: BTreeSet::new(),
        }
    }

    /// Adds one more such node and returns its number.
    pub fn add_node(&mut self) -> usize {
        self.values.push(Value::Invalid);
        self.values.len() - 1
    }

    /// Gives a node a value that is known without search.
    pub fn settle(&mut self, node: usize, to_move: Color, value: Value) {
        self.values[node] = value;
        if let Some(plies) = value.plies() {
            self.due.insert((plies + 1, to_move.opponent()));
        }
    }

    /// Gives a node its moves, at least one.
    pub fn connect(&mut self, node: usize, to_move: Color, successors: &[usize]) {
        let narrow = |number| u32::try_from(number).expect("a table has fewer than 2^32 moves");
        let start = narrow(self.successors.len());
        self.successors
            .extend(successors.iter().map(|&s| narrow(s)));
        self.values[node] = Value::Draw;
        self.open[to_move as usize].push(OpenNode {
            node: narrow(node),
            successors: start..narrow(self.successors.len()),
        });
    }

    /// Runs the rounds, shortest distance first. What no round decides is a draw.
    pub fn decide(&mut self, rules: &dyn Rules) {
        while let Some((plies, to_move)) = self.due.pop_first() {
            let open = &mut self.open[to_move as usize];
            let open_before = open.len();
            open.retain(|open| {
                let after = open.values_after(&self.successors, &self.values);
                let decided = match plies % 2 {
                    1 => win_within(plies, after),
                    _ => loss_within(plies, after, rules),
                };
                if let Some(value) = decided {
                    self.values[open.node as usize] = value;
                }
                decided.is_none()
            });
            if open.len() < open_before {
                self.due.insert((plies + 1, to_move.opponent()));
            }
        }
    }

    /// After [`Graph::decide`]: a side's drawn nodes in which exactly one move keeps the draw.
    pub fn draws_by_one_move(&self, to_move: Color) -> impl Iterator<Item = usize> {
        let has_one_drawing_move = |open: &&OpenNode| {
            let after = open.values_after(&self.successors, &self.values);
            after.filter(|value| value.plies().is_none()).count() == 1
        };
        let nodes = self.open[to_move as usize].iter();
        nodes
            .filter(has_one_drawing_move)
            .map(|open| open.node as usize)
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

/// The value of a position with moves, given the final values after all of them.
pub(super) fn by_best_move(after: impl Iterator<Item = Value> + Clone, rules: &dyn Rules) -> Value {
    win_within(u16::MAX, after.clone())
        .or_else(|| loss_within(u16::MAX, after, rules))
        .unwrap_or(Value::Draw)
}

/// A position is won if some move leaves the opponent lost. The winner hurries.
fn win_within(limit: u16, after: impl Iterator<Item = Value>) -> Option<Value> {
    let wins = after.filter_map(|value| match value {
        Value::Loss(plies) if plies < limit => Some(plies + 1),
        _ => None,
    });
    wins.min().map(Value::Win)
}

/// A position is lost if every move leaves the opponent winning.
#[inline]
fn loss_within(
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
