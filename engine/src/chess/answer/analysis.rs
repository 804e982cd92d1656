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

impl Tablebase {
    /// The value of a position and of each of its moves.
    pub fn analyse(&self, position: &Position) -> Result<Analysis, Error> {
        let value = self.probe(position)?;
        Ok(Analysis {
            value,
            moves: self.ranked_moves(position)?,
        })
    }

    pub(crate) fn ranked_moves(&self, position: &Position) -> Result<Vec<RankedMove>, Error> {
        let rank = |mv| {
            let position = position.play(mv);
            Ok(RankedMove {
                mv,
                position,
                value: self.probe(&position)?,
            })
        };
        let moves: Result<Vec<_>, Error> = position.legal_moves().into_iter().map(rank).collect();
        let mut moves = moves?;
        moves.sort_by_key(|ranked| (Reverse(ranked.value.back_up()), ranked.mv.uci_order()));
        Ok(moves)
    }
}
