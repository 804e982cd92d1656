//! Finds a position by its value.

use super::Table;
use crate::chess::layout::{Address, code_of};
use crate::chess::rules::{Color, Placements, Position, Symmetry, Value};
use crate::simd::Portable;

impl Table {
    /// The first position of the stream that is decided in `plies`.
    pub(crate) fn first_at_distance(&self, plies: u16) -> Option<Position> {
        let (material, board) = (self.material(), self.board());
        let placements = Placements::of_table(material, board);
        let holds = |&(turn, block): &(Color, usize)| {
            self.blocks(turn)[block]
                .0
                .as_flattened()
                .contains(&code_of(plies))
        };
        let mut first = None::<u64>;
        for (turn, block) in self.all_blocks().filter(holds) {
            let mut men: Vec<_> = self.index.men(block).collect();
            men.sort_by_key(|&(_, man)| man);
            let marked = self.blocks(turn)[block]
                .find::<Portable>(code_of(plies))
                .store();
            for kings in marked.cells() {
                if self.value(Address { turn, block, kings }) != Some(Value::decided_in(plies)) {
                    continue;
                }
                let images = Symmetry::group(material, board).filter_map(|symmetry| {
                    let others = men.iter().map(|&(square, _)| square);
                    let squares = [kings[0]].into_iter().chain(others).chain([kings[1]]);
                    let squares: Vec<_> = squares.map(|at| symmetry.apply(board, at)).collect();
                    placements.index_of(turn, &squares)
                });
                first = images.chain(first).min();
            }
        }
        placements.position(first?)
    }
}
