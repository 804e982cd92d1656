//! The ways in which a table keeps its blocks, and how they go in and come out.

use std::path::Path;

use fourmen_rules::{ByColor, Color, Error, Value, squares_of};

use super::Table;
use super::packed::{Packed, Unpack};
use crate::layout::{
    Address, Block, DeepCells, INVALID, Index, Line, Pages, Part, Sink, Values, decode, value_of,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Form {
    /// A byte a cell: the fastest to probe.
    Plain,
    /// For tables with pawns, which are solved in parts and so need never be whole.
    Packed,
    /// Packed, in scratch files.
    OnDisk,
}

pub(super) enum Storage {
    /// By block. It is empty until the first part comes, and may end in more blocks than the index has.
    Plain(ByColor<Pages<Block>>, DeepCells),
    Packed(ByColor<Packed>),
}

impl Storage {
    /// Only [`Form::OnDisk`] uses the `scratch` folder.
    pub fn empty(form: Form, scratch: &Path) -> Result<Storage, Error> {
        let folder = (form == Form::OnDisk).then_some(scratch);
        Ok(match form {
            Form::Plain => Storage::Plain(ByColor::default(), DeepCells::default()),
            _ => Storage::Packed(ByColor::try_from_fn(|turn| Packed::new(turn, folder))?),
        })
    }
}

/// For the methods of [`Table`] that have no way to fail. Only a broken disk or a lack of memory
/// keeps a table from being read.
pub(super) fn must<T>(read: Result<T, Error>) -> T {
    read.unwrap_or_else(|error| panic!("{error}"))
}

impl Table {
    #[doc(hidden)]
    pub fn form(&self) -> Form {
        match &self.storage {
            Storage::Plain(..) => Form::Plain,
            Storage::Packed(sides) if sides[Color::White].is_on_disk() => Form::OnDisk,
            Storage::Packed(_) => Form::Packed,
        }
    }

    /// About how many bytes of memory the table takes.
    #[doc(hidden)]
    pub fn footprint(&self) -> u64 {
        let values: u64 = match &self.storage {
            Storage::Plain(sides, deep) => {
                deep.footprint() + sides.0.iter().map(Pages::footprint).sum::<u64>()
            }
            Storage::Packed(sides) => sides.0.iter().map(Packed::footprint).sum(),
        };
        values + self.index.footprint()
    }

    /// A copy in the plain form.
    #[doc(hidden)]
    pub fn unpacked(&self) -> Result<Table, Error> {
        let (all, mut deep) = (Vec::from_iter(0..self.index.len()), DeepCells::default());
        let blocks = ByColor::try_from_fn(|turn| {
            let mut blocks = Pages::zeroed(all.len())?;
            deep.extend(self.copy_blocks(turn, &all, &mut blocks)?);
            Ok::<_, Error>(blocks)
        })?;
        let mut table = Table::new(
            self.key(),
            Storage::Plain(blocks, deep),
            self.executor.clone(),
        );
        table.longest_wins = self.longest_wins;
        Ok(table)
    }

    /// `None` for an invalid cell, if the table is plain.
    #[inline(always)]
    #[doc(hidden)]
    pub fn value(&self, cell: Address) -> Option<Value> {
        match &self.storage {
            Storage::Plain(sides, deep) => {
                let byte = sides[cell.turn][cell.block].at(cell.kings);
                decode(byte, cell, deep, self.metric)
            }
            Storage::Packed(sides) => self.packed_value(&sides[cell.turn], cell),
        }
    }

    #[inline(never)]
    fn packed_value(&self, packed: &Packed, cell: Address) -> Option<Value> {
        let code = must(packed.code(cell));
        (code != INVALID.into()).then(|| value_of(code, self.metric))
    }

    /// The lines of some blocks for the given squares of the white king, and their deep cells.
    pub(super) fn unpack(
        &self,
        packed: &Packed,
        kings: u64,
        blocks: &[usize],
        lines: &mut [Line],
    ) -> Result<DeepCells, Error> {
        let task = Unpack {
            packed,
            index: &self.index,
            kings: &Vec::from_iter(squares_of(kings)),
        };
        self.executor.simd.run(&task, (blocks, blocks, lines))
    }
}

impl Values for Table {
    fn index(&self) -> &Index {
        &self.index
    }

    fn copy_blocks(
        &self,
        turn: Color,
        blocks: &[usize],
        copies: &mut [Block],
    ) -> Result<DeepCells, Error> {
        match &self.storage {
            Storage::Plain(sides, deep) => {
                for (copy, &block) in copies.iter_mut().zip(blocks) {
                    *copy = sides[turn][block];
                }
                Ok(deep.among(turn, blocks))
            }
            Storage::Packed(sides) => {
                let lines = bytemuck::cast_slice_mut(copies);
                self.unpack(&sides[turn], u64::MAX, blocks, lines)
            }
        }
    }
}

impl Sink for Table {
    fn accept(&mut self, part: Part) -> Result<(), Error> {
        let blocks = self.index.len();
        match &mut self.storage {
            Storage::Plain(sides, deep) if part.ranges.first() == Some(&(0..blocks)) => {
                (*sides, *deep) = (part.blocks, part.deep);
            }
            Storage::Plain(sides, deep) => {
                for (side, new) in sides.0.iter_mut().zip(&part.blocks.0) {
                    if side.is_empty() {
                        *side = Pages::zeroed(blocks)?;
                    }
                    for (block, new) in part.ranges.iter().cloned().flatten().zip(new.iter()) {
                        side[block] = *new;
                    }
                }
                deep.extend(part.deep);
            }
            Storage::Packed(sides) => {
                let executor = &self.executor;
                let add = |(side, new): (&mut Packed, &Pages<Block>)| {
                    side.add(&part.ranges, new, &part.deep, executor)
                };
                let added = executor
                    .workers
                    .map(sides.0.iter_mut().zip(&part.blocks.0), add);
                added.into_iter().collect::<Result<(), _>>()?;
            }
        }
        for turn in Color::ALL {
            self.longest_wins[turn] = self.longest_wins[turn].max(part.longest_wins[turn]);
        }
        Ok(())
    }
}
