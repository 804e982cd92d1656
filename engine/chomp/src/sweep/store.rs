//! The P-positions found so far, at two bytes each.

use std::ops::Range;

/// The ranks that one `u16` offset can tell apart.
pub const PAGE: usize = 1 << 16;
/// What a chunk costs beyond its entries, its place in the schedule and the allocator included.
pub const CHUNK_BYTES: u128 = 96;

/// All chunks, in order of rank.
pub struct Store {
    pub chunks: Vec<Chunk>,
}

/// The P-positions that share their top rows.
#[derive(Default)]
pub struct Chunk {
    /// The rank in the bar from which this chunk's own ranks count.
    pub first: u64,
    /// Each rank modulo [`PAGE`], in ascending order of rank.
    offsets: Box<[u16]>,
    /// Where in `offsets` each page ends. Empty pages at the end are left out.
    page_ends: Box<[u32]>,
}

impl Store {
    pub fn count(&self) -> u64 {
        (self.chunks.iter().map(|chunk| chunk.offsets.len() as u64)).sum()
    }

    /// The ranks in `range` of P-positions, ascending.
    pub fn ranks(&self, range: Range<u64>) -> impl Iterator<Item = u64> + '_ {
        let Range { start, end } = range;
        let from = self.chunks.partition_point(|chunk| chunk.first <= start) - 1;
        (self.chunks[from..].iter())
            .take_while(move |chunk| chunk.first < end)
            .flat_map(move |chunk| chunk.ranks(start.max(chunk.first)..end))
    }
}

impl Chunk {
    /// `ranks` ascend and count from `first`.
    pub fn new(first: u64, ranks: &[usize]) -> Self {
        let pages = ranks.last().map_or(0, |&last| last / PAGE + 1);
        let page_end = |page| ranks.partition_point(|&rank| rank / PAGE <= page) as u32;
        Self {
            first,
            offsets: ranks.iter().map(|&rank| rank as u16).collect(),
            page_ends: (0..pages).map(page_end).collect(),
        }
    }

    pub fn page_count(&self) -> usize {
        self.page_ends.len()
    }

    /// The offsets in one of the first [`page_count`](Self::page_count) pages.
    pub fn page(&self, page: usize) -> &[u16] {
        let start = page.checked_sub(1).map_or(0, |last| self.page_ends[last]);
        &self.offsets[start as usize..self.page_ends[page] as usize]
    }

    fn ranks(&self, range: Range<u64>) -> impl Iterator<Item = u64> + '_ {
        let page_of = |rank: u64| ((rank - self.first) / PAGE as u64).min(self.page_count() as u64);
        let pages = page_of(range.start)..page_of(range.end + PAGE as u64 - 1);
        pages.flat_map(move |page| {
            let offsets = self.page(page as usize);
            let rank = move |&offset: &u16| self.first + page * PAGE as u64 + u64::from(offset);
            let before = |end| offsets.partition_point(|offset| rank(offset) < end);
            offsets[before(range.start)..before(range.end)]
                .iter()
                .map(rank)
        })
    }
}
