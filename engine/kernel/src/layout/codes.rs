//! Values as numbers, the same as in the value stream, and those that are too large for a byte.
//!
//! In either metric a win has an odd code, and a loss an even one.

use std::hint::select_unpredictable;
use std::sync::Arc;

use fourmen_rules::{Color, Metric, Plies, Square, Value, squares_of};
use rustc_hash::FxHashMap;

use super::block::Address;

pub const INVALID: u8 = 0;
pub const DRAW: u8 = 1;
/// Decided, with a code too large for a byte: [`DeepCells`] has it.
pub const DEEP: u8 = 255;

#[inline(always)]
pub fn code_of(value: Value, metric: Metric) -> u16 {
    match (value, metric) {
        (Value::Draw, _) => DRAW.into(),
        (Value::Win(plies) | Value::Loss(plies), Metric::Dtm) => plies.0.saturating_add(2),
        (Value::Win(plies), Metric::Dtz(_)) => plies.0.saturating_mul(2).saturating_add(1),
        (Value::Loss(plies), Metric::Dtz(_)) => plies.0.saturating_mul(2).saturating_add(2),
    }
}

/// What a block holds for a code.
#[inline(always)]
pub fn byte_of(code: u16) -> u8 {
    code.min(DEEP.into()) as u8
}

/// The value of a code other than [`INVALID`]. No branch waits for the code, so the cache misses of
/// successive probes overlap.
#[inline(always)]
pub fn value_of(code: u16, metric: Metric) -> Value {
    let plies = Plies(match metric {
        Metric::Dtm => code.wrapping_sub(2),
        Metric::Dtz(_) => code.wrapping_sub(1) / 2,
    });
    let decided = select_unpredictable(code % 2 == 1, Value::Win(plies), Value::Loss(plies));
    select_unpredictable(code == DRAW.into(), Value::Draw, decided)
}

/// The value that `byte` gives `cell`; `None` if it is invalid.
#[inline(always)]
pub fn decode(byte: u8, cell: Address, deep: &DeepCells, metric: Metric) -> Option<Value> {
    match byte {
        INVALID => None,
        DEEP => deep.code(cell).map(|code| value_of(code, metric)),
        _ => Some(value_of(byte.into(), metric)),
    }
}

/// A cell of some block that is marked [`DEEP`].
#[derive(Clone, Copy)]
pub struct DeepCell {
    /// White's, then Black's.
    pub kings: [Square; 2],
    pub code: u16,
}

impl DeepCell {
    /// One for each square of the black king among `blacks`.
    pub fn each(white: Square, blacks: u64, code: u16) -> impl Iterator<Item = DeepCell> {
        squares_of(blacks).map(move |black| DeepCell {
            kings: [white, black],
            code,
        })
    }
}

fn sort_by_kings(cells: &mut [DeepCell]) {
    cells.sort_unstable_by_key(|cell| cell.kings);
}

/// The deep cells of some blocks, four bytes each. A clone shares the lists.
#[derive(Clone, Default)]
pub struct DeepCells(FxHashMap<(Color, usize), Arc<[DeepCell]>>);

impl DeepCells {
    /// Sets the deep cells of a block, which may come in any order.
    pub fn set(&mut self, turn: Color, block: usize, mut cells: Vec<DeepCell>) {
        sort_by_kings(&mut cells);
        if !cells.is_empty() {
            self.0.insert((turn, block), cells.into());
        } else if !self.is_empty() {
            self.0.remove(&(turn, block));
        }
    }

    /// Ascending.
    #[inline]
    pub fn of_block(&self, turn: Color, block: usize) -> &[DeepCell] {
        self.0.get(&(turn, block)).map_or(&[], |cells| cells)
    }

    pub fn code(&self, Address { turn, block, kings }: Address) -> Option<u16> {
        let cells = self.of_block(turn, block);
        let found = cells.binary_search_by_key(&kings, |cell| cell.kings);
        found.ok().map(|i| cells[i].code)
    }

    /// Those of the given blocks.
    pub fn among(&self, turn: Color, blocks: &[usize]) -> DeepCells {
        let entry = |&block| self.0.get_key_value(&(turn, block));
        let entries = blocks.iter().filter_map(entry);
        DeepCells(entries.map(|(&key, cells)| (key, cells.clone())).collect())
    }

    /// With the kings in each other's place, as in [`Block::transposed`](super::Block::transposed).
    pub fn transposed(mut self) -> DeepCells {
        for cells in self.0.values_mut().map(Arc::make_mut) {
            cells.iter_mut().for_each(|cell| cell.kings.reverse());
            sort_by_kings(cells);
        }
        self
    }

    /// Takes in those of other blocks.
    pub fn extend(&mut self, other: DeepCells) {
        self.0.extend(other.0);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// About how many bytes they take.
    pub fn footprint(&self) -> u64 {
        const ENTRY_BYTES: usize = 80;
        let bytes = |cells: &Arc<[DeepCell]>| ENTRY_BYTES + size_of_val(&cells[..]);
        self.0.values().map(bytes).sum::<usize>() as u64
    }

    /// Every cell with its code.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Address, u16)> {
        self.0.iter().flat_map(|(&(turn, block), cells)| {
            let address = move |kings| Address { turn, block, kings };
            cells
                .iter()
                .map(move |cell| (address(cell.kings), cell.code))
        })
    }
}

impl FromIterator<(Address, u16)> for DeepCells {
    fn from_iter<I: IntoIterator<Item = (Address, u16)>>(cells: I) -> DeepCells {
        let mut lists = FxHashMap::<_, Vec<_>>::default();
        for (Address { turn, block, kings }, code) in cells {
            let list = lists.entry((turn, block)).or_default();
            list.push(DeepCell { kings, code });
        }
        let mut deep = DeepCells::default();
        for ((turn, block), cells) in lists {
            deep.set(turn, block, cells);
        }
        deep
    }
}
