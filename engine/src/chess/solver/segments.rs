//! Cuts the cells of a side into ranges that advance separately.

use std::ops::Range;

use crate::chess::block::{CELLS, Grid};

/// Added to every second cut. An even division could put all the cuts on the edges of blocks,
/// where they would prove nothing; this moves such a cut into the middle of a word.
const SKEW: u64 = 9 * 64 + 11;

/// A range of cells.
pub(super) struct Segment {
    /// The nodes that lie in it whole.
    pub whole: Range<usize>,
    /// The nodes that a cut divides, each with the cells that belong to this segment.
    pub shares: Vec<(usize, Grid)>,
}

/// `count` segments that cover `nodes` nodes, in order.
pub(super) fn segments(nodes: usize, count: usize) -> impl Iterator<Item = Segment> {
    let (cells, count) = (nodes as u64 * CELLS as u64, count as u64);
    let cut = move |i: u64| cells.min(cells * i / count + i % 2 * SKEW.min(cells / count));
    (0..count).map(move |i| Segment::new(cut(i)..cut(i + 1)))
}

impl Segment {
    fn new(cells: Range<u64>) -> Segment {
        let size = CELLS as u64;
        let whole = cells.start.div_ceil(size) as usize..(cells.end / size) as usize;
        let touched = (cells.start / size) as usize..cells.end.div_ceil(size) as usize;
        let mut ends = vec![touched.start, touched.end.saturating_sub(1)];
        ends.dedup();
        ends.retain(|node| touched.contains(node) && !whole.contains(node));
        let share = |node: usize| {
            let first = node as u64 * size;
            (
                node,
                cells_below(cells.end - first) & !cells_below(cells.start.saturating_sub(first)),
            )
        };
        Segment {
            shares: ends.into_iter().map(share).collect(),
            whole,
        }
    }
}

fn cells_below(end: u64) -> Grid {
    Grid::from_fn(|word| {
        !u64::MAX.unbounded_shl(end.saturating_sub(64 * word as u64).min(64) as u32)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_is_in_one_segment_and_some_cut_divides_a_word() {
        for (nodes, count) in [
            (1, 1),
            (1, 2),
            (1, 4096),
            (3, 7),
            (16, 2),
            (16, 8),
            (280, 8),
        ] {
            let mut covered = vec![Grid::EMPTY; nodes];
            let mut divides_a_word = false;
            for Segment { whole, shares } in segments(nodes, count) {
                for (node, share) in whole.map(|node| (node, !Grid::EMPTY)).chain(shares) {
                    assert!((covered[node] & share).is_empty());
                    covered[node] |= share;
                    divides_a_word |= share.0.iter().any(|&word| word != 0 && word != u64::MAX);
                }
            }
            assert!(covered.into_iter().all(|cells| (!cells).is_empty()));
            assert_eq!(divides_a_word, count > 1);
        }
    }
}
