//! The wrong rules by name.

use std::fmt;

use fourmen_reference::chess::{Rules, Solver};

use super::{Group, Row, mistakes};

/// One mistake that a solver might make.
#[derive(Clone, Copy)]
pub struct WrongRule {
    /// A stable kebab-case name.
    pub name: &'static str,
    /// The mistake, in one line.
    pub description: &'static str,
    /// Whose battery has to expose it.
    pub group: Group,
    exposed_by: &'static str,
    /// False only for materials, written as `KPvKP`, in which the rule can never come up.
    can_arise_in: fn(&str) -> bool,
    rules: &'static dyn Rules,
}

impl WrongRule {
    /// Looks a wrong rule up by its name.
    pub fn named(name: &str) -> Option<&'static WrongRule> {
        WRONG_RULES.iter().find(|wrong| wrong.name == name)
    }

    /// Chess with this mistake and no other.
    pub fn rules(&self) -> &'static dyn Rules {
        self.rules
    }

    /// A reference solver that makes this mistake and no other.
    pub fn solver(&self) -> Solver {
        Solver::with_rules(self.rules)
    }

    /// Like [`WrongRule::solver`], but reusing the tables of a correct solver that this mistake
    /// cannot touch. For the en passant rules that is every sub-table of KPvKP.
    pub fn solver_reusing(&self, correct: &Solver) -> Solver {
        let mut solver = self.solver();
        solver.adopt_tables(correct, |material| !(self.can_arise_in)(material));
        solver
    }

    /// A row of its battery whose fingerprint or counts this mistake changes.
    pub fn exposed_by(&self) -> &'static Row {
        let mut rows = self.group.battery().iter();
        let row = rows.find(|row| row.name == self.exposed_by);
        row.expect("each wrong rule names a row of its battery")
    }
}

/// Its name.
impl fmt::Display for WrongRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// Every wrong rule, those of [`Group::LoneKing`] first.
pub static WRONG_RULES: &[WrongRule] = &[
    WrongRule {
        name: "stalemate-as-mate",
        description: "Every position without a move is mate.",
        group: Group::LoneKing,
        exposed_by: "queen-stalemates",
        can_arise_in: |_| true,
        rules: &mistakes::StalemateAsMate,
    },
    WrongRule {
        name: "kings-may-touch",
        description: "A king may stand next to the other king.",
        group: Group::LoneKing,
        exposed_by: "rook-and-opposition",
        can_arise_in: |_| true,
        rules: &mistakes::KingsMayTouch,
    },
    WrongRule {
        name: "sliders-jump",
        description: "Queens, rooks and bishops pass through men.",
        group: Group::LoneKing,
        exposed_by: "rooks-in-line",
        can_arise_in: |_| true,
        rules: &mistakes::SlidersJump,
    },
    WrongRule {
        name: "king-hides-behind-itself",
        description: "A king in check may step back along the ray, shielded by the square it left.",
        group: Group::LoneKing,
        exposed_by: "rook-and-opposition",
        can_arise_in: |_| true,
        rules: &mistakes::KingHidesBehindItself,
    },
    WrongRule {
        name: "defended-man-can-be-taken",
        description: "A king may capture a man that is defended.",
        group: Group::LoneKing,
        exposed_by: "queen-stalemates",
        can_arise_in: |_| true,
        rules: &mistakes::DefendedManCanBeTaken,
    },
    WrongRule {
        name: "no-captures",
        description: "No man is ever captured.",
        group: Group::LoneKing,
        exposed_by: "rook-and-opposition",
        can_arise_in: |_| true,
        rules: &mistakes::NoCaptures,
    },
    WrongRule {
        name: "every-capture-draws",
        description: "A capture ends the game in a draw, whatever is left.",
        group: Group::LoneKing,
        exposed_by: "queen-lost-rook-wins",
        can_arise_in: |_| true,
        rules: &mistakes::EveryCaptureDraws,
    },
    WrongRule {
        name: "distance-restarts-at-capture",
        description: "The distance is counted to the next capture instead of on to mate.",
        group: Group::LoneKing,
        exposed_by: "queen-lost-rook-wins",
        can_arise_in: |_| true,
        rules: &mistakes::DistanceRestartsAtCapture,
    },
    WrongRule {
        name: "moves-wrap-round-the-edge",
        description: "A man that leaves one side of the board comes back on the other.",
        group: Group::LoneKing,
        exposed_by: "knight-at-the-edge",
        can_arise_in: |_| true,
        rules: &mistakes::MovesWrapRoundTheEdge,
    },
    WrongRule {
        name: "fastest-loss",
        description: "The defender takes the fastest loss instead of the slowest.",
        group: Group::LoneKing,
        exposed_by: "longest-defence",
        can_arise_in: |_| true,
        rules: &mistakes::FastestLoss,
    },
    WrongRule {
        name: "no-dead-positions",
        description: "Bare kings, KBK and KNK are played on.",
        group: Group::LoneKing,
        exposed_by: "dead-bishop",
        can_arise_in: |_| true,
        rules: &mistakes::NoDeadPositions,
    },
    WrongRule {
        name: "two-knights-are-dead",
        description: "KNNK is drawn and over, like KNK.",
        group: Group::LoneKing,
        exposed_by: "two-knights-mate",
        can_arise_in: |_| true,
        rules: &mistakes::TwoKnightsAreDead,
    },
    WrongRule {
        name: "like-bishops-are-dead",
        description: "KBBK with both bishops on one colour is drawn and over.",
        group: Group::LoneKing,
        exposed_by: "bishop-colours",
        can_arise_in: |_| true,
        rules: &mistakes::LikeBishopsAreDead,
    },
    WrongRule {
        name: "no-en-passant",
        description: "A pawn never captures en passant, even when a FEN carries the right.",
        group: Group::General,
        exposed_by: "en-passant",
        can_arise_in: has_opposing_pawns,
        rules: &mistakes::NoEnPassant,
    },
    WrongRule {
        name: "double-step-forgets-en-passant",
        description: "A double step leaves no en passant right, though one in a FEN is honoured.",
        group: Group::General,
        exposed_by: "en-passant",
        can_arise_in: has_opposing_pawns,
        rules: &mistakes::DoubleStepForgetsEnPassant,
    },
    WrongRule {
        name: "queen-promotion-only",
        description: "A pawn always becomes a queen.",
        group: Group::General,
        exposed_by: "underpromotion",
        can_arise_in: has_pawn,
        rules: &mistakes::QueenPromotionOnly,
    },
    WrongRule {
        name: "double-step-jumps",
        description: "A pawn's double step passes over a man.",
        group: Group::General,
        exposed_by: "double-step",
        can_arise_in: has_pawn,
        rules: &mistakes::DoubleStepJumps,
    },
    WrongRule {
        name: "pins-ignored",
        description: "A pinned man may leave its line.",
        group: Group::General,
        exposed_by: "armed-defender",
        can_arise_in: |_| true,
        rules: &mistakes::PinsIgnored,
    },
];

pub(super) fn has_pawn(material: &str) -> bool {
    material.contains('P')
}

pub(super) fn has_opposing_pawns(material: &str) -> bool {
    material.split('v').all(has_pawn)
}
