//! What values mean to a player: results, best moves and only-moves.

use anyhow::{Context, Result};
use clap::ValueEnum;
use fourmen_engine::chess::{Analysis, Move, Plies, RankedMove, Value};
use serde::Serialize;

/// A value without its distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Category {
    Loss,
    Draw,
    Win,
}

impl Category {
    pub fn of(value: Value) -> Self {
        match value {
            Value::Win(_) => Self::Win,
            Value::Draw => Self::Draw,
            Value::Loss(_) => Self::Loss,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Loss => "loss",
        }
    }
}

/// The parity of a distance tells who mates.
pub fn decided_in(plies: Plies) -> Value {
    if plies.0 % 2 == 1 {
        Value::Win(plies)
    } else {
        Value::Loss(plies)
    }
}

/// Moves to mate as engines count them: negative for the side that is mated.
pub fn mate_score(value: Value) -> Option<i32> {
    match value {
        Value::Win(plies) => Some(i32::from(plies.moves())),
        Value::Draw => None,
        Value::Loss(plies) => Some(-i32::from(plies.moves())),
    }
}

/// The value of a move to the side that plays it, the move itself counted.
pub fn worth(ranked: &RankedMove) -> Value {
    ranked.value.back_up()
}

/// The worth of one of the analysed moves.
pub fn worth_of(analysis: &Analysis, mv: Move) -> Result<Value> {
    let ranked = analysis.moves.iter().find(|ranked| ranked.mv == mv);
    ranked
        .map(worth)
        .with_context(|| format!("{mv} is not a legal move"))
}

/// The fastest wins, all the draws, or the longest defences.
pub fn best_moves(analysis: &Analysis) -> impl Iterator<Item = &RankedMove> {
    let moves = analysis.moves.iter();
    moves.take_while(|ranked| worth(ranked) == analysis.value)
}

/// The moves that keep the result, however slowly.
pub fn sound_moves(analysis: &Analysis) -> impl Iterator<Item = &RankedMove> {
    let moves = analysis.moves.iter();
    moves.take_while(|ranked| Category::of(worth(ranked)) == Category::of(analysis.value))
}

/// Whether there is a choice of moves and all but the first give away the win or the draw.
pub fn has_only_move(analysis: &Analysis) -> bool {
    analysis.moves.len() > 1 && sound_moves(analysis).count() == 1
}
