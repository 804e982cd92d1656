//! The kernel: in which cells of a block does some move lead into a set of positions?

use super::links::Link;
use crate::chess::layout::{CellSet, VectorSet};
use crate::chess::rules::{Board, Color, king_ring};
use crate::simd::Lanes;

/// A set of positions with the opponent of `mover` to move.
///
/// Its methods may also return cells that are invalid. They add the sets they read to `read`.
#[derive(Clone, Copy)]
pub(super) struct Goal<'a> {
    pub board: Board,
    pub mover: Color,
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
        for &link in links.iter().rev().take_while(|link| link.by_king) {
            if self.present[link.target()] {
                reached |= self.reached_by_king_capture(link);
                *read += 1;
            }
        }
        reached
    }

    /// Where another man moves into the goal.
    #[inline(always)]
    pub fn reached_by_men<V: Lanes>(&self, links: &[Link], read: &mut u64) -> VectorSet<V> {
        let mut all = VectorSet::empty();
        for links in links.chunks(u32::BITS as usize) {
            let mut left = self.worth_following(links);
            *read += u64::from(left.count_ones());
            // Mirroring distributes over union, so the links of one symmetry are mirrored together.
            while let Some(&Link { symmetry, .. }) = links.get(left.trailing_zeros() as usize) {
                let mut reached = VectorSet::empty();
                while let Some(link) = links.get(left.trailing_zeros() as usize)
                    && link.symmetry == symmetry
                {
                    let clear = !link.path();
                    reached |= self.cells[link.target()].load() & VectorSet::product(clear, clear);
                    left &= left - 1;
                }
                all |= reached.preimage(self.board, symmetry);
            }
        }
        all
    }

    /// A bit for each link by which another man reaches a node with cells. A branch for each link
    /// would be mispredicted too often.
    #[inline(always)]
    fn worth_following(&self, links: &[Link]) -> u32 {
        let is_worth = |link: &Link| self.present[link.target()] & !link.by_king;
        links
            .iter()
            .rfold(0, |bits, link| bits * 2 + u32::from(is_worth(link)))
    }

    #[inline(always)]
    pub fn reached_by_king_capture<V: Lanes>(&self, link: Link) -> VectorSet<V> {
        let back = link.symmetry.inverse();
        let other_king =
            VectorSet::<V>::with_king_on(&self.cells[link.target()], self.mover, link.to);
        let other_king = back.apply_to_set(self.board, other_king);
        let own_king = king_ring(back.apply(self.board, link.to));
        match self.mover {
            Color::White => VectorSet::product(own_king, other_king),
            Color::Black => VectorSet::product(other_king, own_king),
        }
    }
}
