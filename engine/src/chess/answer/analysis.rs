//! A position's value without the fifty-move rule, with every move ranked.

use fourmen_kernel::table::Candidate;
use fourmen_rules::{Counters, Error, Game, Move, Position, Value};

use super::ranking::Ranking;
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
    /// Whether each side would get a better result, without the fifty-move rule, if the other had to move.
    pub fn is_mutual_zugzwang(&self, position: &Position) -> Result<bool, Error> {
        let value = self.probe(position)?;
        let after_pass = position.passed().map(|it| self.probe(&it)).transpose()?;
        Ok(Candidate::new(position.turn(), value, after_pass).is_mutual_zugzwang())
    }

    /// The value of a position and of each of its moves. [`Tablebase::rank`] can count the clock too.
    pub fn analyse(&self, position: &Position) -> Result<Analysis, Error> {
        let game = Game::new(*position, Counters::default());
        let ranking = Ranking::by_mate(&game, |position| self.probe(position))?;
        let value = |mate: Option<Value>| mate.expect("it was ranked by mate");
        let moves = ranking.moves.iter().map(|rated| RankedMove {
            mv: rated.mv,
            position: rated.position,
            value: value(rated.after.mate),
        });
        Ok(Analysis {
            value: value(ranking.outlook.mate),
            moves: moves.collect(),
        })
    }
}
