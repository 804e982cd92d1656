//! Cuts the cells of a side into ranges that advance separately.

use std::ops::Range;

use crate::layout::{CELLS, CellSet};

/// Added to every second cut. An even division could put all the cuts on the edges of blocks,
/// where they would prove nothing; this moves such a cut into the middle of a word.
const SKEW: u64 = 9 * 64 + 11;

/// Some nodes, and which cells of each. A node that a cut divides is a part by itself.
pub type Part = (Range<usize>, CellSet);

/// `count` segments that cover `nodes` nodes, in order, each in up to three parts.
pub(super) fn segments(nodes: usize, count: usize) -> impl Iterator<Item = Vec<Part>> {
    let (cells, count) = (nodes as u64 * CELLS as u64, count as u64);
    let cut = move |i: u64| cells.min(cells * i / count + i % 2 * SKEW.min(cells / count));
    (0..count).map(move |i| parts(cut(i)..cut(i + 1)))
}

fn parts(Range { start, end }: Range<u64>) -> Vec<Part> {
    const SIZE: u64 = CELLS as u64;
    let whole_start = start.next_multiple_of(SIZE).min(end);
    let whole_end = (end - end % SIZE).max(whole_start);
    let ranges = [start..whole_start, whole_start..whole_end, whole_end..end];
    let part = |cells: Range<u64>| {
        let word = |white: usize| {
            let first = cells.start - cells.start % SIZE + 64 * white as u64;
            let from =
                |cell: u64| u64::MAX.unbounded_shl(cell.saturating_sub(first).min(64) as u32);
            from(cells.start) & !from(cells.end)
        };
        let nodes = (cells.start / SIZE) as usize..cells.end.div_ceil(SIZE) as usize;
        (nodes, CellSet(std::array::from_fn(word)))
    };
    ranges
        .into_iter()
        .filter(|cells| !cells.is_empty())
        .map(part)
        .collect()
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
            let mut covered = vec![[0; 64]; nodes];
            let mut divides_a_word = false;
            for (nodes, share) in segments(nodes, count).flatten() {
                for node in nodes {
                    for (covered, word) in covered[node].iter_mut().zip(share.0) {
                        assert_eq!(*covered & word, 0);
                        *covered |= word;
                        divides_a_word |= word != 0 && word != u64::MAX;
                    }
                }
            }
            assert_eq!(covered, vec![[u64::MAX; 64]; nodes]);
            assert_eq!(divides_a_word, count > 1);
        }
    }
}
