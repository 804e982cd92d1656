//! All that a problem needs to know of chess.

use crate::chess::game::{self, State};
use crate::chess::position::FULL_SET;
use crate::chess::{self, Error, Move, Rules as _};

/// A position with its rights.
pub(super) struct Node(State);

impl Node {
    pub fn parse(fen: &str) -> Result<Node, Error> {
        State::parse(fen, FULL_SET).map(Node)
    }

    /// Each legal move with the position after it.
    pub fn moves(&self) -> impl Iterator<Item = (Move, Node)> {
        let steps = self.0.steps(&game::Standard).into_iter();
        steps.map(|step| (step.played, Node(step.after)))
    }

    pub fn is_checkmate(&self) -> bool {
        let position = &self.0.position;
        chess::Standard.in_check(position, position.to_move) && self.moves().next().is_none()
    }
}
