//! Lists the positions and values each one from the positions that its bites lead to.

use std::collections::{BTreeMap, HashMap};

use num_bigint::BigUint;

use super::{Cell, Error, Rules, Shape};

const MAX_POSITIONS: usize = 1_000_000;

/// A set of cells: bit `i` stands for the start's cell number `i`.
type CellSet = BigUint;

/// A safe bite, and the value of the position that it leaves to the opponent.
pub(super) type Move<'a, V> = (&'a Cell, &'a V);

/// Finds the value of a position from all its moves.
type Evaluate<'a, V> = &'a dyn Fn(&[Move<V>]) -> V;

/// The value of every position that fits inside the start and holds the poison.
#[derive(Clone, Debug)]
pub struct Table<V> {
    entries: Vec<(Vec<usize>, V)>,
}

impl<V> Table<V> {
    /// The value of the start.
    pub fn start(&self) -> &V {
        let (_, value) = self.entries.last().expect("the start holds the poison");
        value
    }

    /// Each position with its value, in the fingerprint's order.
    ///
    /// A position is given as the lengths of the start's rows, with 0 for a row that is gone. In
    /// more dimensions a row is a run of cells along the last coordinate.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = (&[usize], &V)> {
        self.entries.iter().map(|(rows, value)| (&rows[..], value))
    }
}

pub(super) struct Game<'a> {
    start: &'a Shape,
    positions: Vec<CellSet>,
    /// The number of each cell that is safe to bite, and the cells that the bite spares.
    safe_bites: Vec<(u64, CellSet)>,
}

impl<'a> Game<'a> {
    pub(super) fn new(rules: &dyn Rules, start: &'a Shape, poison: &Cell) -> Result<Self, Error> {
        let poison_alone = cells_where(start, |cell| cell == poison);
        let mut positions = positions_inside(start)?;
        positions.retain(|position| is_subset(&poison_alone, position));
        let axis = sorting_axis(start);
        positions.sort_by_cached_key(|position| line_lengths(start, position, axis));

        let safe_bites = numbered(start)
            .filter(|(_, bite)| rules.is_safe(bite, poison))
            .map(|(number, bite)| {
                (
                    number,
                    cells_where(start, |cell| !rules.removes(bite, cell)),
                )
            })
            .collect();
        Ok(Self {
            start,
            positions,
            safe_bites,
        })
    }

    pub(super) fn solve<V: Clone>(&self, evaluate: Evaluate<V>) -> Table<V> {
        let last_axis = self.start.dimensions() - 1;
        let mut known = HashMap::new();
        let mut entries = Vec::new();
        for position in &self.positions {
            self.search(position, evaluate, &mut known);
            let rows = line_lengths(self.start, position, last_axis);
            entries.push((rows, known[position].clone()));
        }
        Table { entries }
    }

    /// Adds `position`, and all that can follow it, to `known`. Wrong rules can reach sets of
    /// cells that are no Chomp position, so one pass over the list would not do.
    fn search<V>(
        &self,
        position: &CellSet,
        evaluate: Evaluate<V>,
        known: &mut HashMap<CellSet, V>,
    ) {
        if known.contains_key(position) {
            return;
        }
        let bites = self.bites_in(position);
        for (_, after) in &bites {
            self.search(after, evaluate, known);
        }
        let moves = bites.iter().map(|(bite, after)| (*bite, &known[after]));
        let value = evaluate(&moves.collect::<Vec<_>>());
        known.insert(position.clone(), value);
    }

    /// Each safe bite in lexicographic order, with what it leaves.
    fn bites_in(&self, position: &CellSet) -> Vec<(&Cell, CellSet)> {
        self.safe_bites
            .iter()
            .filter(|(number, _)| position.bit(*number))
            .map(|(number, spared)| (&self.start.cells()[*number as usize], position & spared))
            .filter(|(_, after)| after != position)
            .collect()
    }
}

/// Every set of cells that holds, with each cell, all cells between it and the corner.
fn positions_inside(start: &Shape) -> Result<Vec<CellSet>, Error> {
    let mut positions = vec![CellSet::ZERO];
    for (number, cell) in numbered(start) {
        let support = cells_where(start, |other| {
            other != cell && other.iter().zip(cell).all(|(other, cell)| other <= cell)
        });
        let mut grown = positions.clone();
        grown.retain(|position| is_subset(&support, position));
        for mut position in grown {
            position.set_bit(number, true);
            positions.push(position);
        }
        if positions.len() > MAX_POSITIONS {
            return Err(Error::TooManyPositions(MAX_POSITIONS));
        }
    }
    Ok(positions)
}

/// The fingerprint sorts by lines along the last axis, but by columns if there are more rows.
fn sorting_axis(start: &Shape) -> usize {
    if start.dimensions() == 2 && start.extent(0) > start.extent(1) {
        0
    } else {
        start.dimensions() - 1
    }
}

/// How many cells `position` has on each of the start's lines that run along `axis`.
fn line_lengths(start: &Shape, position: &CellSet, axis: usize) -> Vec<usize> {
    let mut lines = BTreeMap::new();
    for (number, cell) in numbered(start) {
        let other_coordinates = (&cell[..axis], &cell[axis + 1..]);
        *lines.entry(other_coordinates).or_default() += usize::from(position.bit(number));
    }
    lines.into_values().collect()
}

fn numbered(start: &Shape) -> impl Iterator<Item = (u64, &Cell)> {
    (0..).zip(start.cells())
}

fn cells_where(start: &Shape, belongs: impl Fn(&Cell) -> bool) -> CellSet {
    let mut set = CellSet::ZERO;
    for (number, cell) in numbered(start) {
        set.set_bit(number, belongs(cell));
    }
    set
}

fn is_subset(part: &CellSet, whole: &CellSet) -> bool {
    part & whole == *part
}
