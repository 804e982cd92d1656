//! Helpmates: both sides play for the mate.

use super::node::Node;
use crate::chess::{Error, Move};

/// Every sequence of exactly `plies` legal moves, the side to move first, whose last move mates.
/// Another order of the same moves is another solution. With no plies no move mates.
pub fn helpmates(fen: &str, plies: u32) -> Result<Vec<Vec<String>>, Error> {
    let start = Node::parse(fen)?;
    let mut solutions = Vec::new();
    if plies > 0 {
        extend(&start, plies, &mut Vec::new(), &mut solutions);
    }
    solutions.sort();
    Ok(solutions)
}

/// Adds each solution that begins with `line`, which led to `node`, and has `plies` more.
fn extend(node: &Node, plies: u32, line: &mut Vec<Move>, solutions: &mut Vec<Vec<String>>) {
    if plies == 0 {
        if node.is_checkmate() {
            solutions.push(line.iter().map(Move::to_string).collect());
        }
        return;
    }
    for (played, after) in node.moves() {
        line.push(played);
        extend(&after, plies - 1, line, solutions);
        line.pop();
    }
}
