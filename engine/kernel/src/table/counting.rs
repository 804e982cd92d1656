//! Counts and finds a table's positions by their values.

use fourmen_machine::simd::Portable;
use fourmen_rules::{Color, Histogram, Placements, Plies, Position, Symmetry, Value};

use super::Table;
use super::storage::must;
use crate::layout::{Address, Block, DEEP, DeepCells, INVALID, Values, byte_of, code_of, value_of};

/// Blocks that one job looks through.
const BATCH: usize = 192;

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
        let mut histogram = Histogram::default();
        self.count_into(&mut histogram, turn);
        histogram
    }

    /// The counts with either side to move, and the first position of [`Placements`] at the largest
    /// distance, if any is decided.
    pub fn survey(&self) -> (Histogram, Option<Position>) {
        let mut histogram = Histogram::default();
        for turn in Color::ALL {
            self.count_into(&mut histogram, turn);
        }
        let deepest = self.deepest_in(&histogram);
        (histogram, deepest)
    }

    fn count_into(&self, histogram: &mut Histogram, turn: Color) {
        let parts = self.for_batches(turn, |blocks, copies, deep| {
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
            let sum = |byte: usize| counts.iter().map(|it| it[byte]).sum();
            let mut by_code = Vec::<u64>::from_iter((0..DEEP.into()).map(sum));
            for (cell, code) in deep.iter() {
                by_code.resize(by_code.len().max(usize::from(code) + 1), 0);
                by_code[usize::from(code)] += self.index.weight(cell.block);
            }
            by_code
        });
        for (code, &positions) in parts.iter().flat_map(|part| (0..).zip(part)) {
            if code != INVALID.into() {
                histogram.add(value_of(code, self.metric), positions);
            }
        }
    }

    /// The first position at the largest distance of the table's own `counts`.
    pub(crate) fn deepest_in(&self, counts: &Histogram) -> Option<Position> {
        let plies = counts.deepest()?;
        let at = usize::from(plies);
        let win = counts.wins.get(at).map(|_| Value::Win(Plies(plies)));
        let loss = counts.losses.get(at).map(|_| Value::Loss(Plies(plies)));
        self.first_with(&Vec::from_iter(win.into_iter().chain(loss)))
    }

    /// The first position of the stream that has one of the `values`.
    fn first_with(&self, values: &[Value]) -> Option<Position> {
        let placements = Placements::of_table(self.material(), self.board());
        let first_in = |turn, blocks: &[usize], copies: &[Block], deep: &DeepCells, value| {
            let (code, mut cells) = (code_of(value, self.metric), Vec::new());
            for (&block, codes) in blocks.iter().zip(copies) {
                let address = |kings| Address { turn, block, kings };
                if byte_of(code) == DEEP {
                    let equal = deep
                        .of_block(turn, block)
                        .iter()
                        .filter(|it| it.code == code);
                    cells.extend(equal.map(|cell| address(cell.kings)));
                } else if codes.0.as_flattened().contains(&byte_of(code)) {
                    cells.extend(
                        codes
                            .find::<Portable>(byte_of(code))
                            .store()
                            .cells()
                            .map(address),
                    );
                }
            }
            cells
                .into_iter()
                .flat_map(|cell| self.stream_indices(cell, &placements))
                .min()
        };
        let first = Color::ALL.into_iter().find_map(|turn| {
            let firsts = self.for_batches(turn, |blocks, copies, deep| {
                let first = |&value| first_in(turn, blocks, copies, deep, value);
                values.iter().filter_map(first).min()
            });
            firsts.into_iter().flatten().min()
        });
        placements.position(first?)
    }

    /// Shows `job` every block with its number and its deep cells, a batch at a time.
    fn for_batches<R: Send>(
        &self,
        turn: Color,
        job: impl Fn(&[usize], &[Block], &DeepCells) -> R + Sync,
    ) -> Vec<R> {
        let starts = (0..self.index.len()).step_by(BATCH);
        self.executor.workers.map(starts, |start| {
            let blocks = Vec::from_iter(start..self.index.len().min(start + BATCH));
            let mut copies = bytemuck::zeroed_vec::<Block>(blocks.len());
            let deep = must(self.copy_blocks(turn, &blocks, &mut copies));
            job(&blocks, &copies, &deep)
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
