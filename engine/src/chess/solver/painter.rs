//! Writes a round's distance into the table.

use crate::chess::layout::{Block, CellSet, VectorSet};
use crate::chess::rules::squares_of;
use crate::simd::{Lanes, prefetch};

/// Paints one node behind the round. The table is far larger than any cache, and this way a node's
/// lines arrive while the next is worked out.
pub(super) struct Painter {
    code: u8,
    waiting: Option<(usize, CellSet)>,
}

impl Painter {
    pub fn new(code: u8) -> Painter {
        Painter {
            code,
            waiting: None,
        }
    }

    #[inline(always)]
    pub fn paint_soon<V: Lanes>(&mut self, codes: &mut [Block], node: usize, cells: VectorSet<V>) {
        self.finish::<V>(codes);
        for white in squares_of(cells.white_kings()) {
            prefetch(&codes[node].0[white.index()]);
        }
        self.waiting = Some((node, cells.store()));
    }

    #[inline(always)]
    pub fn finish<V: Lanes>(&mut self, codes: &mut [Block]) {
        if let Some((node, cells)) = &self.waiting {
            codes[*node].paint::<V>(cells.load(), self.code);
        }
        self.waiting = None;
    }
}
