//! Finds a position by its value.

use super::Table;
use crate::chess::layout::{Address, Block, Values, code_of};
use crate::chess::rules::{Color, Placements, Position, Symmetry, Value};
use crate::simd::Portable;

/// Blocks that one job looks through.
const BATCH: usize = 128;

impl Table {
    /// The first position of the stream that is decided in `plies`.
    pub(crate) fn first_at_distance(&self, plies: u16) -> Option<Position> {
        let placements = Placements::of_table(self.material(), self.board());
        let starts = (0..self.index.len()).step_by(BATCH);
        let jobs = Color::ALL.map(|turn| starts.clone().map(move |start| (turn, start)));
        let firsts = self
            .executor
            .workers
            .map(jobs.into_iter().flatten(), |(turn, start)| {
                let blocks = Vec::from_iter(start..self.index.len().min(start + BATCH));
                let mut copies = bytemuck::zeroed_vec::<Block>(blocks.len());
                self.copy_blocks(turn, &blocks, &mut copies).ok()?;
                let holds =
                    |(_, codes): &(_, &Block)| codes.0.as_flattened().contains(&code_of(plies));
                let mut first = None;
                for (block, codes) in blocks.into_iter().zip(&copies).filter(holds) {
                    for kings in codes.find::<Portable>(code_of(plies)).store().cells() {
                        let cell = Address { turn, block, kings };
                        if self.value(cell) == Some(Value::decided_in(plies)) {
                            first = self.stream_indices(cell, &placements).chain(first).min();
                        }
                    }
                }
                first
            });
        placements.position(firsts.into_iter().flatten().min()?)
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
