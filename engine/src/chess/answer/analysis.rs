//! A position's value, with every move ranked.

use std::cmp::Reverse;

use crate::chess::error::Error;
use crate::chess::rules::{Move, Position, Value};
use crate::chess::tablebase::Tablebase;

/// The result of [`Tablebase::analyse`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The value of the position.
    pub value: Value,
    /// The legal moves, best first: the fastest win, then the draws, then the longest defence.
    /// Equal moves are in the order of their UCI text.
    pub moves: Vec<RankedMove>,
}

/// A legal move and what it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankedMove {
    /// The move.
    pub mv: Move,
    /// The position after it.
    pub position: Position,
    /// The value of that position, for the opponent, who is then to move.
    pub value: Value,
}

impl RankedMove {
    /// The value of the move to the side that plays it, the move itself counted.
    pub fn worth(&self) -> Value {
        self.value.back_up()
    }
}

impl Analysis {
    /// Ranks the moves of `position` by the values that `probe` gives, be they another program's.
    pub fn new<E>(
        position: &Position,
        mut probe: impl FnMut(&Position) -> Result<Value, E>,
    ) -> Result<Analysis, E> {
        let value = probe(position)?;
        let mut moves = Vec::new();
        if !position.is_dead() {
            position.for_each_move(|mv, position| {
                moves.push(RankedMove {
                    mv,
                    position,
                    value,
                })
            });
        }
        for ranked in &mut moves {
            ranked.value = probe(&ranked.position)?;
        }
        moves.sort_by_key(|ranked| (Reverse(ranked.worth()), ranked.mv.uci_order()));
        Ok(Analysis { value, moves })
    }

    /// The fastest wins, all the draws, or the longest defences.
    pub fn best_moves(&self) -> &[RankedMove] {
        &self.moves[..self.moves.partition_point(|it| it.worth() >= self.value)]
    }

    /// The moves that keep the result, however slowly.
    pub fn sound_moves(&self) -> &[RankedMove] {
        let is_sound = |it: &RankedMove| it.worth().category() >= self.value.category();
        &self.moves[..self.moves.partition_point(is_sound)]
    }

    /// The move to find, if there is a choice and all others give away the win or the draw.
    pub fn only_move(&self) -> Option<&RankedMove> {
        match self.sound_moves() {
            [only] if self.moves.len() > 1 => Some(only),
            _ => None,
        }
    }
}

impl Tablebase {
    /// The value of a position and of each of its moves.
    pub fn analyse(&self, position: &Position) -> Result<Analysis, Error> {
        Analysis::new(position, |position| self.probe(position))
    }
}
