//! The catalogue of mistakes. Each overrides one method of the reference's rules.

use std::collections::BTreeSet;
use std::fmt;

use fourmen_reference::chomp::{BigRational, Correct, Player, Rules, Sides};

/// One mistake that a Chomp solver could make.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct WrongRule {
    /// A stable kebab-case name.
    pub name: &'static str,
    /// The mistake, in one line.
    pub description: &'static str,
    /// The rules to hand to [`fourmen_reference::chomp::solve_with`]. A wrong bite can reach far
    /// more sets of cells than the real game, so keep the start as small as the battery's.
    pub rules: &'static (dyn Rules + Sync),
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
        name: "bite-takes-only-its-row",
        description: "A bite removes the rest of its own row and nothing from later rows.",
        rules: &BiteTakesOnlyItsRow,
    },
    WrongRule {
        name: "quadrant-off-by-one",
        description: "A bite starts one column too far along, so its own column survives.",
        rules: &QuadrantOffByOne,
    },
    WrongRule {
        name: "harmless-poison",
        description: "The poison can be eaten like any other cell.",
        rules: &HarmlessPoison,
    },
    WrongRule {
        name: "grundy-is-largest-plus-one",
        description: "A Grundy value is one above the largest reachable value, not the least missing.",
        rules: &GrundyIsLargestPlusOne,
    },
    WrongRule {
        name: "misere-ignored",
        description: "A player with no safe bite loses in misère play too.",
        rules: &MisereIgnored,
    },
    WrongRule {
        name: "poison-stays-in-the-corner",
        description: "Bites spare the corner cell wherever the poison was moved.",
        rules: &PoisonStaysInTheCorner,
    },
    WrongRule {
        name: "poison-guards-only-its-cell",
        description: "Only a bite at the poison itself is unsafe, not every bite that removes it.",
        rules: &PoisonGuardsOnlyItsCell,
    },
    WrongRule {
        name: "poison-transposed",
        description: "A moved poison is read as column, row.",
        rules: &PoisonTransposed,
    },
    WrongRule {
        name: "third-dimension-ignored",
        description: "A bite does not look at the third coordinate.",
        rules: &ThirdDimensionIgnored,
    },
    WrongRule {
        name: "fourth-dimension-ignored",
        description: "A bite does not look at the fourth coordinate.",
        rules: &FourthDimensionIgnored,
    },
    WrongRule {
        name: "diagonal-is-left-only",
        description: "Right may not bite at the cells that both players own.",
        rules: &DiagonalIsLeftOnly,
    },
    WrongRule {
        name: "sides-swapped",
        description: "Left bites at Right's cells and Right at Left's.",
        rules: &SidesSwapped,
    },
    WrongRule {
        name: "slip-ignored",
        description: "The chosen bite is always the one played.",
        rules: &SlipIgnored,
    },
    WrongRule {
        name: "slip-avoids-the-chosen-bite",
        description: "A slip never lands on the chosen bite unless there is no other.",
        rules: &SlipAvoidsTheChosenBite,
    },
];

struct BiteTakesOnlyItsRow;

impl Rules for BiteTakesOnlyItsRow {
    fn removes(&self, bite: &[usize], cell: &[usize]) -> bool {
        let row = ..bite.len() - 1;
        bite[row] == cell[row] && Correct.removes(bite, cell)
    }
}

struct QuadrantOffByOne;

impl Rules for QuadrantOffByOne {
    fn removes(&self, bite: &[usize], cell: &[usize]) -> bool {
        bite.last() != cell.last() && Correct.removes(bite, cell)
    }
}

struct HarmlessPoison;

impl Rules for HarmlessPoison {
    fn is_safe(&self, _bite: &[usize], _poison: &[usize]) -> bool {
        true
    }
}

struct GrundyIsLargestPlusOne;

impl Rules for GrundyIsLargestPlusOne {
    fn grundy(&self, reachable: &BTreeSet<u32>) -> u32 {
        reachable.last().map_or(0, |largest| largest + 1)
    }
}

struct MisereIgnored;

impl Rules for MisereIgnored {
    fn stuck_player_wins(&self, _misere: bool) -> bool {
        false
    }
}

struct PoisonStaysInTheCorner;

impl Rules for PoisonStaysInTheCorner {
    fn is_safe(&self, bite: &[usize], poison: &[usize]) -> bool {
        Correct.is_safe(bite, &vec![1; poison.len()])
    }
}

struct PoisonGuardsOnlyItsCell;

impl Rules for PoisonGuardsOnlyItsCell {
    fn is_safe(&self, bite: &[usize], poison: &[usize]) -> bool {
        bite != poison
    }
}

struct PoisonTransposed;

impl Rules for PoisonTransposed {
    fn is_safe(&self, bite: &[usize], poison: &[usize]) -> bool {
        let transposed: Vec<usize> = poison.iter().rev().copied().collect();
        Correct.is_safe(bite, &transposed)
    }
}

struct ThirdDimensionIgnored;

impl Rules for ThirdDimensionIgnored {
    fn removes(&self, bite: &[usize], cell: &[usize]) -> bool {
        removes_ignoring_axis(2, bite, cell)
    }
}

struct FourthDimensionIgnored;

impl Rules for FourthDimensionIgnored {
    fn removes(&self, bite: &[usize], cell: &[usize]) -> bool {
        removes_ignoring_axis(3, bite, cell)
    }
}

struct DiagonalIsLeftOnly;

impl Rules for DiagonalIsLeftOnly {
    fn may_bite(&self, sides: &Sides, player: Player, bite: &[usize]) -> bool {
        let taken_by_left = player == Player::Right && Correct.may_bite(sides, Player::Left, bite);
        !taken_by_left && Correct.may_bite(sides, player, bite)
    }
}

struct SidesSwapped;

impl Rules for SidesSwapped {
    fn may_bite(&self, sides: &Sides, player: Player, bite: &[usize]) -> bool {
        let opponent = match player {
            Player::Left => Player::Right,
            Player::Right => Player::Left,
        };
        Correct.may_bite(sides, opponent, bite)
    }
}

struct SlipIgnored;

impl Rules for SlipIgnored {
    fn chance_after_slip(
        &self,
        chosen: &BigRational,
        _total: &BigRational,
        _count: usize,
    ) -> BigRational {
        chosen.clone()
    }
}

struct SlipAvoidsTheChosenBite;

impl Rules for SlipAvoidsTheChosenBite {
    fn chance_after_slip(
        &self,
        chosen: &BigRational,
        total: &BigRational,
        count: usize,
    ) -> BigRational {
        if count == 1 {
            return chosen.clone();
        }
        Correct.chance_after_slip(chosen, &(total - chosen), count - 1)
    }
}

fn removes_ignoring_axis(axis: usize, bite: &[usize], cell: &[usize]) -> bool {
    let mut widened = bite.to_vec();
    if let Some(coordinate) = widened.get_mut(axis) {
        *coordinate = 1;
    }
    Correct.removes(&widened, cell)
}
