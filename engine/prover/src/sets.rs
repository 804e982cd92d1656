//! The cell sets of a solved slice, packed. Memory ends a search sooner than time would.
//!
//! Most words of a block, one for each square of the white king, hold none of their legal cells, or all,
//! or the same ones as most others. Only the rest are kept.

use fourmen_kernel::layout::{Address, CellSet, Pages, VectorSet, rounded_to_pages};
use fourmen_machine::simd::{Lanes, Task};
use fourmen_rules::{Color, squares_of};

use super::means::{Halt, Means, Room};
use super::rows::Rows;
use super::slice::Layout;

/// From here on the huge pages' speed is worth their rounding.
const LARGE_WORDS: usize = 1 << 21;

/// The white king's squares whose words decide on the usual one. They are far apart, so that the men
/// seldom disturb two.
const SAMPLES: [usize; 3] = [0, 31, 58];

/// The rows of a job for one thread.
const JOB_ROWS: usize = 256;

/// The usual word, and the white king's squares that have it, that have all, and that have their own.
type Head = [u64; 4];

/// A cell set for each block of one side to move.
pub struct Sets {
    /// Of each block and of the end. An empty set has no words, and any other a [`Head`] and its own words.
    starts: Box<[u32]>,
    words: Pages<u64>,
}

/// Finds the head of each block that is not empty, in the rows from a first one on.
struct Packing<'a> {
    layout: &'a Layout,
    turn: Color,
    rows: Rows,
    all: &'a [CellSet],
}

impl Sets {
    pub fn new(
        layout: &Layout,
        turn: Color,
        all: &[CellSet],
        room: &mut Room,
        means: &Means,
    ) -> Result<Sets, Halt> {
        let rows = Rows::new(layout, turn);
        let jobs = (0..rows.all.len()).step_by(JOB_ROWS);
        let packing = Packing {
            layout,
            turn,
            rows,
            all,
        };
        let heads = means.executor.map(&packing, jobs);
        let (mut starts, mut count) = (Vec::with_capacity(all.len() + 1), 0);
        for (block, head) in heads.iter().flatten() {
            starts.resize(block + 1, count as u32);
            count += words_of(head);
        }
        starts.resize(all.len() + 1, count as u32);
        let bytes = (count * size_of::<u64>()) as u64;
        let is_large = count >= LARGE_WORDS;
        room.take(
            if is_large {
                rounded_to_pages(bytes)
            } else {
                bytes
            } + 4 * all.len() as u64
                + 128,
            means,
        )?;
        let mut words = if is_large {
            Pages::zeroed(count)
        } else {
            Pages::tight(count)
        }?;
        let mut rest = &mut *words;
        let jobs = heads.iter().map(|heads| {
            let count = heads.iter().map(|(_, head)| words_of(head)).sum();
            (heads, rest.split_off_mut(..count).unwrap_or_default())
        });
        means.executor.workers.map(jobs, |(heads, free)| {
            let mut free = free.iter_mut();
            for &(block, head) in heads {
                let own = squares_of(head[3]).map(|it| all[block].0[it.index()]);
                (head.into_iter().chain(own).zip(&mut free)).for_each(|(word, free)| *free = word);
            }
        });
        Ok(Sets {
            starts: starts.into(),
            words,
        })
    }

    /// For a side to move that is never asked about.
    pub fn none() -> Sets {
        Sets {
            starts: Box::default(),
            words: Pages::default(),
        }
    }

    /// Unless the set is empty.
    #[inline(always)]
    pub fn get(&self, block: usize) -> Option<Packed<'_>> {
        let (head, own) = self.words[self.starts[block] as usize..self.starts[block + 1] as usize]
            .split_first_chunk()?;
        Some(Packed { head, own })
    }

    /// Of a legal position.
    pub fn holds(&self, cell: Address) -> bool {
        let [white, black] = cell.kings.map(|it| it.bit());
        self.get(cell.block).is_some_and(
            |Packed {
                 head: &[usual, with_usual, with_all, with_own],
                 own,
             }| {
                let word = match () {
                    _ if with_own & white != 0 => {
                        own[(with_own & (white - 1)).count_ones() as usize]
                    }
                    _ if with_usual & white != 0 => usual,
                    _ => u64::from(with_all & white != 0) * black,
                };
                word & black != 0
            },
        )
    }
}

