//! One thing that an engine got wrong, in words and as EPD.

use std::fmt;

use fourmen_console::terminal::printable;
use fourmen_console::words::quote;
use fourmen_engine::chess::output::Epd;
use fourmen_engine::chess::{Ranking, Wdl, either};
use serde::Serialize;

use super::engine::Reply;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    FalseMate,
    ThrewWin,
    ThrewDraw,
    IllegalMove,
}

impl Kind {
    pub const ALL: [Kind; 4] = [
        Kind::FalseMate,
        Kind::ThrewWin,
        Kind::ThrewDraw,
        Kind::IllegalMove,
    ];
}

#[derive(Serialize)]
pub struct Failure {
    pub kind: Kind,
    pub fen: String,
    /// The result with best play, for the engine.
    category: Wdl,
    /// As the engine wrote it.
    played: String,
    claimed_mate: Option<i32>,
    /// The fastest, without the fifty-move rule.
    mate: Option<i32>,
    /// In algebraic notation, best first.
    pub sound_moves: Vec<String>,
    pub description: String,
    /// The plies of the game before it.
    #[serde(skip)]
    pub ply: usize,
    #[serde(skip)]
    pub ranking: Ranking,
    #[serde(skip)]
    san: Option<String>,
}

impl Failure {
    pub fn new(kind: Kind, ply: usize, ranking: &Ranking, reply: &Reply) -> Failure {
        let position = &ranking.position;
        let san = reply.move_in(ranking).map(|it| position.san(it.mv));
        let (name, truth) = (
            san.as_deref().unwrap_or_default(),
            ranking.value.describe(position),
        );
        let sound_moves = ranking.sans(ranking.sound_moves());
        let others = either(&sound_moves);
        let description = match kind {
            Kind::FalseMate => format!(
                "The score `mate {}` is false. {truth}.",
                reply.mate.unwrap_or(0)
            ),
            Kind::IllegalMove => format!(
                "{} is not a legal move.",
                printable(&quote(&reply.best_move))
            ),
            Kind::ThrewWin => format!("{name} throws away the win, which {others} keeps."),
            Kind::ThrewDraw => format!("{name} throws away the draw, which {others} holds."),
        };
        Failure {
            kind,
            fen: position.fen(ranking.counters),
            category: ranking.value.at_least,
            played: reply.best_move.clone(),
            claimed_mate: reply.mate,
            mate: ranking.value.mate.and_then(|mate| mate.mate_score()),
            sound_moves,
            description,
            ply,
            ranking: ranking.clone(),
            san,
        }
    }

    pub fn is_thrown(&self) -> bool {
        matches!(self.kind, Kind::ThrewWin | Kind::ThrewDraw)
    }

    pub fn epd(&self, id: &str) -> String {
        let thrown_by = self.san.iter().filter(|_| self.is_thrown());
        Epd::new(&self.ranking.position)
            .counters(self.ranking.counters)
            .moves("am", thrown_by.cloned().collect())
            .moves("bm", self.sound_moves.clone())
            .text("c0", &self.kind.to_string())
            .number("dm", self.mate.filter(|_| self.category == Wdl::Win))
            .text("id", id)
            .sorted()
            .line()
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
