//! Counts and finds a table's positions by their values.

use super::Table;
use crate::chess::layout::{Address, Block, DEEP, INVALID, Values, byte_of, code_of, value_of};
use crate::chess::rules::{Color, Histogram, Placements, Position, Symmetry, Value};
use crate::simd::Portable;

/// Blocks that one job looks through.
const BATCH: usize = 128;

impl Table {
    /// Counts the valid positions of [`Placements`] with `turn` to move, from the stored values.
    ///
    /// ```
    /// # use fourmen_engine::chess::{Board, Color, Tablebase};
    /// let table = Tablebase::default().table("KRK".parse()?, Board::STANDARD)?;
    /// assert_eq!(table.histogram(Color::White).wins[31], 916);
    /// # Ok::<(), fourmen_engine::chess::Error>(())
    /// ```
    pub fn histogram(&self, turn: Color) -> Histogram {
        let parts = self.for_batches(turn, |blocks, copies| {
            // Neighbours are often equal, and would wait for one counter.
            let mut counts = [[0; 256]; 8];
            for (&block, codes) in blocks.iter().zip(copies) {
                let weight = self.index.weight(block);
                for bytes in codes.0.as_flattened().as_chunks::<8>().0 {
                    for (counts, &byte) in counts.iter_mut().zip(bytes) {
                        counts[usize::from(byte)] += weight;
                    }
                }
            }
            std::array::from_fn::<u64, 256, _>(|byte| counts.iter().map(|it| it[byte]).sum())
        });
        let mut histogram = Histogram::default();
        for byte in INVALID + 1..DEEP {
            let positions = parts.iter().map(|part| part[usize::from(byte)]).sum();
            histogram.add(value_of(byte.into(), self.metric), positions);
        }
        for (cell, code) in self.deep.iter().filter(|(cell, _)| cell.turn == turn) {
            histogram.add(value_of(code, self.metric), self.index.weight(cell.block));
        }
        histogram
    }

    /// The first position of the stream that has one of the `values`.
    pub(crate) fn first_with(&self, values: &[Value]) -> Option<Position> {
        let placements = Placements::of_table(self.material(), self.board());
        let first_in = |turn, blocks: &[usize], copies: &[Block], value| {
            let byte = byte_of(code_of(value, self.metric));
            let holds = |(_, codes): &(_, &Block)| codes.0.as_flattened().contains(&byte);
            let mut first = None;
            for (&block, codes) in blocks.iter().zip(copies).filter(holds) {
                for kings in codes.find::<Portable>(byte).store().cells() {
                    let cell = Address { turn, block, kings };
                    if self.decode(byte, cell) == Some(value) {
                        first = self.stream_indices(cell, &placements).chain(first).min();
                    }
                }
            }
            first
        };
        let first = Color::ALL.into_iter().find_map(|turn| {
            let firsts = self.for_batches(turn, |blocks, copies| {
                let first = |&value| first_in(turn, blocks, copies, value);
                values.iter().filter_map(first).min()
            });
            firsts.into_iter().flatten().min()
        });
        placements.position(first?)
    }

    /// Shows `job` every block with its number, a batch at a time.
    fn for_batches<R: Send>(
        &self,
        turn: Color,
        job: impl Fn(&[usize], &[Block]) -> R + Sync,
    ) -> Vec<R> {
        let starts = (0..self.index.len()).step_by(BATCH);
        self.executor.workers.map(starts, |start| {
            let blocks = Vec::from_iter(start..self.index.len().min(start + BATCH));
            let mut copies = bytemuck::zeroed_vec::<Block>(blocks.len());
            let copied = self.copy_blocks(turn, &blocks, &mut copies);
            copied.expect("a table in memory can be read");
            job(&blocks, &copies)
        })
    }

    /// Where the stream has a cell and its mirror images.
    fn stream_indices(&self, cell: Address, placements: &Placements) -> impl Iterator<Item = u64> {
        let mut men = Vec::from_iter(self.index.men(cell.block));
        men.sort_by_key(|&(_, man)| man);
        Symmetry::group(self.material(), self.board()).filter_map(move |symmetry| {
            let others = men.iter().map(|&(square, _)| square);
            let squares = [cell.kings[0]]
                .into_iter()
                .chain(others)
                .chain([cell.kings[1]]);
            let squares = Vec::from_iter(squares.map(|at| symmetry.apply(self.board(), at)));
            placements.index_of(cell.turn, &squares)
        })
    }
}
