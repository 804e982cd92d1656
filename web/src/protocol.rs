//! The requests and messages. `page/solver/protocol.ts` is the other side, and gives each answer's shape.

use std::time::Duration;

use fourmen_engine::chess::{Board, Material, Options};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

/// The page offers no more than this: five men would outgrow a browser's memory and patience.
pub const MOST_MEN: usize = 4;

/// An error's text is shown to the reader.
pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;
pub type Reply = Fallible<Json>;

pub fn within_limit(material: Material) -> Fallible<()> {
    match material.men() {
        ..=MOST_MEN => Ok(()),
        men => Err(format!(
            "too many men: this position has {men}, and the page solves up to {MOST_MEN}"
        )
        .into()),
    }
}

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "snake_case")]
pub enum Request {
    Catalogue,
    Read(Line),
    Position {
        by: Source,
        #[serde(flatten)]
        line: Line,
    },
    Overview {
        by: Source,
        #[serde(flatten)]
        ending: Ending,
    },
    Heat {
        fen: String,
        square: String,
    },
    Size(Ending),
    Engine {
        #[serde(flatten)]
        ending: Ending,
        /// With it, the distance to zeroing is solved.
        rule_plies: Option<u16>,
        segments: usize,
        audit: bool,
    },
    Reference {
        #[serde(flatten)]
        ending: Ending,
        wrong_rule: Option<String>,
    },
    Chomp {
        rows: Vec<u32>,
    },
}

/// A position in any form that the command reads, and the moves played from it.
#[derive(Deserialize)]
pub struct Line {
    pub start: String,
    pub moves: Vec<String>,
}

/// Whose table answers.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Engine,
    Reference,
}

#[derive(Deserialize)]
pub struct Ending {
    material: String,
    board: String,
}

impl Ending {
    pub fn parse(&self) -> Fallible<(Material, Board)> {
        Ok((self.material.parse()?, self.board.parse()?))
    }
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    Note(Note),
    Answer(Json),
    Refusal(String),
    Panic(String),
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Note {
    Progress {
        material: String,
        under_rule: bool,
        rounds: u64,
        deepest: Option<u16>,
        operations: u64,
    },
    /// WebAssembly has no clock, so the caller times each stage by when this arrives.
    Finished(Stage),
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Solve,
    Count,
    Audit,
}

/// The way back to the caller.
#[derive(Clone, Copy)]
pub struct Callback(pub extern "C" fn(*const u8, usize));

impl Callback {
    pub fn send(self, message: &Message) {
        let text = serde_json::to_vec(message).expect("every key of a message is a string");
        self.0(text.as_ptr(), text.len());
    }

    pub fn finished(self, stage: Stage) {
        self.send(&Message::Note(Note::Finished(stage)));
    }

    /// Engine options that report each round.
    pub fn options(self) -> Options {
        (Options::default().proof_time(Duration::ZERO)).on_progress(move |progress| {
            self.send(&Message::Note(Note::Progress {
                material: progress.material.to_string(),
                under_rule: progress.metric.rule().is_some(),
                rounds: progress.rounds,
                deepest: progress.deepest,
                operations: progress.operations,
            }));
        })
    }
}
