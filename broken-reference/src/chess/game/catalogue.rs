//! The wrong readings of castling and repetition, by name.

use fourmen_reference::chess::game::Rules;

use super::mistakes;

/// One mistake, and a question of at most four men whose answer it changes.
#[derive(Clone, Copy)]
pub struct Control {
    /// A stable kebab-case name.
    pub name: &'static str,
    /// The rules with this mistake and no other.
    pub rules: &'static dyn Rules,
    /// Where the question starts. It is meant for a rule of 100 plies.
    pub fen: &'static str,
    /// The moves played from there, in UCI notation.
    pub moves: &'static [&'static str],
}

/// Every control.
pub static CONTROLS: &[Control] = &[
    Control {
        name: "castling-out-of-check",
        rules: &mistakes::CastlingOutOfCheck,
        fen: "k3r3/8/8/8/8/8/8/4K2R w K - 0 1",
        moves: &[],
    },
    Control {
        name: "castling-through-check",
        rules: &mistakes::CastlingThroughCheck,
        fen: "k4r2/8/8/8/8/8/8/4K2R w K - 0 1",
        moves: &[],
    },
    Control {
        name: "castling-into-check",
        rules: &mistakes::CastlingIntoCheck,
        fen: "8/8/8/8/8/8/1k6/R3K3 w Q - 0 1",
        moves: &[],
    },
    Control {
        name: "right-survives-king-move",
        rules: &mistakes::RightSurvivesKingMove,
        fen: "4k3/8/8/8/8/8/8/4K2R w K - 0 1",
        moves: &["e1f1", "e8e7", "f1e1", "e7e8"],
    },
    Control {
        name: "right-survives-rook-move",
        rules: &mistakes::RightSurvivesRookMove,
        fen: "4k3/8/8/8/8/8/8/4K2R w K - 0 1",
        moves: &["h1g1", "e8e7", "g1h1", "e7e8"],
    },
    Control {
        name: "right-survives-capture",
        rules: &mistakes::RightSurvivesCapture,
        fen: "8/8/8/8/8/8/6k1/4K2R b K - 0 1",
        moves: &[],
    },
    Control {
        name: "castling-zeroes",
        rules: &mistakes::CastlingZeroes,
        fen: "4k3/8/8/8/8/8/8/4K2R w K - 98 60",
        moves: &[],
    },
    Control {
        name: "losing-a-right-zeroes",
        rules: &mistakes::LosingARightZeroes,
        fen: "4k3/8/8/8/8/8/8/4K2R w K - 98 60",
        moves: &[],
    },
    Control {
        name: "repetition-ignored",
        rules: &mistakes::RepetitionIgnored,
        fen: "k3/4/4/2RK w - - 0 1",
        moves: &["c1c2", "a4a3", "c2c1", "a3a4", "c1c2", "a4a3", "c2c1"],
    },
    Control {
        name: "second-occurrence-draws",
        rules: &mistakes::SecondOccurrenceDraws,
        fen: "k3/4/4/2RK w - - 0 1",
        moves: &["c1c2", "a4a3", "c2c1"],
    },
    Control {
        name: "repetition-only-on-next-move",
        rules: &mistakes::RepetitionOnlyOnNextMove,
        fen: "K2/R1k/3/3 b - - 0 1",
        moves: &["c3c2", "a3a1", "c2c3", "a1a3", "c3c2", "a3a1"],
    },
];
