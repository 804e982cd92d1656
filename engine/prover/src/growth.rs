//! Opens the slices that play can reach with no promotion. Those behind one wait until a
//! [walk](super::walk) needs them.

use fourmen_rules::Color;

use super::exits::Exit;
use super::goal::PROVER;
use super::graph::{Graph, Id};
use super::guess::is_promising;
use super::means::{Halt, Means};
use super::policy::{Policy, adversarys_placements};
use super::slice::{Layout, Slice};

/// In the units of [`rounds`](super::rounds).
const NODE_COST: u64 = 100;

/// More would take minutes.
const VAST_BLOCKS: u64 = 20_000_000;

/// How far a growth goes.
#[derive(Clone, Copy)]
pub struct Reach {
    /// Whether it starts from the root, by a policy, and not from what a walk has found.
    pub is_planned: bool,
    pub steps: Policy,
    /// By a plan, the prover's pawns step anywhere in a slice with fewer pieces than this, which is cheap.
    /// Otherwise the growth keeps to slices of no more.
    pub pieces: usize,
}

impl Reach {
    fn allows(self, turn: Color, exit: &Exit) -> bool {
        let is_step = turn == PROVER && exit.victim.is_none();
        let is_allowed = !is_step || exit.to.is_some_and(|to| self.steps & to.bit() != 0);
        let pieces = exit.after.piece_count();
        exit.promotion.is_none()
            && match self.is_planned {
                true => is_allowed || pieces < self.pieces,
                false => is_allowed && pieces <= self.pieces,
            }
    }
}

impl Graph {
    /// Whether a node leads to too much to open at once. Then walks alone say what to solve, which is
    /// enough for a short tactic.
    pub fn is_vast(&self, id: Id) -> bool {
        let slice = self.node(id).slice;
        let slices = adversarys_placements(slice) << slice.pawns_of(PROVER).count_ones();
        slices.saturating_mul(16 + slice.blocks(self.board())) > VAST_BLOCKS
    }

    /// Opens all that `start` leads to. It gives way once the graph's work passes `until`.
    pub fn grow(&mut self, start: Id, reach: Reach, until: u64, means: &Means) -> Result<(), Halt> {
        let (visit, mut waiting, mut slices) = (self.tick(), vec![start], Vec::<Slice>::new());
        while let Some(id) = waiting.pop() {
            let node = self.node_mut(id);
            if std::mem::replace(&mut node.visited, visit) == visit || node.table.is_some() {
                continue;
            } else if reach.is_planned && !std::mem::replace(&mut node.is_planned, true) {
                self.doubt(id);
            }
            let layout = Layout::new(self.node(id).slice, self.board());
            for turn in Color::ALL {
                layout.for_each_exit(turn, &mut |exit| {
                    if reach.allows(turn, &exit) && slices.last() != Some(&exit.after) {
                        slices.push(exit.after);
                    }
                });
            }
            let (goal, known) = (self.goal, self.nodes.len());
            for slice in slices.drain(..).filter(|&it| is_promising(goal, it)) {
                let next = self.open(slice, means)?;
                // Behind a promotion, what was opened before was grown then.
                if self.link(id, next) && next as usize >= known || reach.is_planned {
                    waiting.push(next);
                }
            }
            self.work += NODE_COST;
            if (self.work / NODE_COST).is_multiple_of(64) {
                means.check()?;
            }
            if self.work > until {
                return Err(Halt::Turn);
            }
        }
        Ok(())
    }
}
