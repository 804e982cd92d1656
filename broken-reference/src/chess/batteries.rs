//! Small tables chosen so that every rule matters in at least one.

use std::sync::Arc;

use fourmen_reference::chess::{Error, Solver, Table};

/// A family of wrong rules, with the battery that exposes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Group {
    /// A king and one or two pieces against a lone king.
    LoneKing,
    /// Armed defenders, pawns and five men.
    General,
}

impl Group {
    /// Every group, in order.
    pub const ALL: &[Group] = &[Group::LoneKing, Group::General];

    /// Its rows. No two have the same fingerprint.
    pub fn battery(self) -> &'static [Row] {
        match self {
            Group::LoneKing => LONE_KING,
            Group::General => GENERAL,
        }
    }
}

/// One table of a battery.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// A stable kebab-case name.
    pub name: &'static str,
    /// Such as `KBNvK`.
    pub material: &'static str,
    /// The number of files.
    pub width: u8,
    /// The number of ranks.
    pub height: u8,
    /// Which rule matters here, in one line.
    pub why: &'static str,
}

impl Row {
    /// This row's table under the solver's rules.
    pub fn solve(&self, solver: &mut Solver) -> Result<Arc<Table>, Error> {
        solver.solve(self.material, self.width, self.height)
    }
}

const LONE_KING: &[Row] = &[
    Row {
        name: "queen-stalemates",
        material: "KQvK",
        width: 3,
        height: 3,
        why: "Stalemate is a draw, and the king cannot take a defended queen.",
    },
    Row {
        name: "rook-and-opposition",
        material: "KRvK",
        width: 4,
        height: 4,
        why: "The rook mates only because kings cannot touch and a check runs through the king.",
    },
    Row {
        name: "dead-bishop",
        material: "KBvK",
        width: 4,
        height: 3,
        why: "The game is over, so Black has no drawing move to count.",
    },
    Row {
        name: "two-queens",
        material: "KQQvK",
        width: 3,
        height: 3,
        why: "Identical men are unordered, so each placement counts once.",
    },
    Row {
        name: "queen-lost-rook-wins",
        material: "KQRvK",
        width: 3,
        height: 4,
        why: "The distance runs on through a capture.",
    },
    Row {
        name: "rooks-in-line",
        material: "KRRvK",
        width: 3,
        height: 4,
        why: "A rook stops at the first man in its way.",
    },
    Row {
        name: "bishop-colours",
        material: "KBBvK",
        width: 4,
        height: 3,
        why: "Bishops on one colour cannot mate, yet the game goes on.",
    },
    Row {
        name: "longest-defence",
        material: "KBNvK",
        width: 4,
        height: 3,
        why: "The loser delays mate as long as it can.",
    },
    Row {
        name: "two-knights-mate",
        material: "KNNvK",
        width: 4,
        height: 3,
        why: "Two knights are played out, and on this board they can force mate.",
    },
    Row {
        name: "the-right-capture",
        material: "KRBvK",
        width: 3,
        height: 3,
        why: "Taking the rook draws and taking the bishop need not.",
    },
    Row {
        name: "knight-at-the-edge",
        material: "KRNvK",
        width: 3,
        height: 3,
        why: "Most leaps would leave the board, and none comes back.",
    },
];

const GENERAL: &[Row] = &[
    Row {
        name: "underpromotion",
        material: "KPvK",
        width: 4,
        height: 4,
        why: "A rook wins where a queen would stalemate.",
    },
    Row {
        name: "black-pawn",
        material: "KvKP",
        width: 3,
        height: 5,
        why: "Black's pawns run down the board, and Black can win.",
    },
    Row {
        name: "armed-defender",
        material: "KQvKR",
        width: 3,
        height: 4,
        why: "The defender checks, captures and interposes, and a pinned man stays on its line.",
    },
    Row {
        name: "double-step",
        material: "KPvK",
        width: 3,
        height: 8,
        why: "The double step exists on eight ranks and needs a free path.",
    },
    Row {
        name: "capturing-pawn",
        material: "KRvKP",
        width: 3,
        height: 3,
        why: "A pawn captures diagonally and promotes as it does so.",
    },
    Row {
        name: "five-men",
        material: "KNNNvK",
        width: 4,
        height: 3,
        why: "Three identical men are unordered, and a capture leaves an ending that is played out.",
    },
    // The smallest table with en passant. With its sub-tables it costs far more than all other rows.
    Row {
        name: "en-passant",
        material: "KPvKP",
        width: 3,
        height: 8,
        why: "A double step can be answered en passant.",
    },
];
