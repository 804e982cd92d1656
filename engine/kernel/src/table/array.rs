//! A table as a box of numbers, for programs that index by squares.

use std::fmt;

use fourmen_rules::{
    Board, Color, Dtz, Error, Material, Metric, Placements, Position, PositionError, Wdl,
};

use super::Table;
use super::stream::{Leaves, Stream};
use crate::layout::{DEEP, INVALID, value_of};

/// The result of `Tablebase::array`: an axis for the side to move,
/// White first, and one for each of [`Material::pieces`] over [`Board::squares`].
///
/// Unlike the [value stream](Table::write_stream) it has identical men in every order, and no escapes.
///
/// ```
/// # use fourmen_engine::chess::{Metric, Position, Tablebase};
/// let array = Tablebase::default().array("KRRK".parse()?, "4x3".parse()?, Metric::Dtm)?;
/// assert_eq!(array.shape(), [2, 12, 12, 12, 12]);
/// let mate: Position = "k2R/3R/3K b".parse()?;
/// assert_eq!(array.index_of(&mate), Some(vec![1, 3, 7, 11, 8]));
/// assert_eq!(array.position(&[1, 3, 11, 7, 8]), Some(Ok(mate)));
/// assert_eq!(array.codes()[(((12 + 3) * 12 + 11) * 12 + 7) * 12 + 8], 2);
/// # Ok::<(), fourmen_engine::chess::Error>(())
/// ```
pub struct Array {
    material: Material,
    board: Board,
    metric: Metric,
    codes: Vec<u16>,
}

impl Array {
    /// The length of each axis.
    pub fn shape(&self) -> Vec<usize> {
        [vec![2], vec![self.board.area(); self.material.men()]].concat()
    }

    /// The stream's codes, the last axis running fastest: 0 invalid, 1 draw, otherwise 2 + plies to
    /// mate. At a distance d to zeroing, a win is 2d + 1 and a loss 2d + 2.
    pub fn codes(&self) -> &[u16] {
        &self.codes
    }

    /// A code as [`Value::dtm`](fourmen_rules::Value::dtm) or [`Dtz::signed`] gives it, unless it is 0.
    pub fn signed(&self, code: u16) -> Option<i32> {
        let value = (code != INVALID.into()).then(|| value_of(code, self.metric))?;
        Some((self.metric.rule()).map_or(value.dtm(), |_| Dtz::of(value).signed()))
    }

    /// The result of a code for a clock of zero, unless it is 0. Only a table of distances to zeroing
    /// has a rule, and so cursed wins.
    pub fn wdl(&self, code: u16) -> Option<Wdl> {
        let value = (code != INVALID.into()).then(|| value_of(code, self.metric))?;
        Some((self.metric.rule()).map_or(value.category(), |rule| Dtz::of(value).wdl(rule, 0)))
    }

    /// The position at an index, or why it is illegal. `None` if the array has no such index.
    pub fn position(&self, index: &[usize]) -> Option<Result<Position, PositionError>> {
        let (turn, numbers) = index.split_first()?;
        let squares = numbers.iter().map(|&it| self.board.squares().nth(it));
        let squares = Option::<Vec<_>>::from_iter(squares)?;
        let turn = Color::ALL
            .get(*turn)
            .filter(|_| squares.len() == self.material.men())?;
        let men = squares.into_iter().zip(self.material.pieces());
        Some(Position::new(self.board, *turn, men))
    }

    /// The index of a position, with identical men ascending. `None` for other men, another board, or
    /// an en passant right.
    pub fn index_of(&self, position: &Position) -> Option<Vec<usize>> {
        let is_here = (position.material(), position.board(), position.has_rights())
            == (self.material, self.board, false);
        let numbers = position
            .squares()
            .into_iter()
            .map(|it| self.board.number(it));
        is_here.then(|| {
            [position.turn() as usize]
                .into_iter()
                .chain(numbers)
                .collect()
        })
    }

    /// One that only explains indices and codes, for a caller that has the codes already.
    #[doc(hidden)]
    pub fn without_codes(material: Material, board: Board, metric: Metric) -> Array {
        Array {
            material,
            board,
            metric,
            codes: Vec::new(),
        }
    }

    #[doc(hidden)]
    pub fn bytes(material: Material, board: Board) -> u64 {
        2 * size_of::<u16>() as u64 * (board.area() as u64).pow(material.men() as u32)
    }

    #[doc(hidden)]
    pub fn new(table: &Table) -> Result<Array, Error> {
        let (material, board, metric) = (table.material(), table.board(), table.metric);
        let bytes = Array::bytes(material, board);
        let cells = usize::try_from(bytes / size_of::<u16>() as u64).unwrap_or(usize::MAX);
        let mut codes =
            bytemuck::try_zeroed_vec(cells).map_err(|()| Error::OutOfMemory { bytes })?;
        let (stream, sources) = (Stream::new(table), source_lines(material, board));
        let (area, mut leaf) = (board.area(), Vec::new());
        let parts = Color::ALL
            .into_iter()
            .flat_map(|turn| board.squares().map(move |king| (turn, king)));
        for ((turn, king), part) in parts.zip(codes.chunks_mut(sources.len() * area)) {
            table.executor.check_cancelled()?;
            leaf.clear();
            Leaves::new(&stream, turn, &[king])?.write::<Error>(&mut |_, bytes| {
                decode(bytes, metric, &mut leaf);
                Ok(())
            })?;
            for (line, source) in part.chunks_mut(area).zip(&sources) {
                if let Some(source) = source {
                    line.copy_from_slice(&leaf[source * area..][..area]);
                }
            }
        }
        Ok(Array {
            material,
            board,
            metric,
            codes,
        })
    }
}

impl fmt::Debug for Array {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Array({} on {})", self.material, self.board)
    }
}

/// For each placement of the men between the kings, its line in a leaf of the stream. Identical men
/// on one square have none.
fn source_lines(material: Material, board: Board) -> Vec<Option<usize>> {
    let (placements, area) = (Placements::of_table(material, board), board.area());
    let mut squares = vec![board.square(0); material.men()];
    let source = |mut number: usize| {
        for square in squares[1..material.men() - 1].iter_mut().rev() {
            *square = board.square(number % area);
            number /= area;
        }
        Some(placements.index_of(Color::White, &squares)? as usize / area)
    };
    (0..area.pow(material.men() as u32 - 2))
        .map(source)
        .collect()
}

/// Adds the codes of some whole cells of the stream.
fn decode(mut bytes: &[u8], metric: Metric, codes: &mut Vec<u16>) {
    // After its escape a mate has its plies, and a distance to zeroing its code.
    let more = if metric == Metric::Dtm { 2 } else { 0 };
    while !bytes.is_empty() {
        let plain = match bytes.contains(&DEEP) {
            true => bytes.iter().take_while(|&&byte| byte != DEEP).count(),
            false => bytes.len(),
        };
        codes.extend(bytes[..plain].iter().map(|&byte| u16::from(byte)));
        let [_, low, high, ref rest @ ..] = bytes[plain..] else {
            return;
        };
        codes.push(u16::from_le_bytes([low, high]).saturating_add(more));
        bytes = rest;
    }
}