fn words_of(head: &Head) -> usize {
    head.len() + head[3].count_ones() as usize
}

impl PartialEq for Sets {
    fn eq(&self, other: &Sets) -> bool {
        self.starts == other.starts && *self.words == *other.words
    }
}

pub struct Packed<'a> {
    head: &'a Head,
    own: &'a [u64],
}

impl Packed<'_> {
    #[inline(always)]
    pub fn unpack<V: Lanes>(self, valid: VectorSet<V>) -> VectorSet<V> {
        let &[usual, with_usual, with_all, with_own] = self.head;
        let mut own = CellSet::EMPTY;
        for (square, &word) in squares_of(with_own).zip(self.own) {
            own.0[square.index()] = word;
        }
        valid & (VectorSet::product(with_usual, usual) | VectorSet::product(with_all, u64::MAX))
            | own.load()
    }
}

impl Task<usize> for Packing<'_> {
    type Output = Vec<(usize, Head)>;

    #[inline(always)]
    fn run<V: Lanes>(&self, first: usize) -> Self::Output {
        let (layout, turn, rows, all) = (self.layout, self.turn, &self.rows, self.all);
        let mut heads = Vec::new();
        for (number, row) in rows.all.iter().enumerate().skip(first).take(JOB_ROWS) {
            for square in squares_of(row.free) {
                let block = number * rows.length + layout.place(rows.axis, square);
                let set: VectorSet<V> = all[block].load();
                if set.is_empty() {
                    continue;
                }
                let valid = layout.valid(turn, &rows.placement(row, square));
                let (words, legal) = (&all[block].0, valid.store().0);
                let any = words[SAMPLES[0]] | words[SAMPLES[1]] | words[SAMPLES[2]];
                let [a, b, c] = SAMPLES.map(|it| words[it] | any & !legal[it]);
                let usual = a & b | b & c | c & a;
                let like_usual = valid & VectorSet::product(u64::MAX, usual);
                let (with_some, with_less) = (set.white_kings(), (valid - set).white_kings());
                let unusual = ((set - like_usual) | (like_usual - set)).white_kings();
                let with_part = with_some & with_less;
                heads.push((
                    block,
                    [
                        usual,
                        with_part & !unusual,
                        with_some & !with_less,
                        with_part & unusual,
                    ],
                ));
            }
        }
        heads
    }
}

#[cfg(test)]
mod tests {
    use fourmen_kernel::layout::Executor;
    use fourmen_machine::simd::Portable;

    use super::*;
    use crate::means::Ledger;
    use crate::means::tests::means;
    use crate::slice::tests::slice;

    /// The usual word has the squares next to each sample, which are no legal ones there.
    const USUAL: u64 = 0x0f00_00f0_c0c0_0f0f;

    #[test]
    fn only_words_that_are_not_empty_full_or_usual_are_kept_whichever_sample_is_one() {
        let layout = Layout::new(
            slice("k7/8/8/8/3P4/8/8/K7 w"),
            fourmen_rules::Board::STANDARD,
        );
        let valid = layout.valid::<Portable>(Color::Black, &Default::default());
        let (executor, legal) = (Executor::single(), valid.store().0);
        for (odd, word) in SAMPLES
            .into_iter()
            .flat_map(|it| [(it, USUAL ^ 1 << 44), (it, 1 << 37)])
        {
            let mut words = [USUAL; 64];
            (words[odd], words[10], words[20]) = (word, 0, u64::MAX);
            let set = CellSet(std::array::from_fn(|it| words[it] & legal[it]));
            let (means, mut room) = (means(&executor, u64::MAX), Ledger::default().room());
            let sets = Sets::new(&layout, Color::Black, &[set], &mut room, &means).unwrap();
            let packed = sets.get(0).unwrap();
            assert_eq!(packed.own, [set.0[odd]]);
            assert_eq!(packed.unpack(valid).store().0, set.0);
        }
    }
}
