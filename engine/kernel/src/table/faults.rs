//! What the gate may do to a table: damage it on purpose, and see where it keeps a position.

use fourmen_rules::{Color, Placements, Position, Role, Value};

use super::Table;
use super::storage::{Form, Storage};
use crate::layout::{Address, DEEP, DeepCell, INVALID, byte_of, code_of};

impl Table {
    /// Overwrites the value at a [`Placements`] index, and with it those of its mirror images.
    /// `None` marks it invalid, and the distance is in the table's metric. Returns false, and changes
    /// nothing, where the table stores nothing: if men other than the kings collide, or a pawn is on an end rank.
    pub fn plant(&mut self, index: u64, value: Option<Value>) -> bool {
        let Some(cell) = self.cell_at(index) else {
            return false;
        };
        let code = value.map_or(INVALID.into(), |value| code_of(value, self.metric));
        let [white, black] = cell.kings;
        if self.form() != Form::Plain {
            *self = self.unpacked().expect("the gate's tables are small");
        }
        let Storage::Plain(sides, all_deep) = &mut self.storage else {
            return false;
        };
        sides[cell.turn][cell.block].0[white.index()][black.index()] = byte_of(code);
        let (kings, mut deep) = (
            cell.kings,
            all_deep.of_block(cell.turn, cell.block).to_vec(),
        );
        deep.retain(|other| other.kings != kings);
        deep.extend((byte_of(code) == DEEP).then_some(DeepCell { kings, code }));
        all_deep.set(cell.turn, cell.block, deep);
        self.fingerprint.take();
        true
    }

    /// The position that the cell which answers for `position` stands for. `None` if that is no
    /// position, or if a probe and the solver would look in different cells.
    pub fn stored_as(&self, position: &Position) -> Option<Position> {
        let probed = self.index.cell(position)?;
        let kings = Color::ALL.map(|color| position.king(color));
        let slot = self.index.slot_of(position.pieces())?;
        if probed != self.index.cell_in(slot, position.turn(), kings) {
            return None;
        }
        let [white, black] = probed.kings;
        let kings = [
            (white, Role::King.of(Color::White)),
            (black, Role::King.of(Color::Black)),
        ];
        Position::new(
            self.board(),
            probed.turn,
            self.index.men(probed.block).chain(kings),
        )
        .ok()
    }

    fn cell_at(&self, index: u64) -> Option<Address> {
        let (turn, squares) = Placements::of_table(self.material(), self.board()).get(index)?;
        let kings = [*squares.first()?, *squares.last()?];
        let slot = self
            .index
            .slot_of(squares.into_iter().zip(self.material().pieces()))?;
        Some(self.index.cell_in(slot, turn, kings))
    }
}
