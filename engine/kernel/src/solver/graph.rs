//! The moves of every man but the kings, as links between blocks.
//!
//! Such a move is the same in all 4096 cells of a block, except that a king may be in the way, so
//! it is worked out once, here. All that the rounds know of chess is how kings step.

use std::ops::Range;

use fourmen_rules::ByColor;

use super::exits::Exits;
use super::links::{Link, Linker, Moving};
use super::nodes::LiveNodes;
use crate::layout::{Executor, Index};

/// Live nodes whose links are built as one job and kept in one allocation.
const BATCH: usize = 64;

/// All that the rounds need to know of one side to move, and do not change.
pub(super) struct Graph {
    pub live: LiveNodes,
    pub moves: Moves,
    pub exits: Exits,
}

/// The moves of one side.
pub(super) struct Moves {
    batches: Vec<Lists<Link>>,
    /// For each live node, the opponent's node with the same men: where the king's steps lead.
    twins: Vec<u32>,
    /// For each node of the opponent two lists of reversed links: the king's captures are the second.
    linked_from: Lists<Link>,
    /// The blocks that are the opponent's exits, in node order: those of this table, and then
    /// those of each conversion.
    pub exits: Vec<Vec<usize>>,
    pub has_double_steps: bool,
}

impl Moves {
    /// Links the live nodes of the linker's side.
    pub fn new(linker: &Linker, live: &ByColor<LiveNodes>, executor: &Executor) -> Moves {
        let (own, theirs) = (&live[linker.mover], &live[!linker.mover]);
        let mut batches = executor
            .workers
            .map((0..own.len()).step_by(BATCH), |first| {
                let mut batch = Lists {
                    starts: vec![0],
                    items: Vec::with_capacity(BATCH * 32),
                };
                for node in first..own.len().min(first + BATCH) {
                    let pawn = own.passant(node).map(|passant| passant.pawn);
                    linker.link(own.block(node), Moving::Anyhow(pawn), &mut batch.items);
                    batch.starts.push(batch.items.len() as u32);
                }
                batch.items.shrink_to_fit();
                batch
            });
        let mut twins = Vec::from_iter((0..own.len()).map(|node| own.block(node) as u32));
        let links = batches.iter().flat_map(|batch| &batch.items);
        let targets = links.map(|link| link.target).chain(twins.iter().copied());
        let (numbers, exits) = number_nodes(targets, theirs, &linker.tables());
        for link in batches.iter_mut().flat_map(|batch| &mut batch.items) {
            link.target = numbers[link.target()];
        }
        (twins.iter_mut()).for_each(|twin| *twin = numbers[*twin as usize]);
        let nodes = theirs.len() + exits.iter().map(Vec::len).sum::<usize>();
        Moves {
            linked_from: reverse(linker.index, &batches, nodes),
            batches,
            twins,
            has_double_steps: own
                .blocks
                .iter()
                .any(|&block| linker.has_double_step(block)),
            exits,
        }
    }

    #[inline(always)]
    pub fn twin(&self, node: usize) -> usize {
        self.twins[node] as usize
    }

    /// The links of a live node: by symmetry, and the king's captures last.
    #[inline(always)]
    pub fn links(&self, node: usize) -> &[Link] {
        self.batches[node / BATCH].get(node % BATCH)
    }

    /// The links into the opponent's `node`, reversed: those of other men, and those of the king.
    #[inline(always)]
    pub fn linked_from(&self, node: usize) -> (&[Link], &[Link]) {
        (
            self.linked_from.get(2 * node),
            self.linked_from.get(2 * node + 1),
        )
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

/// Gives the node for each of the linker's numbers that is among the `targets`, and the blocks of
/// each of the `tables` that so become exits.
fn number_nodes(
    targets: impl Iterator<Item = u32>,
    live: &LiveNodes,
    tables: &[Range<usize>],
) -> (Vec<u32>, Vec<Vec<usize>>) {
    const UNUSED: u32 = u32::MAX;
    const EXIT: u32 = u32::MAX - 1;
    let mut numbers = vec![UNUSED; tables[tables.len() - 1].end];
    targets.for_each(|target| numbers[target as usize] = EXIT);
    let mut nodes = 0..;
    for (target, node) in live.numbers().zip(&mut nodes) {
        numbers[target] = node;
    }
    let exits = tables.iter().map(|table| {
        let numbers = &mut numbers[table.clone()];
        let blocks = Vec::from_iter((0..numbers.len()).filter(|&block| numbers[block] == EXIT));
        for (&block, node) in blocks.iter().zip(&mut nodes) {
            numbers[block] = node;
        }
        blocks
    });
    let exits = exits.collect();
    (numbers, exits)
}

/// The links the other way round, by a counting sort.
fn reverse(index: &Index, batches: &[Lists<Link>], targets: usize) -> Lists<Link> {
    let list_of = |link: &Link| 2 * link.target() + usize::from(link.is_by_king());
    let mut starts = vec![0; 2 * targets + 1];
    for link in batches.iter().flat_map(|batch| &batch.items) {
        starts[list_of(link)] += 1;
    }
    let mut total = 0;
    for start in &mut starts {
        total += *start;
        *start = total;
    }
    // Each start is now its list's end, and comes down as the list fills.
    let mut items = vec![Link::default(); total as usize];
    let lists = batches
        .iter()
        .flat_map(|batch| (1..batch.starts.len()).map(|i| batch.get(i - 1)));
    for (node, links) in lists.enumerate() {
        for link in links {
            let start = &mut starts[list_of(link)];
            *start -= 1;
            items[*start as usize] = link.reversed(index, node);
        }
    }
    Lists { starts, items }
}
