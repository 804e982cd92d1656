//! Holds a packed table to the budget as it grows, since its size is not known beforehand.

use fourmen_kernel::layout::{Block, DeepCells, Index, Part, Sink, Values};
use fourmen_kernel::table::{Form, Table};
use fourmen_rules::{Color, Error};

use super::footprint::{Need, table_need};

pub(super) struct Bounded {
    pub table: Table,
    /// Of the whole job, the table included.
    pub need: Need,
    pub room: Option<u64>,
}

impl Sink for Bounded {
    fn accept(&mut self, part: Part) -> Result<(), Error> {
        self.table.accept(part)?;
        let (key, form) = (self.table.key(), self.table.form());
        let rest = self.need.least.saturating_sub(table_need(key, form).least);
        let taken = rest + self.table.footprint();
        match self
            .room
            .filter(|&room| form == Form::Packed && taken > room)
        {
            None => Ok(()),
            Some(available) => Err(Error::NotEnoughMemory {
                material: key.material,
                board: key.board,
                needed: self.need.most.max(taken),
                available,
            }),
        }
    }
}

impl Values for Bounded {
    fn index(&self) -> &Index {
        self.table.index()
    }

    fn copy_blocks(
        &self,
        turn: Color,
        blocks: &[usize],
        copies: &mut [Block],
    ) -> Result<DeepCells, Error> {
        self.table.copy_blocks(turn, blocks, copies)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use fourmen_kernel::layout::Pages;
    use fourmen_rules::{Board, ByColor, Metric, TableKey};

    use super::*;
    use crate::chess::tablebase::Options;

    /// Fills KPvK, in room for three fifths of its plain size, with values that change so often.
    fn fill(changes_every: usize) -> Result<(), Error> {
        let key = TableKey::new("KPvK".parse()?, Board::STANDARD, Metric::Dtm);
        let executor = Arc::new(Options::default().executor().unwrap());
        let mut sink = Bounded {
            table: Table::empty(key, Form::Packed, "".as_ref(), executor)?,
            need: table_need(key, Form::Packed),
            room: Some(table_need(key, Form::Plain).most * 3 / 5),
        };
        let count = sink.index().len();
        let blocks = ByColor::from_fn(|_| {
            let block = |i| Block([[(2 + i / changes_every) as u8; 64]; 64]);
            Pages::Heap((0..count).map(block).collect())
        });
        sink.accept(Part {
            ranges: Vec::from_iter(Some(0..count)),
            blocks,
            deep: DeepCells::default(),
            longest_wins: ByColor::default(),
        })
    }

    #[test]
    fn a_table_that_packs_badly_is_stopped_at_the_budget() {
        fill(8).unwrap();
        assert!(matches!(fill(1), Err(Error::NotEnoughMemory { .. })));
    }
}
