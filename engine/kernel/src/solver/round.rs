//! One round: find every position of one side that has one value.
//!
//! A position is won if some move reaches a position that was found lost at the distance before.
//! It is lost if no move reaches a position that is still open. A round reads only the opponent's
//! sets and writes only the mover's, so its nodes are independent.

use fourmen_rules::Value;

use super::exits::Exits;
use super::frontier::{Quota, Word};
use super::graph::Moves;
use super::journal::Journal;
use super::nodes::LiveNodes;
use super::reach::Goal;
use crate::layout::Index;

pub(super) struct Round<'a> {
    pub index: &'a Index,
    pub live: &'a LiveNodes,
    pub moves: &'a Moves,
    pub exits: &'a Exits,
    /// Takes the cells that are found, if the state has no room for their codes.
    pub journal: Option<&'a Journal>,
    /// A win or a loss, and its code.
    pub value: Value,
    pub code: u16,
    /// For a win the cells lost so far; for a loss, those still open.
    pub goal: Goal<'a>,
    /// For the words of the frontier that this round leaves.
    pub quota: Quota,
}

/// What a job has done.
#[derive(Default)]
pub(super) struct Findings {
    /// The cells decided, unless the quota is exceeded.
    pub words: Vec<Word>,
    /// Positions decided, mirror images included.
    pub positions: u64,
    pub words_read: u64,
}
