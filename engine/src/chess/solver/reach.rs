//! The kernel: in which cells of a block does some move lead into a set of positions?

use super::links::Link;
use crate::chess::attacks::king_ring;
use crate::chess::block::Grid;
use crate::chess::symmetry::Symmetry;
use crate::chess::{Board, Color};

/// A set of positions with the opponent of `mover` to move.
#[derive(Clone, Copy)]
pub(super) struct Goal<'a> {
    pub board: Board,
    pub mover: Color,
    /// By node.
    pub cells: &'a [Grid],
    /// By node: whether it has any. Where it has none, `cells` may be out of date.
    pub present: &'a [bool],
}

impl Goal<'_> {
    /// Where the king steps or captures into the goal. `block` is the mover's.
    #[inline(always)]
    pub fn reached_by_king(&self, block: usize, links: &[Link], read: &mut u64) -> Grid {
        let mut reached = Grid::EMPTY;
        if self.present[block] {
            reached = self.cells[block].king_steps(self.mover);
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

    /// Where another man moves into the goal. Cells that are invalid may be included.
    #[inline(always)]
    pub fn reached_by_men(&self, mut links: &[Link], read: &mut u64) -> Grid {
        // Mirroring is dear and distributes over union, so the links of one symmetry are united
        // first, and all that need the diagonal reflection share one.
        let (mut straight, mut diagonal) = (Grid::EMPTY, None);
        while let Some(&Link {
            symmetry,
            by_king: false,
            ..
        }) = links.first()
        {
            let before = *read;
            let mut reached = Grid::EMPTY;
            while let [link, rest @ ..] = links
                && (link.symmetry, link.by_king) == (symmetry, false)
            {
                if self.present[link.target()] {
                    reached.add_unblocked(&self.cells[link.target()], link.path());
                    *read += 1;
                }
                links = rest;
            }
            if *read > before {
                reached.unmirror(self.board, symmetry);
                if symmetry.has(Symmetry::DIAGONAL) {
                    *diagonal.get_or_insert(Grid::EMPTY) |= reached;
                } else {
                    straight |= reached;
                }
            }
        }
        if let Some(diagonal) = &diagonal {
            straight |= diagonal.transposed();
        }
        straight
    }

    #[inline(always)]
    pub fn reached_by_king_capture(&self, link: Link) -> Grid {
        let back = link.symmetry.inverse();
        let other_king = self.cells[link.target()].with_king_on(self.mover, link.to);
        let other_king = back.apply_to_set(self.board, other_king);
        let own_king = king_ring(back.apply(self.board, link.to));
        match self.mover {
            Color::White => Grid::product(own_king, other_king),
            Color::Black => Grid::product(other_king, own_king),
        }
    }
}
