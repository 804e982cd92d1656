//! The one form in which every front end gives out an analysis.

use serde::Serialize;

use super::analysis::Analysis;
use crate::chess::rules::{Counters, Plies, Position, Value};

/// An analysis that serialises to the JSON of `fourmen probe --json`, whose field names are those
/// of the Lichess tablebase API. Each move has the value of the position after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Answer {
    #[serde(flatten)]
    facts: Facts,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    beyond_fifty_moves: bool,
    moves: Vec<MoveAnswer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct MoveAnswer {
    uci: String,
    san: String,
    #[serde(flatten)]
    after: Facts,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Facts {
    fen: String,
    #[serde(flatten)]
    value: Value,
    checkmate: bool,
    stalemate: bool,
    insufficient_material: bool,
}

impl Answer {
    /// The answer for a position, from its analysis.
    ///
    /// # Panics
    /// If `analysis` has a move that is not legal in `position`.
    pub fn new(position: &Position, counters: Counters, analysis: &Analysis) -> Answer {
        let moves = analysis.moves.iter().map(|ranked| MoveAnswer {
            uci: ranked.mv.to_string(),
            san: position.san(ranked.mv),
            after: Facts::new(&ranked.position, ranked.value),
        });
        Answer {
            facts: Facts::new(position, analysis.value),
            beyond_fifty_moves: counters.is_too_far(analysis.value),
            moves: moves.collect(),
        }
    }
}

impl Facts {
    fn new(position: &Position, value: Value) -> Facts {
        Facts {
            fen: position.to_string(),
            value,
            checkmate: value == Value::Loss(Plies(0)),
            stalemate: value == Value::Draw && position.is_stalemate(),
            insufficient_material: position.is_dead(),
        }
    }
}
