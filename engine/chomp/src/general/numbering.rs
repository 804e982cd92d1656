//! Numbers the positions of a game in order, without storing them.
//!
//! Choose the line lengths one by one. All that the choices so far mean for the rest is a limit
//! on each remaining line, and few sets of limits occur. They are the nodes of a layered graph
//! in which each position is a path, and its number is how many paths branch off before it.

use std::collections::HashMap;

use crate::frame::{Bite, Frame};
use crate::{Error, Options};

pub struct Numbering {
    /// One layer for each line.
    layers: Vec<Vec<Choice>>,
    floors: Vec<u32>,
    count: u64,
}

/// One length for one line. A node's choices lie side by side in its layer, shortest first.
struct Choice {
    /// The paths onward from all earlier choices of the layer.
    paths_before: u64,
    /// Where the next node's choices begin in the next layer, and how many it has.
    next: (u32, u32),
}

/// A node of the layer under construction.
struct Node {
    /// The greatest length of this line and of each later one.
    limits: Vec<u32>,
    choices: (u32, u32),
    paths_in: u128,
}

impl Numbering {
    /// Gives up as soon as the graph, or `value_bytes` for each path so far, passes the limit.
    pub fn new(frame: &Frame, value_bytes: u128, options: &Options) -> Result<Self, Error> {
        let mut nodes = vec![Node::new(frame, 0, frame.shape.rows().to_vec(), 0)];
        nodes[0].paths_in = 1;
        let mut layers = Vec::new();
        let mut graph_bytes = 0;
        for line in 0..frame.floors.len() {
            let choices: u128 = nodes.iter().map(|node| u128::from(node.choices.1)).sum();
            let paths = nodes
                .iter()
                .map(|node| node.paths_in * u128::from(node.choices.1));
            let later_lines = frame.floors.len() - line - 1;
            graph_bytes += choices * size_of::<Choice>() as u128;
            let needed = graph_bytes + paths.sum::<u128>() * value_bytes;
            options.admit_bound(needed, later_lines > 0)?;
            if choices > u32::MAX.into() {
                return Err(Error::Oversized);
            }
            let layer;
            (layer, nodes) = branch(frame, line, &nodes);
            layers.push(layer);
        }
        Ok(Self::count_paths(layers, frame.floors.clone()))
    }

    /// Fills in `paths_before`, from the last layer to the first.
    fn count_paths(mut layers: Vec<Vec<Choice>>, floors: Vec<u32>) -> Self {
        // Running totals over the layer below, so that a node's paths are a difference.
        let mut below = vec![0_u64, 1];
        for layer in layers.iter_mut().rev() {
            let mut totals = vec![0];
            for (index, choice) in layer.iter_mut().enumerate() {
                let (first, count) = (choice.next.0 as usize, choice.next.1 as usize);
                choice.paths_before = totals[index];
                totals.push(totals[index] + below[first + count] - below[first]);
            }
            below = totals;
        }
        Self {
            layers,
            floors,
            count: below[below.len() - 1],
        }
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn number(&self, lines: &[u32]) -> u64 {
        let (mut number, mut first) = (0, 0);
        for ((layer, length), floor) in self.layers.iter().zip(lines).zip(&self.floors) {
            let choice = &layer[first + (length - floor) as usize];
            number += choice.paths_before - layer[first].paths_before;
            first = choice.next.0 as usize;
        }
        number
    }

    pub fn lines(&self, mut number: u64) -> Vec<u32> {
        let mut node = (0, self.layers[0].len() as u32);
        let line_length = |(layer, floor): (&Vec<Choice>, &u32)| {
            let choices = &layer[node.0 as usize..][..node.1 as usize];
            number += choices[0].paths_before;
            let chosen = choices.partition_point(|choice| choice.paths_before <= number) - 1;
            number -= choices[chosen].paths_before;
            node = choices[chosen].next;
            floor + chosen as u32
        };
        self.layers
            .iter()
            .zip(&self.floors)
            .map(line_length)
            .collect()
    }
}

impl Node {
    /// A node for `line` whose choices begin at `first`. Past the last line there is one choice.
    fn new(frame: &Frame, line: usize, limits: Vec<u32>, first: u32) -> Self {
        let count = (limits.first()).map_or(1, |limit| limit - frame.floors[line] + 1);
        Self {
            limits,
            choices: (first, count),
            paths_in: 0,
        }
    }
}

/// The choices of `nodes` for `line`, and the nodes that they lead to.
fn branch(frame: &Frame, line: usize, nodes: &[Node]) -> (Vec<Choice>, Vec<Node>) {
    let mut layer = Vec::new();
    let mut next_nodes: Vec<Node> = Vec::new();
    let mut known = HashMap::new();
    for node in nodes {
        for length in frame.floors[line]..=node.limits[0] {
            let mut limits = node.limits.clone();
            frame.cut(&mut limits, Bite { line, length });
            limits.remove(0);
            let index = *known.entry(limits).or_insert_with_key(|limits| {
                let first = (next_nodes.last()).map_or(0, |last| last.choices.0 + last.choices.1);
                next_nodes.push(Node::new(frame, line + 1, limits.clone(), first));
                next_nodes.len() - 1
            });
            next_nodes[index].paths_in += node.paths_in;
            layer.push(Choice {
                paths_before: 0,
                next: next_nodes[index].choices,
            });
        }
    }
    (layer, next_nodes)
}
