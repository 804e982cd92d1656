//! The kernel: in which cells of a block does some move lead into a set of positions?

use std::hint::select_unpredictable;

use fourmen_machine::simd::{Kernel, Lanes};
use fourmen_rules::{Board, Color, king_ring};

use super::links::Link;
use crate::layout::{CellSet, VectorSet};

/// The most links that are followed together.
const LINKS_AT_ONCE: usize = 16;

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
        let (mut all, mut group) = (VectorSet::empty(), [(&CellSet::EMPTY, 0); LINKS_AT_ONCE]);
        // Mirroring distributes over union, so the links of one symmetry are mirrored together.
        while let Some(&first) = links.first().filter(|link| !link.is_by_king()) {
            let (mut some, mut count) = (VectorSet::<V>::empty(), 0);
            // Where the registers hold less than a set, it pays to list the sets first.
            let is_listed = V::KERNEL != Kernel::Avx512;
            while (count < LINKS_AT_ONCE || !is_listed)
                && let [link, rest @ ..] = links
                && link.is_like(first)
            {
                links = rest;
                // A branch on whether the target has cells would be mispredicted too often.
                let (set, is_present) = (&cells[link.target()], present[link.target()]);
                if is_listed {
                    group[count] = (set, !link.path());
                } else {
                    let set = select_unpredictable(is_present, set, &CellSet::EMPTY);
                    some.add_within::<WHITE, BLACK>(set, !link.path());
                }
                count += usize::from(is_present);
            }
            if is_listed {
                if count == 0 {
                    continue;
                }
                some = VectorSet::union_within::<WHITE, BLACK>(&group[..count]);
            }
            all |= some.preimage(self.board, first.symmetry());
            *read += count as u64;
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
