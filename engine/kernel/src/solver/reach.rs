//! The kernel: in which cells of a block does some move lead into a set of positions?

use fourmen_machine::simd::Lanes;
use fourmen_rules::{Board, Color, king_ring};

use super::links::Link;
use crate::layout::{CellSet, Union, VectorSet};

/// A set of positions with the opponent of `mover` to move.
///
/// Its methods may also return cells that are invalid. They add the sets they read to `read`.
#[derive(Clone, Copy)]
pub(super) struct Goal<'a> {
    pub board: Board,
    pub mover: Color,
    /// Whether any link may be a pawn's double step.
    pub with_double_steps: bool,
    /// By node.
    pub cells: &'a [CellSet],
    /// By node: whether it has any. Where it has none, `cells` may be out of date.
    pub present: &'a [bool],
}

impl Goal<'_> {
    /// Where the king steps into the goal at the `twin` node, or captures into it.
    #[inline(always)]
    pub fn reached_by_king<V: Lanes>(
        &self,
        twin: usize,
        links: &[Link],
        read: &mut u64,
    ) -> VectorSet<V> {
        let mut reached = VectorSet::empty();
        if self.present[twin] {
            reached = self.cells[twin].load().king_steps(self.mover);
            *read += 1;
        }
        for &link in links.iter().rev().take_while(|link| link.is_by_king()) {
            if self.present[link.target()] {
                reached |= self.reached_by_king_capture(link);
                *read += 1;
            }
        }
        reached
    }

    /// Where another man moves into the goal.
    ///
    /// Mostly only the mover's own king can be in its way. If the other stood in a slider's way it
    /// would be in check, which makes the cell invalid. That does not hold for a pawn's double step.
    #[inline(always)]
    pub fn reached_by_men<V: Lanes>(&self, links: &[Link], read: &mut u64) -> VectorSet<V> {
        match self.mover {
            _ if self.with_double_steps => self.reached_past::<V, true, true>(links, read),
            Color::White => self.reached_past::<V, true, false>(links, read),
            Color::Black => self.reached_past::<V, false, true>(links, read),
        }
    }

    /// The same, where the `WHITE` king, the `BLACK` one or both may be in the way.
    #[inline(always)]
    fn reached_past<V: Lanes, const WHITE: bool, const BLACK: bool>(
        &self,
        mut links: &[Link],
        read: &mut u64,
    ) -> VectorSet<V> {
        let nodes = self.cells.len().min(self.present.len());
        let (cells, present) = (&self.cells[..nodes], &self.present[..nodes]);
        let (mut all, mut union) = (VectorSet::empty(), Union::<V, WHITE, BLACK>::empty());
        // Mirroring distributes over union, so the links of one symmetry are mirrored together.
        while let Some(&first) = links.first().filter(|link| !link.is_by_king()) {
            while union.has_room()
                && let [link, rest @ ..] = links
                && link.is_like(first)
            {
                links = rest;
                union.add_if(present[link.target()], &cells[link.target()], !link.path());
            }
            if union.count() > 0 {
                *read += union.count() as u64;
                all |= union.take().preimage(self.board, first.symmetry());
            }
        }
        all
    }

    #[inline(always)]
    pub fn reached_by_king_capture<V: Lanes>(&self, link: Link) -> VectorSet<V> {
        let back = link.symmetry().inverse();
        let other_king =
            VectorSet::<V>::with_king_on(&self.cells[link.target()], self.mover, link.to());
        let other_king = back.apply_to_set(self.board, other_king);
        let own_king = king_ring(back.apply(self.board, link.to()));
        match self.mover {
            Color::White => VectorSet::product(own_king, other_king),
            Color::Black => VectorSet::product(other_king, own_king),
        }
    }
}
