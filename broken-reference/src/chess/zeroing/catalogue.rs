//! The wrong readings of the fifty-move rule, by name.

use std::fmt;

use fourmen_reference::chess::Error;
use fourmen_reference::chess::zeroing::{Rules, Solver};

use super::{BATTERY, Row, mistakes};
use crate::chess::catalogue::{has_opposing_pawns, has_pawn};

/// One mistake that a solver of the distance to zeroing might make.
#[derive(Clone, Copy)]
pub struct WrongRule {
    /// A stable kebab-case name.
    pub name: &'static str,
    /// The mistake, in one line.
    pub description: &'static str,
    exposed_by: &'static str,
    /// False only for materials, written as `KPvKP`, whose tables the mistake leaves as they are.
    can_change: fn(&str) -> bool,
    rules: &'static dyn Rules,
}

impl WrongRule {
    /// Looks a wrong rule up by its name.
    pub fn named(name: &str) -> Option<&'static WrongRule> {
        WRONG_RULES.iter().find(|wrong| wrong.name == name)
    }

    /// The fifty-move rule with this mistake and no other.
    pub fn rules(&self) -> &'static dyn Rules {
        self.rules
    }

    /// A reference solver for a rule of 2 to 250 plies that makes this mistake and no other.
    pub fn solver(&self, rule_plies: u16) -> Result<Solver, Error> {
        Solver::with_rules(rule_plies, self.rules)
    }

    /// Like [`WrongRule::solver`], with a correct solver's rule length and those of its tables
    /// that this mistake cannot touch. For `en-passant-ignored` that is every sub-table of KPvKP.
    pub fn solver_reusing(&self, correct: &Solver) -> Solver {
        correct.fork(self.rules, |material| !(self.can_change)(material))
    }

    /// A row of the battery whose fingerprint this mistake changes.
    pub fn exposed_by(&self) -> &'static Row {
        let row = BATTERY.iter().find(|row| row.name == self.exposed_by);
        row.expect("each wrong rule names a row of the battery")
    }
}

/// Its name.
impl fmt::Display for WrongRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// Every wrong rule.
pub static WRONG_RULES: &[WrongRule] = &[
    WrongRule {
        name: "pawn-move-does-not-zero",
        description: "Only captures reset the clock.",
        exposed_by: "pawn-into-cursed-win",
        can_change: has_pawn,
        rules: &mistakes::PawnMoveDoesNotZero,
    },
    WrongRule {
        name: "capture-does-not-zero",
        description: "Only pawn moves reset the clock.",
        exposed_by: "capture-into-cursed-win",
        can_change: can_be_won_after_a_capture,
        rules: &mistakes::CaptureDoesNotZero,
    },
    WrongRule {
        name: "limit-one-short",
        description: "The rule draws the game one ply early.",
        exposed_by: "capture-into-cursed-win",
        can_change: |_| true,
        rules: &mistakes::LimitOffBy(-1),
    },
    WrongRule {
        name: "limit-one-long",
        description: "The rule draws the game one ply late.",
        exposed_by: "capture-into-cursed-win",
        can_change: |_| true,
        rules: &mistakes::LimitOffBy(1),
    },
    WrongRule {
        name: "last-ply-mate-does-not-count",
        description: "A mate on the rule's last ply is a draw, though a zeroing move there is in time.",
        exposed_by: "mate-on-the-last-ply",
        can_change: |_| true,
        rules: &mistakes::LastPlyMateDoesNotCount,
    },
    WrongRule {
        name: "capture-into-cursed-win-wins",
        description: "A capture costs one ply even if the win behind it is cursed.",
        exposed_by: "capture-into-cursed-win",
        can_change: can_be_won_after_a_capture,
        rules: &mistakes::CaptureIntoCursedWinWins,
    },
    WrongRule {
        name: "forced-zeroing-valued-as-quiet",
        description: "When a loser has only captures and pawn moves, the distance runs on through them.",
        exposed_by: "forced-capture",
        can_change: can_be_won_after_a_capture,
        rules: &mistakes::ForcedZeroingValuedAsQuiet,
    },
    WrongRule {
        name: "en-passant-ignored",
        description: "A pawn never captures en passant.",
        exposed_by: "en-passant",
        can_change: has_opposing_pawns,
        rules: &mistakes::EnPassantIgnored,
    },
];

/// With three men every capture draws, and the loser has no pawn to move.
fn can_be_won_after_a_capture(material: &str) -> bool {
    material.len() > "KQvK".len()
}
