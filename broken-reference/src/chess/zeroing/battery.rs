//! Tiny tables under short rules, chosen so that the rule bites in every way it can.

use std::sync::Arc;

use fourmen_reference::chess::Error;
use fourmen_reference::chess::zeroing::{Solver, Table};

/// One table of the battery.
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
    /// The length of the rule.
    pub rule_plies: u16,
    /// How the rule bites here, in one line.
    pub why: &'static str,
}

impl Row {
    /// This row's table under the solver's rules.
    ///
    /// # Panics
    ///
    /// If the solver's rule is not `rule_plies` long: its table would pass for a wrong answer.
    pub fn solve(&self, solver: &mut Solver) -> Result<Arc<Table>, Error> {
        let (name, plies) = (self.name, self.rule_plies);
        assert_eq!(
            solver.rule_plies(),
            plies,
            "{name} needs a solver for {plies} plies"
        );
        solver.solve(self.material, self.width, self.height)
    }
}

/// Every row, the expensive one last. No two have the same fingerprint.
pub static BATTERY: &[Row] = &[
    Row {
        name: "long-quiet-run",
        material: "KBNvK",
        width: 4,
        height: 3,
        rule_plies: 5,
        why: "No zeroing move wins, so every mate in more than five plies is cursed.",
    },
    Row {
        name: "capture-into-cursed-win",
        material: "KRvKN",
        width: 4,
        height: 3,
        rule_plies: 4,
        why: "Taking the knight in time is not enough if the rook then mates too slowly.",
    },
    Row {
        name: "forced-capture",
        material: "KQRvK",
        width: 3,
        height: 4,
        rule_plies: 5,
        why: "A king that must take a man loses in one ply, or is blessed by what follows.",
    },
    Row {
        name: "mate-on-the-last-ply",
        material: "KPvK",
        width: 4,
        height: 4,
        rule_plies: 4,
        why: "A promotion wins if mate follows on the very last ply, and is cursed after it.",
    },
    Row {
        name: "pawn-into-cursed-win",
        material: "KPvK",
        width: 3,
        height: 8,
        rule_plies: 6,
        why: "Single steps, double steps and promotions carry a curse back down the file.",
    },
    Row {
        name: "black-wins",
        material: "KBvKR",
        width: 3,
        height: 4,
        rule_plies: 6,
        why: "The curse falls on Black as it does on White.",
    },
    Row {
        name: "forced-pawn-move",
        material: "KRvKP",
        width: 3,
        height: 4,
        rule_plies: 3,
        why: "The loser has to push or promote a pawn, and either side can win.",
    },
    Row {
        name: "five-men",
        material: "KRPvKR",
        width: 3,
        height: 3,
        rule_plies: 4,
        why: "A curse passes back through several changes of material.",
    },
    Row {
        name: "en-passant",
        material: "KPvKP",
        width: 3,
        height: 8,
        rule_plies: 10,
        why: "A double step can be answered en passant, and both moves reset the clock.",
    },
];
