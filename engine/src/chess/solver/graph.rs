//! The moves of every man but the kings, as links between blocks.
//!
//! Such a move is the same in all 4096 cells of a block, except that a king may be in the way, so
//! it is worked out once, here. All that the rounds know of chess is how kings step.
//!
//! The *nodes* of a side to move are, in this order: the blocks of the table; copies of those in
//! which that side may capture en passant; and the *exits*, the blocks of other tables that the
//! opponent's captures and promotions lead to. The first two kinds are *live*: they get solved.

use std::ops::Range;

use super::Conversion;
use super::links::{Link, Linker, Passant, passants};
use crate::chess::layout::{Executor, Index};
use crate::chess::rules::Color;

/// Live nodes whose links are built as one job and kept in one allocation.
const BATCH: usize = 64;

/// The moves of one side.
pub(super) struct Moves {
    /// This side's live nodes past the table's own.
    passants: Vec<Passant>,
    blocks: usize,
    batches: Vec<Lists<Link>>,
    /// For each node of the opponent, the nodes of this side that link to it.
    linked_from: Lists<u32>,
    /// For each conversion, the blocks of its table that are the opponent's exits, in node order.
    pub exits: Vec<Vec<usize>>,
}

impl Moves {
    /// Links the blocks of `index` for `mover`, whose captures and promotions are `conversions`.
    pub fn new(
        index: &Index,
        mover: Color,
        conversions: &[Conversion],
        executor: &Executor,
    ) -> Moves {
        let (own, replies) = (passants(index, mover), passants(index, !mover));
        let linker = Linker::new(index, mover, &replies, conversions);
        let live = index.len() + own.len();
        let mut batches = executor.workers.map((0..live).step_by(BATCH), |first| {
            let mut batch = Lists {
                starts: vec![0],
                items: Vec::with_capacity(BATCH * 32),
            };
            for node in first..live.min(first + BATCH) {
                match node.checked_sub(index.len()) {
                    None => linker.link(node, None, &mut batch.items),
                    Some(i) => linker.link(own[i].block, Some(own[i].pawn), &mut batch.items),
                }
                batch.starts.push(batch.items.len() as u32);
            }
            batch
        });
        let (exits, nodes) = keep_used_exits(&mut batches, &linker.conversion_nodes());
        let linked_from = reverse(&batches, nodes);
        Moves {
            passants: own,
            blocks: index.len(),
            batches,
            linked_from,
            exits,
        }
    }

    /// The number of this side's live nodes.
    pub fn live(&self) -> usize {
        self.blocks + self.passants.len()
    }

    /// The block of the table that has the same men as a live node.
    #[inline(always)]
    pub fn block_of(&self, node: usize) -> usize {
        node.checked_sub(self.blocks)
            .map_or(node, |i| self.passants[i].block)
    }

    /// The links of a live node: by symmetry, and the king's captures last.
    #[inline(always)]
    pub fn links(&self, node: usize) -> &[Link] {
        self.batches[node / BATCH].get(node % BATCH)
    }

    /// The live nodes with a link to the opponent's `node`.
    pub fn linked_from(&self, node: usize) -> &[u32] {
        self.linked_from.get(node)
    }
}

/// Numbered lists, end to end.
struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Lists<T> {
    #[inline(always)]
    fn get(&self, list: usize) -> &[T] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}

/// The linker numbers every block of every sub-table. This renumbers those that are linked to
/// without gaps, and returns them for each conversion, with the number of nodes that makes.
fn keep_used_exits(
    batches: &mut [Lists<Link>],
    (live, conversions): &(usize, Vec<Range<usize>>),
) -> (Vec<Vec<usize>>, usize) {
    let mut used = vec![false; conversions.last().map_or(*live, |nodes| nodes.end)];
    for link in batches.iter().flat_map(|batch| &batch.items) {
        used[link.target()] = true;
    }
    used[..*live].fill(true);
    let mut nodes = 0;
    let renumbered: Vec<u32> = (used.iter())
        .map(|&used| {
            nodes += u32::from(used);
            nodes - u32::from(used)
        })
        .collect();
    for link in batches.iter_mut().flat_map(|batch| &mut batch.items) {
        link.target = renumbered[link.target()];
    }
    let blocks =
        |nodes: &Range<usize>| (0..nodes.len()).filter(|i| used[nodes.start + i]).collect();
    (conversions.iter().map(blocks).collect(), nodes as usize)
}

/// The links the other way round, by a counting sort.
fn reverse(batches: &[Lists<Link>], targets: usize) -> Lists<u32> {
    let mut starts = vec![0; targets + 1];
    for link in batches.iter().flat_map(|batch| &batch.items) {
        starts[link.target()] += 1;
    }
    let mut total = 0;
    for start in &mut starts {
        total += *start;
        *start = total;
    }
    // Each start is now its list's end, and comes down as the list fills.
    let mut items = vec![0; total as usize];
    let lists = batches
        .iter()
        .flat_map(|batch| (1..batch.starts.len()).map(|i| batch.get(i - 1)));
    for (node, links) in (0..).zip(lists) {
        for link in links {
            starts[link.target()] -= 1;
            items[starts[link.target()] as usize] = node;
        }
    }
    Lists { starts, items }
}
