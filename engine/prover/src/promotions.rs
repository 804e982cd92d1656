//! The positions after a promotion, read from Syzygy's files in place of being solved.
//!
//! To read a position costs about as much as to solve fifty, so other exits are better solved. But a promotion
//! reaches only the part of its slice with the new piece on one square and one side to move, and its slices are
//! the large ones. One with no pawn left is still solved: nothing large lies behind it, and it serves many nodes.

use fourmen_kernel::layout::CellSet;
use fourmen_machine::simd::Portable;
use fourmen_rules::{Board, ByColor, Color, Error, Position, Rule, Wdl};

use super::castling::may_castle;
use super::goal::{Goal, PROVER};
use super::graph::{Graph, Id, Promotion};
use super::means::{Halt, Means};
use super::rows::Rows;
use super::sets::Sets;
use super::slice::{Layout, Slice, Squares};
use super::values::Values;

/// The units of work for a block that is read.
const BLOCK_COST: u64 = 40_000;

/// The blocks of one job for a thread.
const JOB: usize = 16;

impl Graph {
    /// Reads what the promotions of a node lead to in the slice `to`, and says whether it could.
    pub fn read_promotions(&mut self, from: Id, to: Slice, means: &Means) -> Result<bool, Halt> {
        let has_rule =
            self.rule.is_none_or(|it| it >= Rule::FIFTY_MOVES) && self.avoided.is_empty();
        if !has_rule
            || to.all_pawns() == 0
            || self.board() != Board::STANDARD
            || may_castle(to, &self.rights)
            || !means.results.has(to.material())
            || self.table_for(to, means)?.is_some()
        {
            return Ok(false);
        }
        let (before, layout) = (
            Layout::new(self.node(from).slice, self.board()),
            Layout::new(to, self.board()),
        );
        let (mut promotions, mut turn) = (Vec::new(), PROVER);
        for mover in Color::ALL {
            before.for_each_exit(mover, &mut |exit| {
                if let Some(promotion) = exit.promotion.zip(exit.to).filter(|_| exit.after == to) {
                    turn = !mover;
                    promotions.push(promotion);
                }
            });
        }
        if promotions.is_empty() {
            return Ok(false);
        } else if self.node(from).promotion(to).is_some() {
            return Ok(true);
        }
        let is_new =
            |it: &Squares, axis: usize| promotions.contains(&(layout.kinds[axis], it[axis]));
        let rows = Rows::new(&layout, turn);
        let reached = Vec::from_iter(
            rows.placements()
                .filter(|it| (0..layout.axes).any(|axis| is_new(it, axis))),
        );
        let (mut for_now, mut room) = (self.ledger.room(), self.ledger.room());
        let mut all = for_now.empty_sets(layout.blocks(), means)?;
        let read = |placements: &[Squares]| {
            means.check()?;
            let block = |it| {
                Ok((
                    layout.block(turn, it),
                    self.welcome_cells(&layout, turn, it, means)?,
                ))
            };
            placements
                .iter()
                .map(block)
                .collect::<Result<Vec<_>, Halt>>()
        };
        for blocks in means.executor.workers.map(reached.chunks(JOB), read) {
            (blocks?.into_iter()).for_each(|(block, cells)| all[block] = cells);
        }
        let sets = ByColor::try_from_fn(|side| match side == turn {
            true => Sets::new(&layout, turn, &all, &mut room, means),
            false => Ok(Sets::none()),
        })?;
        let values = Values {
            sets,
            castlings: Default::default(),
            _room: room,
        };
        let name = self.tick();
        self.node_mut(from)
            .promotions
            .push(Promotion { to, values, name });
        self.doubt(from);
        self.link_count += 1;
        self.work += reached.len() as u64 * BLOCK_COST;
        Ok(true)
    }

    fn welcome_cells(
        &self,
        layout: &Layout,
        turn: Color,
        squares: &Squares,
        means: &Means,
    ) -> Result<CellSet, Error> {
        let (mut welcome, mut last) = (CellSet::EMPTY, None::<Position>);
        for kings in layout.valid::<Portable>(turn, squares).store().cells() {
            let position = last.map_or_else(
                || layout.position(turn, squares, kings),
                |it| Some(it.with_kings(kings)),
            );
            let position = last.insert(position.expect("the cell is valid"));
            if self.is_good_in_syzygy(position, means)? != (turn == PROVER) {
                welcome.0[kings[0].index()] |= kings[1].bit();
            }
        }
        Ok(welcome)
    }

    /// Whether the files have a position as good for the prover. Under a longer rule a cursed win may come in
    /// time, so that goes against the prover.
    pub fn is_good_in_syzygy(&self, position: &Position, means: &Means) -> Result<bool, Error> {
        let [enough, too_good] = match (self.goal, self.rule) {
            (Goal::Win, Some(_)) => [Wdl::Win, Wdl::BlessedLoss],
            (Goal::Win, None) => [Wdl::CursedWin, Wdl::Draw],
            (Goal::Hold, Some(Rule::FIFTY_MOVES)) => [Wdl::BlessedLoss, Wdl::Win],
            (Goal::Hold, _) => [Wdl::Draw, Wdl::CursedWin],
        };
        match position.turn() == PROVER {
            true => means.results.reaches(position, enough),
            false => means.results.reaches(position, too_good).map(|it| !it),
        }
    }
}
