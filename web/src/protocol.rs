//! The requests and messages. `page/solver/protocol.ts` is the other side, and gives each answer's shape.

use fourmen_engine::chess::{Board, FiftyMoves, Material, Options, Phase};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

/// Of the endings that the page offers whole.
pub const MOST_MEN: usize = 4;

/// For the explorer's tables and proofs together. The Lucena position needs most of it.
pub const MEMORY_MEGABYTES: u64 = 600;

/// An error's text is shown to the reader.
pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;
pub type Reply = Fallible<Json>;

pub fn extend(object: &mut Json, more: Json) {
    if let (Json::Object(object), Json::Object(more)) = (object, more) {
        object.extend(more);
    }
}

/// Those with a `name` are followed by the bytes of that file.
#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "snake_case")]
pub enum Request {
    Catalogue,
    Read(Line),
    Position {
        by: Source,
        #[serde(flatten)]
        line: Line,
        #[serde(default)]
        effort: Effort,
    },
    Why(Line),
    Drills {
        name: String,
    },
    Games {
        name: String,
    },
    Review {
        name: String,
        game: u64,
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
#[derive(Clone, Deserialize)]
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

impl Source {
    pub fn fifty(self) -> FiftyMoves {
        match self {
            Source::Engine => FiftyMoves::default(),
            Source::Reference => FiftyMoves::Ignore,
        }
    }
}

/// How much of a position is proved, where no table has it.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effort {
    /// Its result, and a move that keeps it.
    #[default]
    Position,
    /// And in a draw the most testing move.
    Play,
    /// The other moves, as far as that is quick.
    Glance,
    AllMoves,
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
    /// A proof is under way, and has used this much of its time.
    Proving { percent: u8 },
    /// The caller times each stage by when this arrives.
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

    /// Engine options that report each round, and how long a proof has taken.
    pub fn options(self) -> Options {
        Options::default().on_progress(move |progress| {
            self.send(&Message::Note(match progress.phase {
                Phase::Proving => Note::Proving {
                    percent: progress.percent.unwrap_or(0),
                },
                _ => Note::Progress {
                    material: progress.material.to_string(),
                    under_rule: progress.metric.rule().is_some(),
                    rounds: progress.rounds,
                    deepest: progress.deepest,
                    operations: progress.operations,
                },
            }));
        })
    }
}
