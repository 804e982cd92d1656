//! A solved table: its values, counts and fingerprint.

use sha2::{Digest, Sha256};

use super::index::Index;
use super::{Board, Color, Kind, Value, fen};

/// The value of every position of one material on one board, in stream order.
///
/// Methods that take an index panic unless it is below `values().len()`.
#[derive(Debug)]
pub struct Table {
    pub(super) index: Index,
    pub(super) values: Vec<Value>,
    pub(super) unique_defence_draws: u64,
}

/// Everything that any correct solver reports alike about a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Such as `KBNvK`.
    pub material: String,
    /// Such as `8x8`, files first.
    pub board: String,
    /// The sum of the next four.
    pub positions: u64,
    /// Positions in which the side to move forces mate.
    pub won: u64,
    /// Positions in which the side to move is or will be mated.
    pub lost: u64,
    /// Drawn positions.
    pub draws: u64,
    /// Placements that are not chess positions.
    pub invalid: u64,
    /// The largest distance, if anything is decided.
    pub deepest_plies: Option<u16>,
    /// The first position at that distance.
    pub deepest_fen: Option<String>,
    /// Drawn positions in which Black, to move, has exactly one move that holds.
    pub unique_defence_draws: u64,
    /// For KBBvK only.
    pub bishop_split: Option<BishopSplit>,
    /// The number of positions at each distance in plies.
    pub histogram: Vec<u64>,
    /// See [`Table::fingerprint`].
    pub fingerprint: String,
}

/// The decided positions of KBBvK by the colours of the bishops' squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BishopSplit {
    /// Lost, with both bishops on one colour.
    pub same_lost: u64,
    /// Won, with both bishops on one colour.
    pub same_won: u64,
    /// Lost, with a bishop on each colour.
    pub opposite_lost: u64,
    /// Won, with a bishop on each colour.
    pub opposite_won: u64,
}

impl Table {
    /// All values, in stream order.
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// The value at an index.
    pub fn value(&self, index: usize) -> Value {
        self.values[index]
    }

    /// The side to move at an index.
    pub fn side_to_move(&self, index: usize) -> Color {
        self.index.side_to_move(index)
    }

    /// The men at an index in table order, as FEN letter, file and rank, both counted from 0.
    pub fn men(&self, index: usize) -> impl Iterator<Item = (char, u8, u8)> {
        let men = self.index.men(index);
        men.map(|(man, at)| (man.letter(), at.file as u8, at.rank as u8))
    }

    /// The FEN at an index, or `None` if two men share a square there.
    pub fn fen(&self, index: usize) -> Option<String> {
        self.index.position(index).as_ref().map(fen::write)
    }

    /// The value stream: a byte for each position, or three from 253 plies on.
    pub fn stream(&self) -> Vec<u8> {
        encode(&self.values)
    }

    /// SHA-256 over the digests of the stream's leaves, one per side to move and white king square.
    pub fn fingerprint(&self) -> String {
        fingerprint(self.index.board, &self.values, encode)
    }

    /// Counts and hashes the whole table, anew on each call.
    pub fn counts(&self) -> Counts {
        let count = |wanted: fn(&&Value) -> bool| self.values.iter().filter(wanted).count() as u64;
        let material = self.index.material.to_string();
        let deepest_plies = self.values.iter().filter_map(|value| value.plies()).max();
        Counts {
            board: self.index.board.to_string(),
            positions: self.values.len() as u64,
            won: count(|value| matches!(value, Value::Win(_))),
            lost: count(|value| matches!(value, Value::Loss(_))),
            draws: count(|value| matches!(value, Value::Draw)),
            invalid: count(|value| matches!(value, Value::Invalid)),
            deepest_plies,
            deepest_fen: deepest_plies.and_then(|plies| self.fen(first_at(&self.values, plies)?)),
            unique_defence_draws: self.unique_defence_draws,
            bishop_split: (material == "KBBvK").then(|| self.bishop_split()),
            histogram: histogram(self.values.iter()),
            fingerprint: self.fingerprint(),
            material,
        }
    }

    fn bishop_split(&self) -> BishopSplit {
        let on_one_colour = |index| {
            let men = self.index.men(index);
            let bishops = men.filter(|(man, _)| man.kind == Kind::Bishop);
            bishops.map(|(_, at)| at.file + at.rank).sum::<i8>() % 2 == 0
        };
        let mut split = BishopSplit::default();
        for (index, value) in self.values.iter().enumerate() {
            match value {
                Value::Loss(_) if on_one_colour(index) => split.same_lost += 1,
                Value::Win(_) if on_one_colour(index) => split.same_won += 1,
                Value::Loss(_) => split.opposite_lost += 1,
                Value::Win(_) => split.opposite_won += 1,
                Value::Invalid | Value::Draw => {}
            }
        }
        split
    }
}

/// The index of the first position at a distance.
pub(super) fn first_at(values: &[Value], plies: u16) -> Option<usize> {
    values.iter().position(|value| value.plies() == Some(plies))
}

/// How many of the values lie at each distance, without trailing zeros.
pub(super) fn histogram<'a>(values: impl Iterator<Item = &'a Value>) -> Vec<u64> {
    let mut histogram = Vec::new();
    for plies in values.filter_map(|value| value.plies()) {
        let plies = usize::from(plies);
        histogram.resize(histogram.len().max(plies + 1), 0);
        histogram[plies] += 1;
    }
    histogram
}

/// The metrics hash alike and differ only in how they `encode` values.
pub(super) fn fingerprint(
    board: Board,
    values: &[Value],
    encode: fn(&[Value]) -> Vec<u8>,
) -> String {
    let leaves = 2 * board.squares().count();
    let mut root = Sha256::new();
    for leaf in values.chunks(values.len() / leaves) {
        root.update(Sha256::digest(encode(leaf)));
    }
    format!("{:x}", root.finalize())
}

pub(super) fn encode(values: &[Value]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(values.len());
    for value in values {
        match value.plies() {
            None if *value == Value::Invalid => bytes.push(0),
            None => bytes.push(1),
            Some(plies @ ..253) => bytes.push(2 + plies as u8),
            Some(plies) => {
                bytes.push(255);
                bytes.extend(plies.to_le_bytes());
            }
        }
    }
    bytes
}
